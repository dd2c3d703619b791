// Two heaps as a queen's distances from the bottom left corner.
import { element, range } from "../dom.js";
import { words } from "../words.js";
import { groups } from "./scene.js";

/** @param {import("./scene.js").Scene} scene */
export function drawQueen(scene) {
  const [width, height] = scene.board.outline.map(Number);
  const queen = scene.board.pieces.map(Number);
  const origin = [...queen];
  for (const [take, heap] of groups(scene.latest?.spot ?? [], 2)) origin[+heap - 1] += +take;

  /**
   * @param {number} x
   * @param {number} y
   */
  function square(x, y) {
    const takes = [queen[0] - x, queen[1] - y];
    const spot = takes.flatMap((take, index) => (take === 0 ? [] : [take, index + 1]));
    const isOrigin = spot.length > 0 && x === origin[0] && y === origin[1];
    const shade = (x + y) % 2 === 0 ? "dark" : "light";
    return element(
      "div",
      { class: `square ${shade}`, "data-square": [x, y], "data-leading": spot.length === 0 },
      x + y === 0 && element("img", { src: "pictures/goal.svg", alt: "" }),
      spot.length === 0 && element("img", { src: "pictures/queen.svg", alt: words.queenAt(x, y) }),
      isOrigin && element("span", { class: "trace", "data-player": scene.latest?.player }),
      scene.isLegal(spot) && scene.button(spot, {}),
    );
  }

  /** @param {number | null} number */
  const axis = (number) => element("span", { class: "axis", "aria-hidden": "true" }, number);
  const columns = range(0, width);
  const board = element(
    "div",
    { class: "chessboard", "--columns": width + 2, "--rows": height + 2 },
    range(0, height)
      .reverse()
      .flatMap((y) => [axis(y), ...columns.map((x) => square(x, y))]),
    axis(null),
    columns.map(axis),
  );
  return element("div", { class: "scroll" }, board);
}
