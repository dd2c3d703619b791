// A board is one stop for Tab, and the arrow keys go from move to move within it.
import { all } from "../dom.js";

/** @param {Element} piece */
function centre(piece) {
  const { x, y, width, height } = piece.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {HTMLElement[]} moves
 * @param {{x: number, y: number}} from
 * @param {number} direction 1 for below, -1 for above, and 0 for anywhere.
 */
function nearest(moves, from, direction) {
  const ranked = moves
    .map((move) => ({ move, across: centre(move).x - from.x, down: centre(move).y - from.y }))
    .filter(({ down }) => direction === 0 || down * direction > 6)
    .sort((a, b) => Math.hypot(2 * a.across, a.down) - Math.hypot(2 * b.across, b.down));
  return ranked.at(0)?.move;
}

/** @param {HTMLElement} board */
export function roam(board) {
  const moves = all(board, "[data-move], [data-part]");
  if (moves.length === 0) return;
  moves[0].tabIndex = 0;
  moves.forEach((move, index) => {
    /** @type {Record<string, () => HTMLElement | undefined>} */
    const targets = {
      ArrowLeft: () => moves[index - 1],
      ArrowRight: () => moves[index + 1],
      ArrowUp: () => nearest(moves, centre(move), -1),
      ArrowDown: () => nearest(moves, centre(move), 1),
      Home: () => moves[0],
      End: () => moves.at(-1),
    };
    move.addEventListener("keydown", (event) => {
      if (!(event.key in targets) || event.altKey || event.metaKey) return;
      event.preventDefault();
      targets[event.key]()?.focus();
    });
    move.addEventListener("focus", () => {
      for (const other of moves) other.tabIndex = other === move ? 0 : -1;
    });
  });
}

/**
 * Redraws the boards. If the focus was among them, it goes to what is now nearest.
 * @param {HTMLElement} boards
 * @param {() => void} redraw
 */
export function keepingFocus(boards, redraw) {
  const focused = document.activeElement;
  const place = focused && boards.contains(focused) && centre(focused);
  redraw();
  if (!place) return;
  const target = nearest(all(boards, "[data-move], [data-part], input"), place, 0) ?? boards;
  target.focus({ preventScroll: true });
}
