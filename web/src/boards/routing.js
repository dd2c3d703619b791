// The lines between discs that have their places. A line bows round any disc in its way, and its dot
// slides along it to a free spot. Where that is not enough, the whole is drawn larger.
// Lengths are in cells: a disc is 0.8 across, and a dot 0.56.
import { range } from "../dom.js";

/** @typedef {import("./layout.js").Point} Point */

/**
 * @typedef {object} Route
 * @property {Point[]} controls Of a Bézier curve.
 * @property {Point} dot
 * @property {number} angle Of the line at its dot, in degrees.
 */

const room = { lineToDisc: 0.5, dotToDisc: 0.8, dotToDot: 0.75, dotToLine: 0.3 };

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
/** @type {(a: Point, b: Point, share: number) => Point} */
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @type {(controls: Point[], share: number) => Point} */
const along = (controls, share) =>
  controls.length === 1
    ? controls[0]
    : along(
        controls.slice(1).map((next, i) => between(controls[i], next, share)),
        share,
      );

/** @type {(controls: Point[]) => Point[]} */
const corners = (controls) =>
  controls.length === 2 ? controls : range(0, 8).map((i) => along(controls, i / 8));

/**
 * @param {Point} point
 * @param {Point[]} path
 */
export function distanceToPath(point, path) {
  let least = Infinity;
  for (let i = 1; i < path.length; ++i) {
    const [a, b] = [path[i - 1], path[i]];
    const ahead = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    const share = Math.min(1, Math.max(0, ahead / distance(a, b) ** 2));
    least = Math.min(least, distance(point, between(a, b, share)));
  }
  return least;
}

/**
 * The first whose fit is at least 1, or else the one that comes nearest.
 * @template T
 * @param {T[]} ways
 * @param {(way: T) => number} fitOf
 */
function firstThatFits(ways, fitOf) {
  let best = { way: ways[0], fit: -1 };
  for (const way of ways) {
    const fit = fitOf(way);
    if (fit > best.fit) best = { way, fit };
    if (fit >= 1) break;
  }
  return best;
}

/**
 * From the straightest on.
 * @param {Point} from
 * @param {Point} to
 * @param {number} first How many of the straightest to pass over.
 * @returns {Point[][]}
 */
function bows(from, to, first) {
  const length = distance(from, to);
  const step = Math.max(0.32, length / 14);
  const middle = between(from, to, 0.5);
  return range(first, first + 12).map((i) => {
    const out = ((i % 2 === 0 ? -2 : 2) * Math.ceil(i / 2) * step) / length;
    /** @type {Point} */
    const pull = [middle[0] + (to[1] - from[1]) * out, middle[1] + (from[0] - to[0]) * out];
    return i === 0 ? [from, to] : [from, pull, to];
  });
}

/**
 * From the smallest on, and upwards first.
 * @param {Point} disc
 * @param {number} first
 * @returns {Point[][]}
 */
function loops([x, y], first) {
  return range(first, first + 23).map((i) => {
    const [angle, reach] = [(i * 5 * Math.PI) / 6, 1.2 + 0.9 * Math.floor(i / 12)];
    const [dx, dy] = [Math.sin(angle) * reach, -Math.cos(angle) * reach];
    return [
      [x, y],
      [x + dx + dy * 0.7, y + dy - dx * 0.7],
      [x + dx - dy * 0.7, y + dy + dx * 0.7],
      [x, y],
    ];
  });
}

/**
 * @param {Point[]} discs
 * @param {number[][]} lines
 * @param {number} floor No line goes below it.
 */
function curvesFor(discs, lines, floor) {
  const pairs = lines.map((ends) => String(ends.toSorted((a, b) => a - b)));
  /** The middles of the lines so far, by their ends. @type {Map<string, Point[]>} */
  const middles = new Map(pairs.map((pair) => [pair, []]));
  return lines.map(([from, to], index) => {
    const twins = pairs.filter((pair) => pair === pairs[index]).length;
    const taken = middles.get(pairs[index]) ?? [];
    const others = discs.filter((_, disc) => disc !== from && disc !== to);
    const spokes = lines.filter(([a, b]) => from === to && a !== b && (a === from || b === from));
    // Two lines between the same discs both bow out. Each of many starts further out.
    const first = twins === 2 && from !== to ? 1 : taken.length;
    const ways = from === to ? loops(discs[from], first) : bows(discs[from], discs[to], first);
    const best = firstThatFits(ways, (controls) => {
      const [path, middle] = [corners(controls), along(controls, 0.5)];
      if (middle[1] > floor) return 0;
      return Math.min(
        ...others.map((disc) => distanceToPath(disc, path) / room.lineToDisc),
        ...taken.slice(-24).map((other) => distance(middle, other) / room.dotToDot),
        ...spokes.map(([a, b]) =>
          Math.max(0.5, distanceToPath(middle, [discs[a], discs[b]]) / 0.55),
        ),
      );
    });
    taken.push(along(best.way, 0.5));
    // A loop may have to cross a line of its own disc, at any size.
    return from === to ? { ...best, fit: 1 } : best;
  });
}

