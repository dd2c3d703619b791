// Places for the discs of a graph, such that distances on the page are near those along its lines.
// This is stress majorization (Gansner, Koren and North 2004), begun from the two main axes.
// A small graph is also begun from other places, and the tidiest result is kept.
import { range } from "../dom.js";
import { distanceToPath } from "./routing.js";

/** @typedef {[x: number, y: number]} Point */

/**
 * @param {number} count
 * @param {number[][]} lines
 */
function distances(count, lines) {
  const discs = range(0, count - 1);
  const apart = discs.map((i) => discs.map((j) => (i === j ? 0 : Infinity)));
  for (const [i, j] of lines) if (i !== j) apart[i][j] = apart[j][i] = 1;
  for (const k of discs)
    for (const i of discs)
      for (const j of discs) apart[i][j] = Math.min(apart[i][j], apart[i][k] + apart[k][j]);
  const furthest = Math.max(1, ...apart.flat().filter(Number.isFinite));
  return apart.map((row) => row.map((length) => Math.min(length, furthest + 1)));
}

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);

/**
 * By power iteration on the squared distances.
 * @param {number[][]} apart
 * @param {number[]} across An axis that it must be at right angles to.
 */
function mainAxis(apart, across) {
  const squares = apart.map((row) => row.map((length) => length ** 2));
  let axis = apart.map(
    (_, i) => Math.sin((i + 1) * (across.some(Boolean) ? 1.7 : 0.6)) - i / apart.length,
  );
  for (let round = 0; round < 40; ++round) {
    const next = squares.map((row, i) => axis[i] * apart.length - dot(row, axis));
    const mean = next.reduce((a, b) => a + b) / next.length;
    const overlap = dot(next, across);
    const centred = next.map((x, i) => x - mean - overlap * across[i]);
    const length = Math.hypot(...centred) || 1;
    axis = centred.map((x) => x / length);
  }
  return axis;
}

/**
 * Turns the picture so that its lines lie as nearly level or upright as can be, and it is wide.
 * @param {Point[]} points
 * @param {number[][]} lines
 * @returns {Point[]}
 */
function levelled(points, lines) {
  const slopes = lines.map(
    ([i, j]) => 4 * Math.atan2(points[i][1] - points[j][1], points[i][0] - points[j][0]),
  );
  const [sines, cosines] = [Math.sin, Math.cos].map((f) =>
    slopes.reduce((sum, a) => sum + f(a), 0),
  );
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f(Math.atan2(sines, cosines) / 4));
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}

/**
 * Turns and flips the picture so that the discs come as words on a page do, as far as they can.
 * @param {Point[]} points
 * @returns {Point[]}
 */
function inReadingOrder(points) {
  /** @type {(axis: number) => number} */
  const travel = (axis) =>
    points.slice(1).reduce((sum, point, i) => sum + Math.abs(point[axis] - points[i][axis]), 0);
  const axes = travel(0) >= travel(1) ? [0, 1] : [1, 0];
  const lateness = points.map((_, i) => 2 * i - points.length + 1);
  const signs = axes.map((axis) =>
    dot(
      lateness,
      points.map((point) => point[axis]),
    ) < 0
      ? -1
      : 1,
  );
  return points.map((point) => [point[axes[0]] * signs[0], point[axes[1]] * signs[1]]);
}

/**
 * Parts discs that have the same neighbours, and so were put in nearly the same place.
 * @param {Point[]} points
 * @param {boolean} isGrounded Then each keeps its height.
 */
function spread(points, isGrounded) {
  const least = 0.6;
  for (let round = 0, isCrowded = true; round < 100 && isCrowded; ++round) {
    isCrowded = false;
    points.forEach((a, i) => {
      for (const b of points.slice(0, i)) {
        const [dx, dy] = [a[0] - b[0] || Math.sin(i) / 99, a[1] - b[1]];
        const gap = Math.hypot(dx, dy);
        if (gap > least) continue;
        isCrowded = true;
        const push = (least - gap + 0.02) / 2;
        const steps = isGrounded
          ? [Math.sign(dx) * push, 0]
          : [(dx / gap) * push, (dy / gap) * push];
        steps.forEach((step, axis) => ([a[axis], b[axis]] = [a[axis] + step, b[axis] - step]));
      }
    });
  }
}

/**
 * @param {Point[]} points
 * @param {number[][]} apart
 * @param {number[] | null} heights Above the ground, if there is one.
 */
function relax(points, apart, heights) {
  for (let round = 0; round < 80 && points.length > 1; ++round) {
    points.forEach((point, i) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach(([otherX, otherY], j) => {
        if (i === j) return;
        const weight = apart[i][j] ** -2;
        const stretch = apart[i][j] / (Math.hypot(point[0] - otherX, point[1] - otherY) || 1);
        x += weight * (otherX + (point[0] - otherX) * stretch);
        y += weight * (otherY + (point[1] - otherY) * stretch);
        total += weight;
      });
      point[0] = x / total;
      point[1] = heights?.[i] === 0 ? 0 : Math.min(y / total, heights ? -0.7 : Infinity);
    });
  }
}

/**
 * Counts the crossings, and with more weight the lines that pass close to a disc.
 * @param {Point[]} points
 * @param {number[][]} lines
 */
function messOf(points, lines) {
  /** @type {(line: number[], disc: number) => number} */
  const side = ([a, b], disc) => {
    const [[x, y], [toX, toY], [atX, atY]] = [a, b, disc].map((i) => points[i]);
    return (toX - x) * (atY - y) - (toY - y) * (atX - x);
  };
  /** @type {(line: number[], other: number[]) => boolean} */
  const parts = (line, [a, b]) => side(line, a) * side(line, b) < -1e-9;
  let mess = 0;
  for (const line of lines.filter(([a, b]) => a !== b)) {
    const path = line.map((disc) => points[disc]);
    mess += lines.filter((other) => parts(line, other) && parts(other, line)).length;
    mess +=
      4 *
      points.filter((point, i) => !line.includes(i) && distanceToPath(point, path) < 0.25).length;
  }
  return mess;
}

/**
 * @param {number} count
 * @param {number[][]} lines
 * @param {number[]} ground Discs that lie along the bottom.
 * @returns {Point[]}
 */
export function layOut(count, lines, ground) {
  const apart = distances(count, [
    ...lines,
    ...ground.slice(1).map((disc, i) => [ground[i], disc]),
  ]);
  const xs = mainAxis(
    apart,
    apart.map(() => 0),
  );
  const ys = mainAxis(apart, xs);
  const heights = apart.map((row) => Math.min(...ground.map((disc) => row[disc])));
  const isGrounded = ground.length > 0;
  const tries = range(0, count <= 30 && lines.length <= 60 ? 16 : 0).map((seed) => {
    /** @type {Point[]} */
    const points = apart.map((_, i) => {
      const [x, y] =
        seed === 0
          ? [xs[i] * count, ys[i] * count]
          : [1, 2].map((k) => 2 * Math.sin(k * seed * (i + 1) ** 2));
      return isGrounded
        ? [y / count + Math.sin(i) / 9, -heights[i]]
        : [x + Math.sin(i) / 9, y + Math.cos(3 * i) / 9];
    });
    relax(points, apart, isGrounded ? heights : null);
    spread(points, isGrounded);
    return { points, mess: messOf(points, lines) };
  });
  const { points } = tries.reduce((best, other) => (other.mess < best.mess ? other : best));
  return isGrounded ? points : inReadingOrder(levelled(points, lines));
}
