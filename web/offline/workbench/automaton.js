// An automaton as a drawing, or as a list where that would be a tangle.
import { layOut } from "../../src/boards/layout.js";
import { pathOf, route } from "../../src/boards/routing.js";
import { element, fill, svgElement } from "../../src/dom.js";
import { msg } from "../../src/words.js";

/** @typedef {import("../../src/types.js").Automaton} Automaton */
/** @typedef {{from: number, to: number, letters: string[]}} Arrow */

/**
 * @param {Automaton} automaton
 * @param {number} state
 */
export function isDead({ next, accepts }, state) {
  return !accepts.includes(state) && next[state].every((to) => to === state);
}

/**
 * @param {Automaton} automaton
 * @param {number[]} digits One of each number.
 */
const spelt = (automaton, digits) => digits.join(automaton.digits > 10 ? "," : "");

/**
 * Those to the dead state are left out.
 * @param {Automaton} automaton
 * @param {number} from
 * @returns {Arrow[]}
 */
function arrowsFrom(automaton, from) {
  const { reads, digits, next } = automaton;
  /** @type {Map<number, string[]>} */
  const letters = new Map(next[from].map((to) => [to, []]));
  next[from].forEach((to, letter) =>
    letters.get(to)?.push(
      spelt(
        automaton,
        reads.map((_, i) => Math.floor(letter / digits ** i) % digits),
      ),
    ),
  );
  return [...letters]
    .filter(([to]) => !isDead(automaton, to))
    .map(([to, own]) => ({ from, to, letters: own.sort() }));
}

/**
 * @param {Automaton} automaton
 * @param {number[]} states
 * @param {Arrow[]} arrows
 */
function drawing({ accepts }, states, arrows) {
  const lines = arrows.map(({ from, to }) => [states.indexOf(from), states.indexOf(to)]);
  const plan = route(layOut(states.length, lines, []), lines, { gap: 2.3, hasDots: true });
  const shownArrows = arrows.map(({ from, to, letters }, i) => {
    const { dot, angle, controls } = plan.routes[i];
    const left = [Math.sin((angle * Math.PI) / 180), -Math.cos((angle * Math.PI) / 180)];
    // The digits stand on the outside of a bend.
    const bulge = left[0] * (dot[0] - controls[0][0]) + left[1] * (dot[1] - controls[0][1]);
    const aside = left.map((part) => (bulge < -0.01 ? -part : part));
    const half = letters.join(" ").length * 0.08;
    return svgElement(
      "g",
      { "data-from": from, "data-to": to },
      svgElement("path", { d: pathOf(plan.routes[i]) }),
      svgElement("polygon", {
        points: "-.1,-.09 .12,0 -.1,.09",
        transform: `translate(${dot}) rotate(${angle})`,
      }),
      label(dot[0] + aside[0] * (0.14 + half), dot[1] + aside[1] * 0.26, letters.join(" ")),
    );
  });
  const shownStates = states.map((state, i) => {
    const [cx, cy] = plan.discs[i];
    return svgElement(
      "g",
      { "data-state": state },
      svgElement("circle", { cx, cy, r: 0.36 }),
      accepts.includes(state) && svgElement("circle", { cx, cy, r: 0.28 }),
      label(cx, cy, String(state)),
    );
  });
  const size = [plan.width + 1.6, plan.height];
  const frame = { viewBox: `-0.8 0 ${size.join(" ")}`, style: `--cells: ${size[0]}`, role: "img" };
  return svgElement(
    "svg",
    { ...frame, "aria-label": msg("The automaton") },
    shownArrows,
    shownStates,
  );
}

/**
 * Browsers set tiny letters badly, so these are large and then scaled down.
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
const label = (x, y, text) =>
  svgElement("text", { transform: `translate(${x} ${y}) scale(0.02)` }, text);

/**
 * @param {Automaton} automaton
 * @param {number} state
 */
function row(automaton, state) {
  /** @param {number} each */
  const disc = (each) =>
    element("b", { class: automaton.accepts.includes(each) && "accepts" }, each);
  const arrows = arrowsFrom(automaton, state).map(({ from, to, letters }) =>
    element("span", { "data-from": from, "data-to": to }, `${letters.join(" ")} → `, disc(to)),
  );
  return element("p", { "data-state": state }, disc(state), arrows);
}

export class AutomatonView {
  #automaton;
  #isLarge;
  root = element("div", {
    class: "automaton",
    tabindex: 0,
    role: "group",
    "aria-label": msg("The automaton"),
  });

  /** @param {Automaton} automaton */
  constructor(automaton) {
    this.#automaton = automaton;
    // Of a large one, only the state at hand is shown.
    this.#isLarge = automaton.next.length * automaton.next[0].length > 4000;
    const states = this.#isLarge
      ? [0]
      : [...automaton.next.keys()].filter((state) => state === 0 || !isDead(automaton, state));
    const arrows = states.flatMap((state) => arrowsFrom(automaton, state));
    const isPlain =
      !this.#isLarge &&
      arrows.length <= 20 &&
      arrows.every(({ letters }) => letters.join(" ").length <= 8);
    fill(
      this.root,
      isPlain ? drawing(automaton, states, arrows) : states.map((state) => row(automaton, state)),
    );
  }

  /**
   * @param {number | undefined} from Missing before the first digits.
   * @param {number} to
   */
  light(from, to) {
    if (this.#isLarge)
      fill(
        this.root,
        [...new Set([from ?? to, to])].map((state) => row(this.#automaton, state)),
      );
    for (const part of this.root.querySelectorAll("[data-state], [data-to]")) {
      const isLit = part.matches(`[data-state="${to}"], [data-from="${from}"][data-to="${to}"]`);
      part.classList.toggle("lit", isLit);
      if (!isLit || !part.matches("[data-state]")) continue;
      const [inner, outer] = [part, this.root].map((each) => each.getBoundingClientRect());
      this.root.scrollBy(
        inner.x + inner.width / 2 - (outer.x + outer.width / 2),
        inner.y + inner.height / 2 - (outer.y + outer.height / 2),
      );
    }
  }
}
