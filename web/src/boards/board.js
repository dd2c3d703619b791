// One file draws each kind of board. None of them knows a rule: the server lists the legal moves.
import { words } from "../words.js";
import { drawBar } from "./bar.js";
import { drawCards } from "./cards.js";
import { drawGrid } from "./grid.js";
import { drawHeaps } from "./heaps.js";
import { drawList } from "./list.js";
import { drawPieces } from "./pieces.js";
import { drawQueen } from "./queen.js";
import { drawRows } from "./rows.js";
import { Scene } from "./scene.js";

const drawers = {
  list: drawList,
  cards: drawCards,
  heaps: drawHeaps,
  stairs: drawHeaps,
  queen: drawQueen,
  rows: drawRows,
  bar: drawBar,
  grid: drawGrid,
  pieces: drawPieces,
};

/**
 * @param {import("../types.js").Match} match
 * @param {number} index
 * @param {(move: string) => void} play
 * @returns {HTMLElement}
 */
export function drawBoard(match, index, play) {
  const { kind, moreChoices } = match.boards[index];
  // Pieces can be chosen without a list of the moves.
  return drawers[moreChoices && kind !== "pieces" ? "list" : kind](new Scene(match, index, play));
}

/**
 * How to move on this board, unless that is plain to see.
 * @param {import("../types.js").Board} board
 * @returns {string | undefined}
 */
export function tipFor({ kind, severalHeaps, choices }) {
  if (choices.length === 0) return undefined;
  if (kind === "pieces" && choices.every(({ pieces }) => pieces.length === 1)) return undefined;
  return words.tips[kind === "heaps" && severalHeaps ? "several" : kind];
}
