import { opponents } from "../address.js";
import { element, form, labelled, menu, textField } from "../dom.js";
import { words } from "../words.js";

/** @typedef {import("../address.js").Game} Game */

/** What is played, and by whom. Only a change of opponent keeps the moves. */
export class Settings {
  #position = textField({ required: true });
  #shown = "";
  #opponent;
  #first;
  #play;
  #apply;
  root;

  /** @param {(change: Partial<Game>) => void} apply */
  constructor(apply) {
    this.#apply = apply;
    this.#opponent = menu(
      opponents.map((name) => [name, words.opponents[name]]),
      () => this.apply({ opponent: this.#opponent.value }),
    );
    this.#first = menu(
      [
        ["you", words.you],
        ["computer", words.computer],
      ],
      () => this.apply({ computerFirst: this.#first.value === "computer", moves: [] }),
    );
    this.#play = menu(
      [
        ["normal", words.normal],
        ["misere", words.misere],
      ],
      () => this.apply({ misere: this.#play.value === "misere", moves: [] }),
    );
    this.root = element(
      "section",
      { class: "panel settings" },
      element("h2", {}, words.game),
      form(
        "inline",
        () => this.apply({ moves: [] }),
        labelled(words.position, this.#position),
        element("button", {}, words.play),
      ),
      labelled(words.opponent, this.#opponent),
      element(
        "div",
        { class: "pair" },
        labelled(words.firstMove, this.#first),
        labelled(words.lastMove, this.#play),
      ),
    );
  }

  /**
   * Starts the game that the panel shows, whose position may be newly typed.
   * @param {Partial<Game>} change
   */
  apply(change = {}) {
    const position = this.#position.value || this.#shown;
    this.#apply({ position, ...(position !== this.#shown && { moves: [] }), ...change });
  }

  /** @param {Game} game */
  show(game) {
    // The computer's move must not wipe out what is being typed.
    if (game.position !== this.#shown) this.#shown = this.#position.value = game.position;
    this.#opponent.value = game.opponent;
    this.#first.value = game.computerFirst ? "computer" : "you";
    this.#first.disabled = game.opponent === "friend";
    this.#play.value = game.misere ? "misere" : "normal";
  }
}
