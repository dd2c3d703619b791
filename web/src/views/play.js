// The course of a game: whose turn it is, and what to ask the server next.
import { gameLink, go, link, readGame } from "../address.js";
import { element, fill } from "../dom.js";
import { ask, attempt, Refusal } from "../server.js";
import { words } from "../words.js";
import { Coach } from "./coach.js";
import { Players } from "./players.js";
import { Settings } from "./settings.js";
import { Table } from "./table.js";
import { View } from "./view.js";

/** @typedef {import("../address.js").Game} Game */
/** @typedef {import("../types.js").Match} Match */

// An instant reply would hide the player's own move.
const pauseInMs = 550;

/** The address of the last game on a user's own rules, until that game is over. */
export let unfinishedGame = "";

export class PlayView extends View {
  #game = readGame(new URLSearchParams());
  #takesMoves = false;
  #wantsReveal = false;
  /** Whether the last press was the second of a double click, or a key that is held down. */
  #isRepeat = false;
  /** What was wrong with the link. It stays until the person moves. */
  #remark = "";

  #table = new Table((move) => this.#move(move));
  #coach = new Coach(this.#table, (moves) => this.#rewind(moves));
  #settings = new Settings((change) => this.#change(change));
  #undo = element("button", { onclick: () => this.#takeBack() }, words.undo);
  #restart = element("button", { onclick: () => this.#rewind(0) }, words.restart);

  root = element(
    "div",
    { class: "play" },
    this.#table.heading,
    element(
      "div",
      { class: "stage" },
      this.#table.root,
      element("div", { class: "toolbar" }, this.#undo, this.#restart, this.#coach.switches),
      this.#coach.root,
    ),
    element("aside", {}, this.#settings.root, this.#table.record),
  );

  constructor() {
    super();
    const early = { capture: true };
    this.root.addEventListener("click", (event) => (this.#isRepeat ||= event.detail > 1), early);
    this.root.addEventListener("pointerdown", () => (this.#isRepeat = false), early);
    this.root.addEventListener("keydown", (event) => (this.#isRepeat = event.repeat), early);
  }

  /** @param {URLSearchParams} fields */
  show(fields) {
    const game = (this.#game = readGame(fields));
    const { position, misere, moves, rules } = game;
    this.#takesMoves = false;
    this.#settings.show(game);
    this.startAfresh();
    attempt(
      async () => {
        const played = moves.length > 0 ? { moves } : {};
        const { match, illegal } = await ask(
          "boards",
          { position, misere, rules, ...played },
          this.signal,
        );
        const made = match.moves.length;
        this.#remark = illegal ? words.badLink(made + 1, moves[made], illegal) : "";
        this.#present(match);
        if (this.#wantsReveal) this.#table.reveal();
        this.#wantsReveal = false;
      },
      (message, line) => {
        const onclick = () => this.#settings.apply();
        this.root.classList.add("failed");
        this.#table.fail(line ? words.atLine(line, message) : message);
        this.#table.notice.append(" ", element("button", { onclick }, words.tryAgain));
      },
    );
  }

  /** @param {Partial<Game>} change */
  #change(change) {
    this.#wantsReveal = change.position !== this.#game.position || !("opponent" in change);
    go(gameLink({ ...this.#game, ...change }));
  }

  /** @param {number} moves How many to keep. */
  #rewind(moves) {
    go(gameLink({ ...this.#game, moves: this.#game.moves.slice(0, moves) }));
  }

  #takeBack() {
    const move = new Players(this.#game).lastMoveByPerson();
    if (move >= 0) this.#rewind(move);
  }

  /**
   * @param {Match} match
   * @param {"pushState" | "replaceState"} record A person's move is a step for the back button.
   */
  #present(match, record = "replaceState") {
    const moves = match.moves.map((move) => move.name);
    const game = { ...this.#game, position: match.start, misere: match.misere, moves };
    const players = new Players(game);
    const isComputersTurn = match.winner === null && players.isComputer(moves.length);
    this.#game = game;
    this.#takesMoves = match.winner === null && !isComputersTurn;
    history[record](null, "", gameLink(game));
    if (game.rules) unfinishedGame = match.winner === null ? gameLink(game) : "";

    this.startAfresh();
    this.root.classList.remove("failed");
    this.#undo.ariaDisabled = String(players.lastMoveByPerson() < 0);
    this.#restart.ariaDisabled = String(moves.length === 0);
    this.#settings.show(game);
    this.#table.show(match, players);
    if (game.rules) {
      const href = link("rules", { rules: game.rules, misere: game.misere && "1" });
      this.#table.heading.append(element("a", { href }, words.changeRules));
    }
    fill(this.#table.notice, this.#remark);
    this.#coach.show(game, match, isComputersTurn, this.signal);
    if (isComputersTurn) this.#letTheComputerMove();
  }

  /** @param {string} move A move's name, or anything that was typed. */
  #move(move) {
    if (!this.#takesMoves || this.#isRepeat) return;
    this.#takesMoves = false;
    const game = { ...this.#game, moves: [...this.#game.moves, move] };
    attempt(
      async () => {
        const { match, illegal } = await ask("boards", game, this.signal);
        if (illegal) throw new Refusal(illegal);
        this.#remark = "";
        this.#present(match, "pushState");
      },
      (message) => {
        this.#takesMoves = true;
        fill(this.#table.notice, message);
      },
    );
  }

  #letTheComputerMove() {
    const { signal } = this;
    fill(this.#table.notice, this.#remark);
    attempt(
      async () => {
        const pause = new Promise((resolve) => setTimeout(resolve, pauseInMs));
        const reply = await ask("reply", { ...this.#game, level: this.#game.opponent }, signal);
        await pause;
        signal.throwIfAborted();
        this.#present(reply.match);
        if (reply.guess) fill(this.#table.notice, words.guessed);
      },
      (message) => {
        const onclick = () => this.#letTheComputerMove();
        fill(this.#table.notice, message, " ", element("button", { onclick }, words.tryAgain));
      },
    );
  }
}
