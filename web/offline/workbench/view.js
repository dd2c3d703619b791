// One path: type the rules, see the picture, get the answer, and take it away.
import { gameLink } from "../../src/address.js";
import { element } from "../../src/dom.js";
import { unfinishedGame } from "../../src/views/play.js";
import { View } from "../../src/views/view.js";
import { msg, words } from "../../src/words.js";
import { Answer } from "./answer.js";
import { downloadsStep } from "./downloads.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { familyOf } from "./family.js";
import { Games } from "./games.js";
import { guide } from "./guide.js";
import { action, download, hint, step, textFile } from "./parts.js";
import { Picture } from "./picture.js";
import { OnePosition } from "./position.js";
import { Result } from "./result.js";

export class WorkbenchView extends View {
  #draft = new Draft();
  #editor = new Editor(msg("The rules, in Lua"), (rules) => this.#draft.change({ rules }));
  #fault = element("p", { class: "problem fault" });
  /** @type {Result[]} */
  #results = [];

  /** @type {import("./parts.js").Bench} */
  #bench = {
    draft: this.#draft,
    example: "",
    result: (names) => {
      const result = new Result(this.#draft, names, (line, message) => this.#mark(line, message));
      this.#results.push(result);
      return result;
    },
    suggest: (position) => this.#position.suggest((this.#bench.example = position)),
    play: (position) => {
      const { rules, misere } = familyOf(this.#draft.fields);
      location.hash = gameLink({ position, rules, misere });
    },
    solve: (position) => this.#position.solve(position),
    addToRules: (line) => this.#editor.append(line),
  };

  #games = new Games(this.#draft);
  #picture = new Picture(this.#bench);
  #position = new OnePosition(this.#bench);

  root = element(
    "div",
    { class: "workbench" },
    element(
      "div",
      { class: "heading" },
      element("h1", {}, msg("Workbench")),
      element(
        "p",
        { class: "lead" },
        msg("Write the moves of a game, and find out who wins it at every size."),
      ),
      unfinishedGame &&
        element("a", { href: unfinishedGame }, msg("Back to the game that you were playing")),
    ),
    this.#games.root,
    step(
      "rules",
      msg("Type the rules"),
      hint(
        msg(
          "The function moves gets a position, and calls move with each position that one move can leave.",
        ),
      ),
      this.#editor.root,
      this.#fault,
      guide(),
      action(msg("Download the rules"), () =>
        download("rules.lua", textFile(this.#draft.fields.rules)),
      ),
    ),
    element(
      "div",
      { class: "stage path" },
      this.#picture.root,
      new Answer(this.#bench).root,
      this.#position.root,
      downloadsStep(this.#bench),
    ),
  );

  constructor() {
    super();
    this.#draft.watch(["rules"], (isTyped) => {
      if (!isTyped) this.#editor.open(this.#draft.fields.rules);
      // The editor takes no change while it reports one.
      queueMicrotask(() => this.#mark(null));
    });
  }

  /** @param {URLSearchParams} address */
  show(address) {
    this.#games.show(address);
  }

  close() {
    super.close();
    for (const result of this.#results) result.clear();
    for (const part of [this.#games, this.#picture, this.#editor]) part.close();
  }

  /**
   * @param {number | null} line
   * @param {string} message
   */
  #mark(line, message = "") {
    this.#editor.mark(line, message);
    this.#fault.textContent = line ? words.atLine(line, message) : "";
  }
}