/**
 * @param {Point[]} discs
 * @param {Point[][]} curves
 */
function dotsFor(discs, curves) {
  const shares = range(0, 16).map((i) => 0.5 + (i % 2 === 0 ? -0.05 : 0.05) * Math.ceil(i / 2));
  // In a tangle no spot is clear of the other lines.
  const paths = curves.length <= 60 ? curves.map(corners) : [];
  /** @type {Point[]} */
  const dots = [];
  return curves.map((controls, index) => {
    const best = firstThatFits(shares, (share) => {
      const dot = along(controls, share);
      let fit = Infinity;
      for (const disc of discs) fit = Math.min(fit, distance(dot, disc) / room.dotToDisc);
      for (const other of dots) fit = Math.min(fit, distance(dot, other) / room.dotToDot);
      if (fit < 1) return fit / 2;
      const gaps = paths.map((path, i) =>
        i === index ? 1 : distanceToPath(dot, path) / room.dotToLine,
      );
      return 0.5 + Math.min(1, ...gaps) / 2;
    });
    dots.push(along(controls, best.way));
    return { share: best.way, isFree: best.fit >= 0.5 };
  });
}

/**
 * @param {Point[]} points
 * @param {number[][]} lines
 * @param {{gap: number, hasDots: boolean, isGrounded?: boolean}} needs `gap` is the least between
 *   the centres of two discs.
 * @returns {{discs: Point[], routes: Route[], width: number, height: number}}
 */
export function route(points, lines, { gap, hasDots, isGrounded }) {
  const nearest = points
    .flatMap((point, i) => points.slice(0, i).map((other) => distance(point, other)))
    .reduce((a, b) => Math.min(a, b), 1);
  for (let tries = 1, scale = gap / nearest; ; ++tries, scale *= 1 + tries / 12) {
    const discs = points.map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale]));
    const isLast = tries === 9;
    const bent = curvesFor(discs, lines, isGrounded ? 0.01 : Infinity);
    if (!isLast && bent.some(({ fit }) => fit < 1)) continue;
    const curves = bent.map(({ way }) => way);
    const dots = hasDots
      ? dotsFor(discs, curves)
      : curves.map(() => ({ share: 0.5, isFree: true }));
    if (isLast || dots.every(({ isFree }) => isFree))
      return framed(
        discs,
        curves,
        dots.map(({ share }) => share),
      );
  }
}

/**
 * Moves all to the corner, with half a cell around it.
 * @param {Point[]} discs
 * @param {Point[][]} curves
 * @param {number[]} shares How far along each curve its dot is.
 */
function framed(discs, curves, shares) {
  const all = [...discs, ...curves.flatMap(corners)];
  const [xs, ys] = [0, 1].map((axis) => all.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - 0.5, Math.min(...ys) - 0.5];
  /** @type {(point: Point) => Point} */
  const moved = ([x, y]) => [x - left, y - top];
  const routes = curves.map((curve, i) => {
    const controls = curve.map(moved);
    const [dot, next] = [0, 0.01].map((more) => along(controls, shares[i] + more));
    return {
      controls,
      dot,
      angle: (Math.atan2(next[1] - dot[1], next[0] - dot[0]) * 180) / Math.PI,
    };
  });
  const [width, height] = [Math.max(...xs) + 0.5 - left, Math.max(...ys) + 0.5 - top];
  return { discs: discs.map(moved), routes, width, height };
}

/** @param {Route} line As SVG has it. */
export function pathOf({ controls: [start, ...rest] }) {
  return `M${start} ${"LQC"[rest.length - 1]}${rest.join(" ")}`;
}
