// A move on the general figure, as its pieces are chosen one by one.
import { element } from "../dom.js";
import { words } from "../words.js";

/** @param {number[]} pieces */
const keyOf = (pieces) => String(pieces.toSorted((a, b) => a - b));

export class Selection {
  #scene;
  #moves;
  /** @type {number[]} */
  #chosen = [];
  /** The buttons that choose a piece, by its number. @type {Map<number, HTMLElement>} */
  #steps = new Map();
  #confirm = element("button", { class: "confirm", disabled: true, "data-text": words.move });

  /** @param {import("./scene.js").Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#moves = new Map(scene.board.choices.map((choice) => [keyOf(choice.pieces), choice]));
    this.#confirm.append(words.move);
    this.#confirm.addEventListener("click", () => scene.play(this.#spot));
  }

  /** The button that ends a move, unless each move ends by itself. */
  get confirm() {
    const { choices, moreChoices } = this.#scene.board;
    const differ = choices.some(({ pieces }) => pieces.length !== choices[0].pieces.length);
    return (moreChoices || differ) && this.#confirm;
  }

  /**
   * What stands for a piece: a button that makes a move, one that chooses it, or no button.
   * @param {number} index
   * @param {Record<string, unknown>} look
   * @param {string} text
   */
  control(index, look, text) {
    const { drawing, moreChoices } = this.#scene.board;
    const { shape, ends, label } = drawing[index];
    const alone = this.#moves.get(keyOf([index]));
    if (!moreChoices && this.#movesWith([index]).every((move) => move === alone)) {
      // A line stands for its two ends, where those are a move.
      const whole = alone ?? (shape === "disc" ? undefined : this.#moves.get(keyOf(ends)));
      return whole ? this.#scene.button(whole.spot, look, text) : element("span", look, text);
    }
    const step = { "aria-pressed": "false", "data-part": index, "data-text": label, tabindex: -1 };
    const onclick = () => this.#choose(index);
    const button = element("button", { ...look, ...step, "aria-label": label, onclick }, text);
    this.#steps.set(index, button);
    return button;
  }

  /** A move that is not listed is spelt out, and the server says whether it is legal. */
  get #spot() {
    const pieces = this.#chosen.toSorted((a, b) => a - b).map((index) => index + 1);
    return this.#moves.get(keyOf(this.#chosen))?.spot ?? [0, ...pieces];
  }

  /** @param {number[]} some */
  #movesWith(some) {
    return this.#scene.board.choices.filter(({ pieces }) => some.every((i) => pieces.includes(i)));
  }

  /** @param {number} index */
  #choose(index) {
    const hasAllMoves = !this.#scene.board.moreChoices;
    const others = this.#chosen.filter((i) => i !== index);
    const isAdded = others.length === this.#chosen.length;
    this.#chosen = isAdded ? [...others, index] : others;
    if (hasAllMoves && this.#movesWith(this.#chosen).length === 0) this.#chosen = [index];
    const possible = this.#movesWith(this.#chosen);
    const isMove = hasAllMoves ? this.#moves.has(keyOf(this.#chosen)) : this.#chosen.length > 0;
    // Where there is a button to confirm with, every move waits for it.
    if (isMove && !this.confirm) return this.#scene.play(this.#spot);
    this.#confirm.disabled = !isMove;
    this.#confirm.dataset.chosen = this.#scene.nameOf(this.#spot);
    const open = new Set(possible.flatMap(({ pieces }) => pieces));
    for (const [i, button] of this.#steps) {
      button.ariaPressed = String(this.#chosen.includes(i));
      button.classList.toggle("aside", hasAllMoves && !open.has(i));
    }
  }
}
