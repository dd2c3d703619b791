import { element } from "../dom.js";

/** @typedef {(number | string | bigint)[]} Spot */
/** @typedef {import("../dom.js").Child} Child */

/** What a drawing needs to know of one board, and the buttons that it is made of. */
export class Scene {
  #prefix;
  #play;
  #choices;

  /**
   * @param {import("../types.js").Match} match
   * @param {number} index
   * @param {(move: string) => void} play
   */
  constructor(match, index, play) {
    this.board = match.boards[index];
    this.isOver = match.winner !== null;
    /** The moves that were made on this board. */
    this.past = match.moves
      .map((move, number) => ({
        ...move,
        player: number % 2,
        isLatest: move === match.moves.at(-1),
      }))
      .filter((move) => move.board === index);
    this.#prefix = match.boards.length > 1 ? `${index + 1}:` : "";
    this.#play = play;
    this.#choices = new Map(this.board.choices.map((choice) => [choice.spot.join(" "), choice]));
  }

  /** The last move of the game, if it was made here. */
  get latest() {
    return this.past.find((move) => move.isLatest);
  }

  /** @param {Spot} spot */
  isLegal(spot) {
    return this.#choices.has(spot.join(" "));
  }

  /**
   * Tries a move. The server says what is wrong with one that is not legal.
   * @param {Spot} spot
   */
  play(spot) {
    this.#play(this.nameOf(spot));
  }

  /** @param {Spot} spot */
  nameOf(spot) {
    return this.#prefix + spot.join(" ");
  }

  /**
   * The button for a spot, which is lit if there is a legal move there.
   * @param {Spot} spot
   * @param {Record<string, unknown>} attributes
   * @param {Child[]} children
   */
  button(spot, attributes, ...children) {
    const choice = this.#choices.get(spot.join(" "));
    const state = choice
      ? { "data-move": choice.name, "data-text": choice.text, "aria-label": choice.text }
      : { "aria-disabled": "true", "aria-hidden": !attributes["aria-label"] && "true" };
    const usual = { type: "button", tabindex: -1, onclick: () => this.play(spot) };
    return element("button", { ...usual, ...attributes, ...state }, ...children);
  }
}

/**
 * @template T
 * @param {T[]} numbers
 * @param {number} size
 */
export function groups(numbers, size) {
  return Array.from({ length: numbers.length / size }, (_, i) =>
    numbers.slice(i * size, (i + 1) * size),
  );
}
