// The general figure: discs, and lines between them.
import { element, svgElement } from "../dom.js";
import { layOut } from "./layout.js";
import { pathOf, route } from "./routing.js";
import { Selection } from "./selection.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** The latest, since a game's lines stay the same. @type {Map<string, ReturnType<typeof route>>} */
const plans = new Map();

/** @param {Scene} scene */
function planOf({ board: { drawing, choices }, past }) {
  const discs = drawing.filter(({ shape }) => shape === "disc");
  const edges = drawing.slice(discs.length);
  const lines = edges.map(({ ends }) => ends);
  const ground = discs.flatMap(({ mark }, i) => (mark === "ground" ? [i] : []));
  const given = discs.flatMap(({ place }) => (place ? [place] : []));
  const hasDots =
    edges.some(({ shape, label }) => shape === "arrow" || label) ||
    [...choices, ...past].some(({ pieces }) => pieces.length === 2);
  const key = JSON.stringify([discs.length, lines, ground, given, hasDots]);
  if (plans.size > 30) plans.clear();
  const plan =
    plans.get(key) ??
    route(given.length > 0 ? given : layOut(discs.length, lines, ground), lines, {
      gap: lines.length === 0 ? 1 : hasDots ? 1.7 : 1.3,
      hasDots,
      isGrounded: ground.length > 0,
    });
  plans.set(key, plan);
  return plan;
}

/**
 * A long name loses its middle, and takes several lines.
 * @param {string} name
 */
function fitted(name) {
  const all = [...name];
  const letters = all.length > 20 ? [...all.slice(0, 10), "…", ...all.slice(-9)] : all;
  const width = letters.reduce((sum, letter) => sum + (letter >= "\u2e80" ? 2 : 1), 0);
  const inALine = width <= 5 ? Math.max(2, width) : Math.ceil(Math.sqrt(2 * width)) + 1;
  return { text: letters.join(""), inALine };
}

/** @param {Scene} scene */
export function drawPieces(scene) {
  const pieces = scene.board.drawing;
  const { discs, routes, width, height } = planOf(scene);
  const selection = new Selection(scene);
  const lit = pieces.filter(({ mark }) => mark === "lit");
  const lines = svgElement("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });

  const shown = pieces.map(({ shape, mark, label, ends }, index) => {
    const last = scene.past.findLast((move) => move.pieces.includes(index));
    const latest = last?.isLatest ? "latest" : "";
    const { text, inALine } = fitted(label);
    const line = routes[index - discs.length];
    const [x, y] = line?.dot ?? discs[index];
    const look = { "data-player": last?.player, "--letters": inALine, "--x": x, "--y": y };
    if (shape === "disc") {
      const isToken = mark === "lit" && lit.length === 1 && routes.length > 0;
      const own = { title: text !== label && label, "data-leading": isToken };
      return selection.control(index, { ...look, ...own, class: `disc ${mark} ${latest}` }, text);
    }
    const isGone = [index, ...ends].some((i) => pieces[i].mark === "gone");
    lines.append(svgElement("path", { d: pathOf(line), class: isGone ? "faint" : "" }));
    if (shape === "arrow") {
      const transform = `translate(${line.dot}) rotate(${line.angle})`;
      lines.append(svgElement("polygon", { points: "-.14,-.12 .16,0 -.14,.12", transform }));
    }
    return selection.control(index, { ...look, class: `handle ${latest}` }, isGone ? "" : text);
  });

  const hasGround = pieces.some(({ mark }) => mark === "ground");
  const isRow = routes.length === 0 && pieces.every(({ place }) => place?.[1] === 1);
  const figure = element(
    "div",
    {
      class: `pieces ${hasGround ? "grounded" : isRow ? "in-a-row" : ""}`,
      "--columns": isRow ? Math.min(width, 12) : width,
      "--rows": height,
      "--longest": Math.max(...pieces.map(({ label }) => fitted(label).inALine)),
    },
    lines,
    shown,
  );
  return element(
    "div",
    { class: "figure" },
    element("div", { class: "scroll" }, figure),
    selection.confirm,
  );
}
