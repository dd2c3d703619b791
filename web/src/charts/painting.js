// A table as a field of squares, or a sequence as dots, and which cell lies where.
import { range } from "../dom.js";
import { words } from "../words.js";

const margin = { left: 52, top: 22, bottom: 26 };
const outcomes = ["lose", "draw", "win"];

/**
 * The places of round numbers, no closer than `gap` pixels, each with its label. Very large numbers
 * are counted from the first.
 * @param {string} first
 * @param {number} count
 * @param {number} pixels For one unit.
 * @param {number} gap
 * @returns {[number, string][]}
 */
function ticks(first, count, pixels, gap) {
  const least = Math.max(1, gap / pixels);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const [start, sign] =
    Math.abs(Number(first)) + count < 1e5 || first === "0" ? [+first, ""] : [0, "+"];
  return range(Math.ceil(start / step), Math.floor((start + count - 1) / step)).map((i) => [
    i * step - start,
    sign + short(i * step),
  ]);
}

/** @param {number} number As it fits beside an axis. */
export function short(number) {
  return number < 1e5 ? String(number) : number.toExponential(1).replace(/(\.0)?e\+/, "e");
}

/** @param {string | null} cell The end of a long value is cut off, so that is drawn at the top. */
function valueOf(cell) {
  return cell?.includes("…") ? 1e60 : Number(cell ?? NaN);
}

/**
 * @param {import("../types.js").Chart} chart
 * @param {number} index Of a cell.
 */
export function positionAt({ axes, outline, positions }, index) {
  const steps = [index % axes[0].count, Math.floor(index / axes[0].count)];
  return axes.reduce(
    (text, { name, first }, i) =>
      text.replaceAll(`{${name}}`, String(BigInt(first) + BigInt(steps[i]))),
    outline ?? positions[index],
  );
}

export class Painting {
  #canvas;
  #isTable;
  #top; // the greatest number on the upright axis
  #unit = { x: 1, y: 1 }; // in pixels

  /**
   * @param {import("../types.js").Chart} chart
   * @param {HTMLCanvasElement} canvas
   */
  constructor(chart, canvas) {
    this.chart = chart;
    this.count = chart.cells.length;
    this.across = chart.axes[0].count;
    /** The outcomes that occur. */
    this.kinds = outcomes.filter((kind) => kind !== "draw" || chart.cells.includes(kind));
    const values = chart.cells.map(valueOf).filter(Number.isFinite);
    /** The largest value, or null in a chart of outcomes. */
    this.largest = values.length > 0 ? values.reduce((a, b) => Math.max(a, b)) : null;
    this.#canvas = canvas;
    this.#isTable = chart.axes.length === 2;
    this.#top = this.#isTable ? chart.axes[1].count - 1 : (this.largest ?? this.kinds.length - 1);
  }

  /** @param {number} index */
  place(index) {
    const [first, second] = this.#numbers(index);
    const cell = this.chart.cells[index] ?? "lose";
    const level = this.kinds.includes(cell) ? this.kinds.indexOf(cell) : valueOf(cell) || 0;
    const size = this.#isTable
      ? this.#unit.x
      : Math.max(this.count > 2000 ? 1.5 : 3, Math.min(9, this.#unit.x));
    return { x: this.#x(first), y: this.#y(this.#isTable ? second : level), size };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  indexAt(x, y) {
    const first = Math.floor((x - margin.left) / this.#unit.x);
    const second = this.#isTable ? this.#top - Math.floor((y - margin.top) / this.#unit.y) : 0;
    const index = second * this.across + first;
    return first >= 0 && first < this.across && second >= 0 && index < this.count ? index : null;
  }

  /** @param {number} room The width that it may take. */
  paint(room) {
    const [across, up] = [this.across, this.#top + 1];
    const right = 10 + 8 * this.chart.axes[0].name.length;
    const widest = Math.max(1, room - margin.left - right);
    const cell = Math.min(widest / across, 620 / up, 90); // a table's cells are square
    const width = this.#isTable ? cell * across : widest;
    const height = this.#isTable ? cell * up : Math.min(380, 60 * up);
    this.#unit = { x: width / across, y: height / up };

    const canvas = this.#canvas;
    const whole = [margin.left + width + right, margin.top + height + margin.bottom];
    [canvas.width, canvas.height] = whole.map((side) => Math.round(side * devicePixelRatio));
    [canvas.style.width, canvas.style.height] = whole.map((side) => `${side}px`);
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    pen.font = `12px ${style.fontFamily}`;
    this.#paintAxes(pen, colour);
    this.#paintCells(pen, colour);
  }

  /** @param {number} index */
  #numbers(index) {
    return [index % this.across, Math.floor(index / this.across)];
  }

  /** @param {number} number */
  #x(number) {
    return margin.left + (number + 0.5) * this.#unit.x;
  }

  /** @param {number} number */
  #y(number) {
    return margin.top + (this.#top - number + 0.5) * this.#unit.y;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {(name: string) => string} colour
   */
  #paintAxes(pen, colour) {
    const [level, upright] = this.chart.axes;
    const hasLevels = !this.#isTable && this.largest === null;
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    for (const [tick, number] of ticks(upright?.first ?? "0", this.#top + 1, this.#unit.y, 28)) {
      pen.fillStyle = colour("line");
      if (!this.#isTable) pen.fillRect(margin.left, this.#y(tick), this.across * this.#unit.x, 1);
      pen.fillStyle = colour("muted");
      const label = hasLevels ? words.levels[this.kinds[tick]] : number;
      pen.fillText(label, margin.left - 8, this.#y(tick));
    }
    pen.textAlign = "center";
    const below = this.#y(-0.5);
    for (const [tick, number] of ticks(level.first, level.count, this.#unit.x, 44))
      pen.fillText(number, this.#x(tick), below + 14);
    pen.font = `italic bold ${pen.font}`;
    pen.fillStyle = colour("ink");
    pen.textAlign = "left";
    pen.fillText(level.name, this.#x(this.across - 0.5) + 6, below - 4);
    if (upright) pen.fillText(upright.name, margin.left, margin.top - 11);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {(name: string) => string} colour
   */
  #paintCells(pen, colour) {
    const [lose, draw, win, high] = [...outcomes, "high"].map((name) => colour(`chart-${name}`));
    /** @param {number} edge */
    const sharp = (edge) => Math.round(edge * devicePixelRatio) / devicePixelRatio;
    this.chart.cells.forEach((cell, index) => {
      if (cell === null || (cell === "unknown" && !this.#isTable)) return;
      const { x, y, size } = this.place(index);
      const other =
        cell === "unknown" ? colour("edge") : cell === "draw" ? draw : this.#isTable ? win : high;
      pen.fillStyle = cell === "lose" || cell === "0" ? lose : other;
      pen.beginPath();
      if (this.#isTable) {
        const gap = size > 7 ? 1 : 0;
        const [left, top] = [sharp(x - size / 2), sharp(y - size / 2)];
        pen.rect(left, top, sharp(x + size / 2) - left - gap, sharp(y + size / 2) - top - gap);
      } else {
        pen.arc(x, y, size / 2, 0, 2 * Math.PI);
      }
      pen.fill();
      if (!this.#isTable || !this.largest || !(valueOf(cell) > 0)) return;
      pen.fillStyle = high;
      pen.globalAlpha = valueOf(cell) / this.largest;
      pen.fill();
      pen.globalAlpha = 1;
    });
  }
}
