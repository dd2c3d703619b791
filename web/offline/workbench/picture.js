// The picture of the positions in the ranges, which follows all that is typed.
import { ChartFigure } from "../../src/charts/figure.js";
import { positionAt } from "../../src/charts/painting.js";
import { element, labelled, menu, textField } from "../../src/dom.js";
import { msg, words } from "../../src/words.js";
import {
  familyNames,
  familyOf,
  hasNoFamily,
  suggestedPosition,
  suggestedRanges,
} from "./family.js";
import { action, caveat, folded, hint, paragraph, step } from "./parts.js";

const mostListed = 12;
const pauseInMs = 500;

export class Picture {
  #bench;
  #result;
  #figure;
  #waiting = 0;

  /** @param {import("./parts.js").Bench} bench */
  constructor(bench) {
    const { draft } = (this.#bench = bench);
    this.#result = bench.result(familyNames);
    this.#figure = new ChartFigure(bench.play);
    const [position, ranges] = [
      draft.bind("position", textField({})),
      draft.bind("ranges", textField({})),
    ];
    const show = draft.bind(
      "show",
      menu([
        ["outcome", words.whoWins],
        ["value", words.values],
      ]),
    );
    const play = draft.bind(
      "misere",
      menu([
        ["", words.normal],
        ["1", words.misere],
      ]),
    );
    const where = draft.bind("where", textField({ placeholder: "a <= b" }));
    const condition = folded(
      msg("Leave some positions out"),
      labelled(msg("Keep a position only if"), where),
    );
    this.root = step(
      "picture",
      msg("See the picture"),
      hint(
        msg(
          "Your rules go by the name rules.lua. Each letter after that runs through its range. An empty field follows the rules.",
        ),
      ),
      element(
        "div",
        { class: "fields" },
        labelled(msg("Positions"), position),
        labelled(msg("Ranges"), ranges),
        labelled(words.lastMove, play),
        labelled(words.show, show),
      ),
      condition,
      this.#result.root,
    );
    draft.watch(familyNames, (isTyped) => {
      position.placeholder = suggestedPosition(draft.fields);
      ranges.placeholder = suggestedRanges(draft.fields);
      show.disabled = familyOf(draft.fields).misere; // that play has no Grundy values
      show.value = familyOf(draft.fields).value ? "value" : "outcome";
      condition.open ||= draft.fields.where !== "";
      bench.suggest("");
      clearTimeout(this.#waiting);
      const draw = () => this.#result.run((work) => this.#draw(work), { isAskedFor: false });
      this.#waiting = setTimeout(draw, isTyped ? pauseInMs : 0);
    });
  }

  close() {
    clearTimeout(this.#waiting);
    this.#figure.close();
  }

  /** @param {import("./result.js").Work} work */
  async #draw({ ask, show }) {
    const { fields } = this.#bench.draft;
    if (hasNoFamily(fields))
      return show(
        paragraph(msg("Rules on strings have no picture. Solve or play a position below.")),
      );
    const family = familyOf(fields);
    const chart = await ask("chart", family);
    if (chart.axes.length === 0) return this.#list({ ask, show }, family);

    /** @param {(cell: string) => boolean} isWanted */
    const cellsWhere = (isWanted) =>
      chart.cells.flatMap((cell, index) => (cell !== null && isWanted(cell) ? [index] : []));
    const isLoss = (/** @type {string} */ cell) => cell === "lose" || cell === "0";
    const losses = cellsWhere(isLoss).slice(0, mostListed + 1);
    const wins = cellsWhere((cell) => !isLoss(cell) && !["draw", "unknown"].includes(cell));
    const isModest = (/** @type {number} */ index) =>
      index % chart.axes[0].count <= 22 && index / chart.axes[0].count < 15;
    const example = wins.findLast(isModest) ?? wins[0] ?? losses.at(-1);
    this.#bench.suggest(example === undefined ? "" : positionAt(chart, example));
    show(
      this.#figure.root,
      chart.axes.map(
        ({ name, count, isCut }) =>
          isCut && hint(msg("The picture has room for the first {} values of {}.", count, name)),
      ),
      caveat(chart.stopped && words.cutShort(chart.stopped)),
      caveat(chart.assumed),
      this.#losses(
        losses.map((index) => positionAt(chart, index)),
        !chart.stopped,
      ),
    );
    this.#figure.show(chart);
  }

  /**
   * @param {import("./result.js").Work} work
   * @param {object} family
   */
  async #list({ ask, show }, family) {
    const wanted = { ...family, value: false, only: "lose", rows: mostListed + 1 };
    const { rows, stopped, assumed } = await ask("table", wanted);
    const losses = rows.filter(({ outcome }) => outcome === "lose").map(({ position }) => position);
    const first = await ask("table", { ...family, value: false, rows: 600 });
    this.#bench.suggest(first.rows.findLast(({ outcome }) => outcome === "win")?.position ?? "");
    show(
      hint(
        msg(
          "A picture has room for two variables. To see one, give each other a single value, as in c=3.",
        ),
      ),
      caveat(stopped && words.cutShort(stopped)),
      caveat(assumed),
      this.#losses(losses, !stopped),
    );
  }

  /**
   * @param {string[]} positions
   * @param {boolean} isWhole Whether the work got through.
   */
  #losses(positions, isWhole) {
    if (positions.length === 0)
      return isWhole && paragraph(msg("The player to move loses none of these."));
    const buttons = positions
      .slice(0, mostListed)
      .map((position) =>
        action(position.replace(/^(misere )?rules\.lua /, ""), () => this.#bench.solve(position)),
      );
    return element(
      "p",
      { class: "chips losses" },
      element("span", {}, msg("The player to move loses at")),
      buttons,
      positions.length > mostListed && "…",
    );
  }
}
