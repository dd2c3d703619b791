// The marks of the hints. A piece's mark tells of the move that it makes alone. A piece that only
// begins a winning move has a mark of its own, since to stop there may lose.
import { all } from "../dom.js";
import { words } from "../words.js";
import { groups } from "./scene.js";

/** @typedef {import("../types.js").Choice} Choice */
/** @typedef {import("../types.js").Outcome | "part"} Sign */
/** @typedef {{results: Record<string, Sign>, winning: Choice[]}} Hints */

/**
 * The buttons that make up a move. None unless all of them are on show.
 * @param {Choice} move
 * @param {HTMLElement} felt
 */
function partsOf({ board, spot, pieces }, felt) {
  const names = pieces.length > 0 ? pieces : groups(spot, 2).map((part) => part.join(" "));
  const buttons = all(felt.children[board], "[data-part]");
  const parts = buttons.filter(({ dataset }) => names.map(String).includes(dataset.part ?? ""));
  return parts.length === names.length ? parts : [];
}

/**
 * @param {HTMLElement} felt
 * @param {Hints} hints
 * @returns {Set<Sign>} The signs that are used.
 */
export function markMoves(felt, { results, winning }) {
  const known = { ...results, ...Object.fromEntries(winning.map(({ name }) => [name, "win"])) };
  const hasPlainWin = all(felt, "[data-move]").some(
    (one) => known[one.dataset.move ?? ""] === "win",
  );
  const parts = hasPlainWin
    ? []
    : winning.map((move) => partsOf(move, felt)).find((some) => some.length > 0);
  const used = new Set();
  for (const button of all(felt, "[data-text]")) {
    const { move, chosen, text } = button.dataset;
    const sign = /** @type {Sign | undefined} */ (
      parts?.includes(button) ? "part" : known[move ?? chosen ?? ""]
    );
    button.setAttribute("aria-label", sign ? `${text}: ${words.results[sign]}` : `${text}`);
    if (sign) used.add((button.dataset.result = sign));
    else delete button.dataset.result;
  }
  return used;
}
