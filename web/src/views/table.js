// What there is to see of a game: its rules, its boards, whose turn it is, and the moves so far.
import { drawBoard, tipFor } from "../boards/board.js";
import { keepingFocus, roam } from "../boards/keyboard.js";
import { markMoves } from "../boards/marks.js";
import { all, element, fill } from "../dom.js";
import { titleOf, words } from "../words.js";

/** @typedef {import("../types.js").Match} Match */
/** @typedef {import("./players.js").Players} Players */

export const noHints = { results: {}, winning: [] };

export class Table {
  #play;
  /** @type {import("../boards/marks.js").Hints} */
  #hints = noHints;
  #status = element("div", { class: "status", role: "status" });
  #felt = element("div", { class: "felt", tabindex: -1 });
  #moves = element("ol", { tabindex: 0, "aria-label": words.moves, "data-empty": words.noMoves });

  heading = element("div", { class: "heading" });
  notice = element("p", { class: "problem", role: "alert" });
  root = element("div", { class: "table" }, this.#status, this.#felt, this.notice);
  record = element(
    "section",
    { class: "panel record" },
    element("h2", {}, words.moves),
    this.#moves,
  );

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.#play = play;
    // A button that confirms what has been chosen has the mark of that move.
    this.#felt.addEventListener("click", () => this.markMoves(this.#hints));
  }

  /**
   * @param {Match} match
   * @param {Players} players
   */
  show(match, players) {
    const [first, second] = match.boards;
    const title = second ? words.sum : titleOf(first.game);
    const own = first.game === "lua" ? words.ownRules : first.rules;
    const rules = words.sentences(second ? words.sumRules : own, "");
    document.title = `${title} · lastmove`;
    fill(
      this.heading,
      element("h1", {}, title),
      element("p", { class: "lead" }, rules, element("strong", {}, match.goal)),
    );
    this.#showStatus(match, players);
    this.#showRecord(match, players);

    const isOver = match.winner !== null;
    this.#felt.classList.toggle("idle", isOver || players.isComputer(match.moves.length));
    this.#felt.dataset.player = String(match.moves.length % 2);
    const boards = match.boards.map((_, index) => this.#board(match, index));
    const scrolls = all(this.#felt, ".scroll").map((part) => part.scrollLeft);
    keepingFocus(this.#felt, () => fill(this.#felt, boards));
    all(this.#felt, ".scroll").forEach((part, i) => (part.scrollLeft = scrolls[i] ?? 0));
    this.#hints = noHints;
    for (const piece of all(this.#felt, "[data-leading]")) this.#keepInSight(piece, match);
  }

  /** On a small screen the boards may be out of sight. */
  reveal() {
    this.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} message Why there is no game to show. */
  fail(message) {
    fill(this.heading, element("h1", {}, words.play));
    fill(this.notice, message);
  }

  /** @param {import("../boards/marks.js").Hints} hints */
  markMoves(hints) {
    return markMoves(this.#felt, (this.#hints = hints));
  }

  /** @param {[number, number][][]} squares For each board. */
  markSquares(squares) {
    all(this.#felt, ".board").forEach((board, index) => {
      const losing = new Set(squares[index]?.map(String));
      for (const square of all(board, "[data-square]")) {
        const loses = losing.has(square.dataset.square ?? "");
        square.classList.toggle("losing", loses);
        square.title = loses ? words.losingSquare : "";
      }
    });
  }

  /** For a button that is about to go: the keyboard then carries on from the boards. */
  focus() {
    this.#felt.focus({ preventScroll: true });
  }

  /** @param {string} move */
  play(move) {
    this.focus();
    this.#play(move);
  }

  /**
   * A board may be larger than the screen.
   * @param {HTMLElement} piece
   * @param {Match} match
   */
  #keepInSight(piece, { boards, moves }) {
    const frame = /** @type {HTMLElement} */ (piece.closest(".scroll"));
    const [inner, outer] = [piece, frame].map((each) => each.getBoundingClientRect());
    const room = inner.width;
    frame.scrollLeft +=
      Math.max(0, inner.right + room - outer.right) + Math.min(0, inner.left - room - outer.left);
    if (boards.length === 1 && moves.length > 0) piece.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Match} match
   * @param {number} index
   */
  #board(match, index) {
    const board = match.boards[index];
    const isSum = match.boards.length > 1;
    const name = isSum ? `${words.board(index + 1)} · ${titleOf(board.game)}` : titleOf(board.game);
    const isGoing = match.winner === null;
    const section = element(
      "section",
      { class: "board", "aria-label": name },
      isSum && [element("h2", {}, name), element("p", { class: "tip" }, board.rules)],
      isGoing && board.condition && element("p", { class: "condition" }, board.condition),
      drawBoard(match, index, this.#play),
      isGoing && tipFor(board) && element("p", { class: "tip" }, tipFor(board)),
    );
    roam(section);
    return section;
  }

  /**
   * @param {Match} match
   * @param {Players} players
   */
  #showStatus(match, players) {
    const count = match.moves.length;
    const last = match.moves.at(-1);
    this.#status.dataset.player = String(match.winner ?? count % 2);
    this.#status.classList.toggle("over", match.winner !== null);
    fill(
      this.#status,
      element("strong", {}, players.status(match)),
      last && element("span", {}, words.moved(players.name(count - 1), last.text)),
    );
  }

  /**
   * @param {Match} match
   * @param {Players} players
   */
  #showRecord(match, players) {
    fill(
      this.#moves,
      match.moves.map(({ text }, move) =>
        element("li", { "data-player": move % 2 }, words.moved(players.name(move), text)),
      ),
    );
    this.#moves.scrollTop = this.#moves.scrollHeight;
  }
}
