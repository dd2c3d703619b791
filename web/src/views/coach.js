// Help on request, and after the game the move at which it was lost.
import { element, fill } from "../dom.js";
import { recall, remember } from "../memory.js";
import { ask, attempt } from "../server.js";
import { words } from "../words.js";
import { Players } from "./players.js";
import { noHints } from "./table.js";

/**
 * @typedef {object} Turn
 * @property {import("../address.js").Game} game
 * @property {import("../types.js").Match} match
 * @property {boolean} isComputers
 * @property {AbortSignal} signal
 */

/** A kind of help, with the button that turns it on and the panel that it fills. */
class Aid {
  #key;
  #give;
  /** @type {Turn | null} */
  #turn = null;
  #asking = new AbortController();

  /**
   * @param {"hints" | "why" | "losingSquares"} key
   * @param {(turn: Turn) => Promise<import("../dom.js").Child[]>} give
   * @param {() => void} withdraw Takes its marks off the boards.
   */
  constructor(key, give, withdraw = () => {}) {
    this.#key = key;
    this.#give = give;
    this.panel = element("section", {
      class: `panel ${key}`,
      "aria-label": words[key],
    });
    this.button = element("button", { "aria-pressed": recall(key) ?? "false" }, words[key]);
    this.button.addEventListener("click", () => {
      this.button.setAttribute("aria-pressed", String(!this.#isOn));
      remember(this.#key, String(this.#isOn));
      withdraw();
      this.show(this.#turn);
    });
  }

  get #isOn() {
    return this.button.getAttribute("aria-pressed") === "true";
  }

  /** @param {Turn | null} turn Null if it has nothing to say of this one. */
  show(turn) {
    this.#turn = turn;
    this.#asking.abort();
    const asking = (this.#asking = new AbortController());
    this.panel.classList.add("stale");
    if (!turn || !this.#isOn) return fill(this.panel);
    if (!this.panel.hasChildNodes()) fill(this.panel, element("p", {}, words.working));
    turn.signal.addEventListener("abort", () => asking.abort());
    attempt(
      async () => this.#say(await this.#give({ ...turn, signal: asking.signal })),
      (message) => this.#say([element("p", {}, message)]),
    );
  }

  /** Keeps the panel's place while the computer moves, so that the page does not jump. */
  wait() {
    this.#turn = null;
    this.panel.classList.add("stale");
  }

  /** @param {import("../dom.js").Child[]} children */
  #say(children) {
    fill(this.panel, children);
    this.panel.classList.remove("stale");
  }
}

/** @param {import("../boards/marks.js").Sign} result */
function mark(result) {
  return element("i", { class: "mark", "data-sign": result });
}

/**
 * An indented line is an item of a list. If it ends in a column of digits it must not be broken, and
 * scrolls together with its neighbours.
 * @param {{text: string, isDefinition: boolean}[]} lines
 */
function paragraphs(lines) {
  /** @type {HTMLElement[]} */
  const made = [];
  for (const { text, isDefinition } of lines) {
    const isIndented = text.startsWith(" ");
    if (!isIndented || !/\S {2,}[\d …]+$/.test(text))
      made.push(element("p", { class: isDefinition ? "definition" : isIndented && "item" }, text));
    else if (made.at(-1)?.matches("pre")) made.at(-1)?.append(`\n${text}`);
    else made.push(element("pre", { class: "figures", tabindex: 0 }, text));
  }
  return made;
}

export class Coach {
  #table;
  #rewind;
  #review = element("section", { class: "panel review" });
  #hints = new Aid(
    "hints",
    (turn) => this.#giveHints(turn),
    () => this.#table.markMoves(noHints),
  );
  #squares = new Aid(
    "losingSquares",
    (turn) => this.#giveSquares(turn),
    () => this.#table.markSquares([]),
  );
  #why = new Aid("why", (turn) => this.#giveReasons(turn));

  switches = [this.#hints.button, this.#why.button, this.#squares.button];
  root = element("div", { class: "coach", "aria-live": "polite" }, [
    this.#review,
    this.#hints.panel,
    this.#squares.panel,
    this.#why.panel,
  ]);

  /**
   * @param {import("./table.js").Table} table
   * @param {(moves: number) => void} rewind
   */
  constructor(table, rewind) {
    this.#table = table;
    /** @param {number} moves */
    this.#rewind = (moves) => {
      table.focus();
      rewind(moves);
    };
  }

  /**
   * @param {import("../address.js").Game} game
   * @param {import("../types.js").Match} match
   * @param {boolean} isComputers
   * @param {AbortSignal} signal
   */
  show(game, match, isComputers, signal) {
    const turn = { game, match, isComputers, signal };
    const isOver = match.winner !== null;
    const hasQueen = match.boards.some((board) => board.kind === "queen");
    this.#squares.button.hidden = !hasQueen;
    this.#squares.show(hasQueen ? turn : null);
    for (const aid of [this.#hints, this.#why]) {
      if (isComputers) aid.wait();
      else aid.show(isOver ? null : turn);
    }
    fill(this.#review);
    if (isOver) {
      attempt(
        () => this.#giveReview(turn),
        (message) => fill(this.#review, message),
      );
    }
  }

  /** @param {Turn} turn */
  async #giveHints({ game, signal }) {
    const { outcome, winning, results, assumed } = await ask("hints", game, signal);
    const key = [...new Set([outcome, ...this.#table.markMoves({ results, winning })])];
    const hasMore =
      Object.values(results).filter((result) => result === "win").length > winning.length;
    const buttons = winning.map(({ name, text }) =>
      element("button", { onclick: () => this.#table.play(name) }, mark("win"), text),
    );
    return [
      element(
        "p",
        { class: "key" },
        element("strong", {}, words.outcomes[outcome]),
        key.map((result) => element("span", {}, mark(result), words.results[result])),
      ),
      buttons.length > 0 && element("p", { class: "chips" }, buttons, hasMore && "…"),
      assumed && element("p", { class: "caveat" }, assumed),
    ];
  }

  /** @param {Turn} turn */
  async #giveSquares({ game, signal }) {
    this.#table.markSquares(await ask("squares", game, signal));
    const sample = element("i", { class: "losing" });
    return [element("p", { class: "key" }, element("span", {}, sample, words.losingSquare))];
  }

  /** @param {Turn} turn */
  async #giveReasons({ game, signal }) {
    const { outcome, lines, more } = await ask("why", game, signal);
    return [
      element("h2", {}, words.outcomes[outcome]),
      ...paragraphs(lines),
      more.length > 0 &&
        element(
          "details",
          {},
          element("summary", {}, words.more),
          paragraphs(more.map((text) => ({ text, isDefinition: false }))),
        ),
    ];
  }

  /** @param {Turn} turn */
  async #giveReview({ game, signal }) {
    const players = [0, 1].map((player) => new Players(game).name(player));
    const { text, move } = await ask("review", { ...game, players }, signal);
    fill(
      this.#review,
      element("p", {}, text),
      element(
        "p",
        { class: "chips" },
        element("button", { class: "primary", onclick: () => this.#rewind(0) }, words.playAgain),
        move !== null &&
          element("button", { onclick: () => this.#rewind(move) }, words.backToMistake),
      ),
    );
  }
}
