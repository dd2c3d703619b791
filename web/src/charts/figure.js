// A chart on the page: its canvas, its key, and the reading under the pointer or the cursor.
import { element, fill } from "../dom.js";
import { words } from "../words.js";
import { Painting, positionAt, short } from "./painting.js";

/** @typedef {import("../types.js").Chart} Chart */

/** @param {string | null} cell */
function reading(cell) {
  if (cell === "unknown") return words.notReached;
  if (cell === null) return words.noPosition;
  return cell === "0" ? words.zeroLoses : (words.cells[cell] ?? words.value(cell));
}

export class ChartFigure {
  #play;
  /** @type {Painting | null} */
  #painting = null;
  #index = 0;

  #canvas = element("canvas");
  #cursor = element("div", { class: "cursor", hidden: true });
  #tooltip = element("div", { class: "tooltip", role: "status" });
  #key = element("figcaption", { class: "key" });
  #offer = element("p", { class: "offer" });
  #frame = element("div", { class: "frame", tabindex: 0, role: "application" }, [
    this.#canvas,
    this.#cursor,
    this.#tooltip,
  ]);
  root = element(
    "figure",
    { class: "panel chart", hidden: true },
    this.#key,
    this.#frame,
    this.#offer,
  );

  #repaint = () => this.#painting?.paint(this.#key.clientWidth);
  #resizes = new ResizeObserver(() => requestAnimationFrame(this.#repaint));
  #scheme = matchMedia("(prefers-color-scheme: dark)");

  /** @param {(position: string) => void} play */
  constructor(play) {
    this.#play = play;
    this.#resizes.observe(this.root);
    this.#scheme.addEventListener("change", this.#repaint);
    let isTouch = false;
    this.#canvas.addEventListener("pointermove", (event) => this.#follow(event));
    // A finger cannot hover, nor hit a small cell twice: it reads, and the button plays.
    this.#canvas.addEventListener("pointerdown", (event) => {
      isTouch = event.pointerType !== "mouse";
      this.#follow(event);
    });
    this.#canvas.addEventListener("click", () => {
      if (this.#cursor.hidden) return;
      if (!isTouch) return this.#playHere();
      const position = this.#position;
      const button = element("button", { class: "primary", onclick: () => play(position) });
      fill(button, words.playFrom(position));
      fill(this.#offer, position && button);
    });
    this.#canvas.addEventListener("mouseleave", () => this.#point(null));
    this.#frame.addEventListener("blur", () => this.#point(null));
    this.#frame.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Chart} chart */
  show(chart) {
    this.#painting = new Painting(chart, this.#canvas);
    this.#index = 0;
    this.#point(null);
    fill(this.#offer);
    this.root.hidden = false;
    this.#frame.setAttribute("aria-label", words.pictureOf(chart.position));
    const { largest, kinds } = this.#painting;
    /** @type {(swatch: string, text: string) => HTMLElement} */
    const entry = (swatch, text) => element("span", {}, element("i", { class: swatch }), text);
    const [win, ramp] = chart.axes.length === 2 ? ["win", "ramp"] : ["dots", "dots"];
    fill(
      this.#key,
      largest === null
        ? kinds.map((kind) => entry(kind === "win" ? win : kind, words.cells[kind]))
        : [
            entry("lose", words.zeroLoses),
            entry(ramp, words.value(`1…${short(Math.max(1, largest))}`)),
          ],
      chart.cells.includes("unknown") && entry("unknown", words.notReached),
      chart.cells.includes(null) && entry("blank", words.noPosition),
    );
    this.#repaint();
  }

  close() {
    this.#resizes.disconnect();
    this.#scheme.removeEventListener("change", this.#repaint);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    this.#point(this.#painting?.indexAt(event.offsetX, event.offsetY) ?? null);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#painting || this.root.matches(".stale") || event.altKey || event.metaKey) return;
    if (event.key === "Enter") return this.#playHere();
    const { chart, count, across } = this.#painting;
    const up = chart.axes.length === 2 ? across : 10;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: up, ArrowDown: -up }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = this.#index + step;
    const row = (/** @type {number} */ index) => Math.floor(index / across);
    const wraps = Math.abs(step) === 1 && up > 1 && row(next) !== row(this.#index);
    this.#point(next >= 0 && next < count && !wraps ? next : this.#index);
  }

  /** Under the cursor. Empty if that is no position. */
  get #position() {
    const chart = this.#painting?.chart;
    return chart && chart.cells[this.#index] !== null ? positionAt(chart, this.#index) : "";
  }

  #playHere() {
    if (this.#position) this.#play(this.#position);
  }

  /** @param {number | null} index */
  #point(index) {
    this.#cursor.hidden = index === null;
    if (index === null || !this.#painting) return fill(this.#tooltip);
    this.#index = index;
    const { x, y, size } = this.#painting.place(index);
    const across = x / this.#canvas.clientWidth;
    for (const [name, value] of Object.entries({ x, y, size, across }))
      this.#frame.style.setProperty(`--${name}`, String(value));
    fill(
      this.#tooltip,
      element("code", {}, positionAt(this.#painting.chart, index)),
      element("span", {}, reading(this.#painting.chart.cells[index])),
    );
  }
}
