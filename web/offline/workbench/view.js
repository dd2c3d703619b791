// From typed rules to their table, a formula, a program and a game.
import { gameLink, link } from "../src/address.js";
import { ChartFigure } from "../src/charts/figure.js";
import { element, fill, form, labelled, menu, textField } from "../src/dom.js";
import { recall, remember } from "../src/memory.js";
import { ask, attempt } from "../src/server.js";
import { View } from "../src/views/view.js";
import { words } from "../src/words.js";
import { Editor } from "./editor.js";
import { examples } from "./examples.js";

/** @type {Record<string, string>} */
const usual = { show: "outcome", layout: "lines", print: "{outcome}", win: "win", lose: "lose" };

const mostRows = 500;

export class WorkbenchView extends View {
  #saving = 0;
  #editor = new Editor(words.rulesInLua, () => this.#saveSoon());
  /** What the address holds. */
  #fields = {
    rules: this.#editor,
    position: textField({ required: true }),
    ranges: textField({ required: true }),
    show: menu(
      [
        ["outcome", words.whoWins],
        ["value", words.values],
      ],
      () => this.#tabulate(),
    ),
    formula: textField({ placeholder: "n % 4 == 0" }),
    read: textField({}),
    layout: menu(Object.entries(words.layouts), () => {}),
    print: textField({}),
    win: textField({}),
    lose: textField({}),
  };
  #start = textField({ required: true });
  #problem = element("p", { class: "problem", role: "alert" });
  #report = element("section", { class: "panel report", "aria-live": "polite" });
  #figure = new ChartFigure((position) => this.#play(position));
  #table = element("section", { class: "panel members", tabindex: 0, "aria-label": words.table });
  root = element(
    "div",
    { class: "workbench", oninput: () => this.#saveSoon() },
    element(
      "div",
      { class: "heading" },
      element("h1", {}, words.workbench),
      element("p", { class: "lead" }, words.workbenchIntroduction),
    ),
    this.#controls(),
    element("div", { class: "stage" }, this.#problem, this.#report, this.#figure.root, this.#table),
  );

  /** @param {URLSearchParams} given */
  show(given) {
    const address =
      given.size > 0 ? given : new URLSearchParams(recall("workbench") ?? examples["half.lua"]);
    for (const [name, field] of Object.entries(this.#fields))
      field.value = address.get(name) ?? usual[name] ?? "";
    this.#start.value = "";
    this.#tabulate();
  }

  close() {
    super.close();
    if (this.#saving) remember("workbench", String(new URLSearchParams(this.#typed)));
    clearTimeout(this.#saving);
    this.#figure.close();
    this.#editor.close();
  }

  #controls() {
    const { position, ranges, show, formula, read, layout, print, win, lose } = this.#fields;
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const action = (label, onclick) => element("button", { type: "button", onclick }, label);
    const links = Object.entries(examples).map(([name, example]) =>
      element("a", { href: link("rules", example) }, name),
    );
    return element(
      "div",
      { class: "stage" },
      element("p", { class: "chips" }, links),
      this.#editor.root,
      form(
        "inline",
        () => this.#tabulate(),
        labelled(words.position, position),
        labelled(words.ranges, ranges),
        labelled(words.show, show),
        element("button", { class: "primary" }, words.table),
      ),
      form(
        "inline",
        () => this.#check(),
        labelled(words.formula, formula),
        element("button", {}, words.check),
        action(words.guess, () => this.#guess()),
      ),
      form(
        "inline",
        () => this.#export(),
        labelled(words.input, read),
        labelled(words.cases, layout),
        labelled(words.output, print),
        labelled(words.wordForWin, win),
        labelled(words.wordForLoss, lose),
        element("button", {}, words.download),
      ),
      form(
        "inline",
        () => this.#play(this.#start.value),
        labelled(words.startFrom, this.#start),
        element("button", {}, words.play),
      ),
    );
  }

  get #typed() {
    return Object.fromEntries(
      Object.entries(this.#fields).map(([name, { value }]) => [name, value]),
    );
  }

  // Browsers allow only so many changes of the address a minute.
  #saveSoon() {
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.#save(), 300);
  }

  #save() {
    clearTimeout(this.#saving);
    this.#saving = 0;
    history.replaceState(null, "", link("rules", this.#typed));
    remember("workbench", String(new URLSearchParams(this.#typed)));
  }

  /** @param {(family: Record<string, string | boolean>) => Promise<unknown>} work */
  #run(work) {
    this.#save();
    this.startAfresh();
    this.#editor.mark(null);
    fill(this.#problem);
    fill(this.#report);
    const { rules, position, ranges, show } = this.#typed;
    attempt(
      () => work({ rules, position, ranges, value: show === "value" }),
      (message, line) => {
        this.#editor.mark(line, message);
        fill(this.#problem, line ? words.atLine(line, message) : message);
        this.#problem.scrollIntoView({ block: "nearest" });
      },
    );
  }

  /** @param {string} text */
  #say(text) {
    fill(this.#report, element("pre", {}, text));
    this.#report.scrollIntoView({ block: "nearest" });
  }

  #tabulate() {
    this.#run(async (family) => {
      this.#figure.root.hidden = true;
      fill(this.#table);
      const { rows, stopped } = await ask("table", { ...family, rows: mostRows + 1 }, this.signal);
      const more = rows.splice(mostRows).length > 0;
      const { rules, position, ranges } = this.#typed;
      const lines = rows.map((row) =>
        element(
          "tr",
          { class: row.outcome },
          element(
            "td",
            {},
            element("a", { href: gameLink({ position: row.position, rules }) }, row.position),
          ),
          element("td", {}, words.levels[row.outcome] ?? words.notReached),
          row.value !== null && element("td", {}, words.value(row.value)),
        ),
      );
      fill(
        this.#table,
        element("table", {}, lines),
        more && element("p", {}, words.firstRows(rows.length)),
      );
      fill(this.#problem, stopped && words.cutShort(stopped));
      this.#start.value ||=
        rows.slice(0, 30).findLast((row) => row.outcome === "win")?.position ?? "";

      // A picture takes one or two plain letters, from 0 up.
      const plain = ranges
        .trim()
        .split(/\s+/)
        .map((range) => /^[a-z]=[01]\.\.(\d+)$/.exec(range));
      if (stopped || plain.length > 2 || plain.includes(null) || position.includes("(")) return;
      const largest = Math.max(...plain.map((range) => Number(range?.[1])));
      const to = Math.min(largest, plain.length === 2 ? 200 : 20000);
      this.#figure.show(await ask("chart", { ...family, to }, this.signal), position);
    });
  }

  #guess() {
    this.#run(async (family) => {
      const { text, patterns } = await ask("guess", family, this.signal);
      const formula = patterns[0]?.loses_if ?? patterns[0]?.value_is;
      this.#fields.formula.value = formula ?? this.#fields.formula.value;
      this.#save();
      this.#say(text);
    });
  }

  get #claim() {
    return { [this.#typed.show === "value" ? "value_is" : "loses_if"]: this.#typed.formula };
  }

  #check() {
    this.#run(async (family) =>
      this.#say((await ask("check", { ...family, ...this.#claim }, this.signal)).text),
    );
  }

  #export() {
    this.#run(async (family) => {
      const { formula, read, layout, print, win, lose } = this.#typed;
      const problem = { ...family, read, layout, print, verdicts: [win, lose] };
      const { source, text } = await ask(
        "export",
        { ...problem, ...(formula && this.#claim) },
        this.signal,
      );
      this.#say(text);
      if (source === undefined) return;
      const href = URL.createObjectURL(new Blob([source], { type: "text/plain" }));
      const download = element("a", { href, download: "solution.cpp" }, "solution.cpp");
      this.#report.prepend(download);
      download.click();
    });
  }

  /** @param {string} position */
  #play(position) {
    this.#save();
    location.hash = gameLink({ position, rules: this.#typed.rules });
  }
}
