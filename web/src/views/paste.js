// A game on a graph whose file is pasted in.
import { gameLink } from "../address.js";
import { element, fill, form, labelled, menu } from "../dom.js";
import { recall, remember } from "../memory.js";
import { ask, attempt } from "../server.js";
import { titleOf, words } from "../words.js";

const games = ["geography", "node-kayles", "arc-kayles", "hackenbush", "graph"];
const formats = ["edges", "contest", "dimacs", "mtx", "graph6", "matrix", "grid"];

/** @param {() => AbortSignal} signal */
export function pasteForm(signal) {
  const text = element("textarea", {
    rows: 4,
    required: true,
    spellcheck: "false",
    placeholder: "a b\nb c\nc a",
  });
  const game = menu(games.map((name) => [name, titleOf(name)]));
  const format = menu([
    ["", words.anyFormat],
    ...formats.map((name) => /** @type {[string, string]} */ ([name, name])),
  ]);
  const keys = element("input", { spellcheck: "false", placeholder: "header=yes", size: 12 });
  const problem = element("p", { class: "problem", role: "alert" });

  const controls = Object.entries({ text, game, format, keys });
  const typed = () => Object.fromEntries(controls.map(([name, { value }]) => [name, value]));
  const kept = new URLSearchParams(recall("lastmove-graph") ?? "");
  for (const [name, control] of controls) {
    control.value = kept.get(name) ?? control.value;
    control.addEventListener("input", () => {
      remember("lastmove-graph", String(new URLSearchParams(typed())));
      fill(problem);
    });
  }

  async function read() {
    location.hash = gameLink(await ask("graph", typed(), signal()));
  }

  return form(
    "paste",
    () =>
      attempt(read, (message, line) => fill(problem, line ? words.atLine(line, message) : message)),
    labelled(words.pasteGraph, text),
    element(
      "div",
      { class: "inline" },
      labelled(words.game, game),
      labelled(words.format, format),
      labelled(words.formatKeys, keys),
      element("button", {}, words.drawGraph),
    ),
    problem,
  );
}
