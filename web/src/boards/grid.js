// Dominoes. Each legal one has a dot between its squares; choosing both squares also lays it.
import { element, range } from "../dom.js";

/** @param {(number | string)[]} spot */
function lying([row, column, otherRow]) {
  return { "--row": row, "--column": column, "data-lies": row === otherRow ? "across" : "down" };
}

/** @param {import("./scene.js").Scene} scene */
export function drawGrid(scene) {
  const [height, width, ...blocked] = scene.board.outline.map(Number);
  /** @type {{square: HTMLElement, place: number[]} | null} */
  let first = null;

  /**
   * @param {HTMLElement} square
   * @param {number[]} place
   */
  function choose(square, place) {
    const other = first;
    other?.square.classList.remove("chosen");
    first = null;
    if (other?.square === square) return;
    const spots = other ? [other.place.concat(place), place.concat(other.place)] : [];
    const spot = spots.find((each) => scene.isLegal(each));
    if (spot) return scene.play(spot);
    first = { square, place };
    square.classList.add("chosen");
  }

  const squares = range(0, height * width - 1).map((cell) => {
    const place = [Math.floor(cell / width) + 1, (cell % width) + 1];
    const isFree = !blocked.includes(cell);
    /** @type {HTMLElement} */
    const square = element("span", {
      class: isFree ? "cell" : "cell blocked",
      "--row": place[0],
      "--column": place[1],
      onclick: isFree && (() => choose(square, place)),
    });
    return square;
  });
  const dominoes = scene.past.map(({ spot, player, isLatest }) =>
    element("span", {
      class: isLatest ? "domino latest" : "domino",
      "data-player": player,
      ...lying(spot),
    }),
  );
  const dots = scene.board.choices.map(({ spot }) =>
    scene.button(spot, { class: "dot", ...lying(spot) }),
  );
  return element(
    "div",
    { class: "grid", "--columns": width, "--rows": height },
    squares,
    dominoes,
    dots,
  );
}
