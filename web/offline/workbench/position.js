// One position, to solve or to play.
import { element, form, labelled, textField } from "../../src/dom.js";
import { msg, words } from "../../src/words.js";
import { familyOf } from "./family.js";
import { action, caveat, hint, paragraph, step } from "./parts.js";

export class OnePosition {
  #bench;
  #result;
  #field;

  /** @param {import("./parts.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#result = bench.result(["rules", "misere", "show", "start"]);
    this.#field = bench.draft.bind("start", textField({}));
    this.root = step(
      "position",
      msg("Solve or play a position"),
      form(
        "fields",
        () => this.solve(),
        labelled(words.position, this.#field),
        element(
          "div",
          { class: "actions" },
          element("button", {}, msg("Solve")),
          action(words.play, () => this.#withPosition((position) => bench.play(position))),
        ),
      ),
      hint(
        msg(
          "Type its numbers, such as 20 or 10^18+5. Any parameters come first, as in rules.lua:3 20.",
        ),
      ),
      this.#result.root,
    );
  }

  /** @param {string} example What an empty field stands for. */
  suggest(example) {
    this.#field.placeholder = example;
  }

  /** @param {string} [given] It is shown in the result, and leaves what is typed as it is. */
  solve(given) {
    if (given) this.#solve(given);
    else this.#withPosition((position) => this.#solve(position));
  }

  /** @param {(position: string) => void} use */
  #withPosition(use) {
    const typed = this.#field.value.trim() || this.#field.placeholder;
    const game = /\S*rules\.lua\S*/.exec(this.#field.placeholder)?.[0] ?? "rules.lua";
    if (typed) use(typed.includes("rules.lua") ? typed : `${game} ${typed}`);
    else this.#result.run(async ({ show }) => show(caveat(msg("Type a position first."))));
  }

  /** @param {string} position */
  #solve(position) {
    const { rules, misere, value } = familyOf(this.#bench.draft.fields);
    this.#result.run(async ({ ask, show }) => {
      const answer = await ask("solve", { rules, misere, value, position, moves: 5 });
      const isAssumed = answer.method === "assumed";
      show(
        element("p", {}, element("code", {}, answer.position)),
        paragraph(
          element("strong", {}, words.outcomes[answer.outcome]),
          answer.value !== null && ` ${msg("Its Grundy value is {}.", answer.value)}`,
        ),
        isAssumed
          ? caveat(answer.reason)
          : answer.outcome !== "unknown" && paragraph(answer.reason),
        caveat(answer.stopped && words.cutShort(answer.stopped)),
        answer.moves.length > 0 && [
          paragraph(msg("Winning moves:")),
          element(
            "ul",
            {},
            answer.moves.map(({ text }) => element("li", {}, text)),
            answer.more_moves && element("li", {}, "…"),
          ),
        ],
      );
    });
  }
}
