// Stones that stay in their places, with a link under each two that may be taken together.
import { element, range } from "../dom.js";
import { groups } from "./scene.js";

/** @param {import("./scene.js").Scene} scene */
export function drawRows(scene) {
  /** @param {string[]} ends */
  const rowsOf = (ends) => groups(ends.map(Number), 2).map(([first, last]) => range(first, last));
  const standing = new Set(rowsOf(scene.board.pieces).flat());

  /** @param {number} stone */
  function place(stone) {
    if (standing.has(stone)) {
      const pair = [stone, stone + 1];
      return element(
        "div",
        { class: "place" },
        scene.button([stone], { class: "stone" }, stone),
        scene.isLegal(pair) && scene.button(pair, { class: "link" }),
      );
    }
    const taken = scene.past.find((move) => move.spot.includes(String(stone)));
    const state = taken?.isLatest ? "stone gone latest" : "stone gone";
    const gap = element("span", { class: state, "data-player": taken?.player });
    return element("div", { class: "place" }, gap);
  }

  const rows = rowsOf(scene.board.outline);
  return element(
    "div",
    { class: "rows", "--columns": Math.max(1, ...rows.map((row) => row.length)) },
    rows.map((row) => element("div", { class: "row" }, row.map(place))),
  );
}
