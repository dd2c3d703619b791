// What a judge gives and wants: menus for the usual forms, the limits, and a sample to try.
import { element, fill, labelled, menu, textField } from "../../src/dom.js";
import { Refusal } from "../../src/server.js";
import { msg, words } from "../../src/words.js";
import { familyNames, familyOf } from "./family.js";
import { answers, inputFormats, layouts, openingOf, openings } from "./formats.js";
import { action, caveat, folded, hint, paragraph, textArea, verdict } from "./parts.js";
import { casesOf, typedLimits, usualLength, usualLimits } from "./problem.js";
import { findFits, outputOf, trySample } from "./sample.js";
import { seemSwapped } from "./verdict-words.js";

/** @typedef {import("./draft.js").Name} Name */
/** @typedef {import("./sample.js").Fit} Fit */

/** @type {Name[]} */
export const formatNames = [
  ...familyNames,
  "read",
  "layout",
  "print",
  "win",
  "lose",
  "none",
  "sample",
  "expected",
];

/**
 * A menu of usual values, which has one more entry while the value is none of them.
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options
 * @param {string} value
 */
function offer(select, options, value) {
  const isUsual = options.some(([each]) => each === value);
  const all = isUsual ? options : [...options, [value, msg("Your own template")]];
  fill(
    select,
    all.map(([each, label]) => element("option", { value: each }, label)),
  );
  select.value = value;
}

/**
 * No sample can show that these are the right way round, so the user must see them.
 * @param {import("./draft.js").Fields} fields
 */
export function wordsToCheck({ print, win, lose }) {
  if (!print.includes("{outcome}")) return [];
  return [
    paragraph(
      msg(
        "If the player to move wins, the answer is “{}”, and if not, “{}”.",
        win || "win",
        lose || "lose",
      ),
    ),
    caveat(
      seemSwapped(win, lose) &&
        msg(
          "Those words are usually the other way round. Check the rules, and whether the last move wins.",
        ),
    ),
  ];
}

export class JudgeForm {
  #draft;
  #tried;
  #input = menu([], () => this.#draft.change({ read: this.#input.value }));
  #answer = menu([], () => this.#draft.change({ print: this.#opening.value + this.#answer.value }));
  #opening = menu(
    openings.map((start) => [
      start,
      start.replace("{case}", "1") || msg("before an answer|Nothing"),
    ]),
    () => this.#draft.change({ print: this.#opening.value + this.#answer.value }),
  );
  #limits = element("div", { class: "limits" });
  #limited = "";

  /** @param {import("./parts.js").Bench} bench */
  constructor({ draft, result }) {
    this.#draft = draft;
    this.#tried = result(formatNames);
    /** @type {(name: Name, label: string, placeholder?: string) => HTMLElement} */
    const field = (name, label, placeholder) =>
      labelled(label, draft.bind(name, textField({ placeholder })));
    const verdicts = [
      field("win", msg("Word for a win"), "win"),
      field("lose", msg("Word for a loss"), "lose"),
    ];
    const none = field("none", msg("For a loss, print"), msg("the same, or -1 for a move"));
    const length = field("length", msg("A list has at most"), usualLength);
    const cases = draft.bind("cases", textField({}));
    const read = draft.bind("read", textField({}));
    const templates = folded(
      msg("Another form of input or output"),
      hint(
        msg(
          "A template is text with fields in braces. {n} is a number, {#n} the length of a list n, {_} a number to skip, and \\n a new line. The output has {case}, {outcome}, {value}, {take}, {heap}, {to} and {count}.",
        ),
      ),
      labelled(msg("Template for the input of a case"), read),
      field("print", msg("Template for the output of a case")),
    );
    this.root = element(
      "div",
      { class: "stage" },
      element("h3", {}, msg("The judge’s sample")),
      hint(msg("Paste it, and its form is found for you. Or choose the form below.")),
      element(
        "div",
        { class: "fields" },
        labelled(msg("Sample input"), draft.bind("sample", textArea({ rows: 4 }))),
        labelled(msg("Sample output"), draft.bind("expected", textArea({ rows: 4 }))),
      ),
      action(msg("Try the sample"), () => this.#try()),
      this.#tried.root,
      element("h3", {}, msg("Input and output")),
      labelled(msg("One case is"), this.#input),
      element(
        "div",
        { class: "fields" },
        labelled(msg("The cases"), draft.bind("layout", menu(layouts()))),
        labelled(msg("The answer is"), this.#answer),
        labelled(msg("Before each answer"), this.#opening),
      ),
      element("div", { class: "fields" }, verdicts, none),
      templates,
      element("h3", {}, msg("Limits")),
      this.#limits,
      element("div", { class: "fields" }, length, labelled(msg("Most cases in one input"), cases)),
    );
    draft.watch(formatNames, (isTyped) => {
      const { fields } = draft;
      const problem = casesOf(fields);
      const opening = openingOf(fields.print);
      offer(this.#input, inputFormats(fields), problem.read);
      offer(this.#answer, answers(), fields.print.slice(opening.length));
      this.#opening.value = opening;
      read.placeholder = problem.read;
      cases.placeholder = fields.layout === "lines" ? "" : "10";
      for (const each of verdicts) each.hidden = !fields.print.includes("{outcome}");
      none.hidden = !verdicts[0].hidden;
      length.hidden = problem.lists.length === 0;
      templates.open ||= !inputFormats(fields).some(([usual]) => usual === problem.read);
      if (!isTyped || this.#limited !== problem.variables + fields.ranges)
        this.#askForLimits(problem.variables);
    });
  }

  /** @param {string[]} variables */
  #askForLimits(variables) {
    const draft = this.#draft;
    this.#limited = variables + draft.fields.ranges;
    const rows = variables.map((name) => {
      const oninput = () => {
        const limits = new URLSearchParams(draft.fields.limits);
        limits.set(name, ends.map(({ value }) => value).join(".."));
        draft.change({ limits: String(limits) });
      };
      /** @type {HTMLInputElement[]} */
      const ends = [msg("Least {}", name), msg("Largest {}", name)].map((label, i) =>
        textField({
          "aria-label": label,
          value: typedLimits(draft.fields, name)[i],
          placeholder: usualLimits(draft.fields, name)[i],
          oninput,
        }),
      );
      return [ends[0], element("code", {}, `≤ ${name} ≤`), ends[1]];
    });
    fill(this.#limits, ...rows);
  }

  #try() {
    this.#tried.run(async ({ ask, show }) => {
      const { fields } = this.#draft;
      if (fields.sample.trim() === "") throw new Refusal(msg("Paste the sample input first."));
      const { fits, near } = await findFits(fields, ask);
      const chosen = fits.find(
        ({ change }) =>
          change.read === fields.read && change.layout === fields.layout && !change.print,
      );
      if (chosen || fits.length === 1) return this.#use(chosen ?? fits[0]);
      if (fits.length > 1)
        return show(
          paragraph(msg("The sample fits several forms. Which one does the problem have?")),
          this.#choices(fits),
        );

      const misere = familyOf(fields).misere ? "" : "1";
      const reversed = near.length > 0 ? (await findFits({ ...fields, misere }, ask)).fits : [];
      if (reversed.length > 0) {
        return show(
          caveat(
            misere
              ? msg("The sample fits only if the last move loses. To play so, choose its form:")
              : msg("The sample fits only if the last move wins. To play so, choose its form:"),
          ),
          this.#choices(reversed.map((fit) => ({ ...fit, change: { ...fit.change, misere } }))),
        );
      }
      const advice = msg("No usual form fits the sample.");
      if (near.length > 0) {
        const outcomes = near[0].cases.map(({ outcome }) => words.levels[outcome]).join(", ");
        throw new Refusal(
          words.sentences(
            advice,
            msg(
              "If it is read as “{}”, the rules give: {}. Check them against the output. An output that lists all winning moves cannot be made here.",
              this.#describe(near[0]),
              outcomes,
            ),
          ),
        );
      }
      await trySample(fields, ask).catch((error) => {
        if (!(error instanceof Refusal) || error.line) throw error;
        throw new Refusal(
          words.sentences(advice, msg("With the form that is chosen below: {}", error.message)),
        );
      });
    });
  }

  /** @param {Fit[]} fits */
  #choices(fits) {
    return element(
      "div",
      { class: "choices-of-form" },
      fits.map((fit) => action(this.#describe(fit), () => this.#use(fit))),
    );
  }

  /** @param {Fit} fit */
  #describe({ change }) {
    const { read, layout, print } = { ...this.#draft.fields, ...change };
    const labels = new Map([...inputFormats(this.#draft.fields), ...layouts(), ...answers()]);
    return [read, layout, /\{\w+\}$/.exec(print)?.[0] ?? print]
      .map((key) => labels.get(key) ?? key)
      .join(" · ");
  }

  /** @param {Fit} fit */
  #use(fit) {
    this.#draft.change(fit.change);
    const { expected } = this.#draft.fields;
    const isChecked = expected.trim() !== "";
    this.#tried.run(async ({ show }) =>
      show(
        isChecked
          ? verdict("proved", msg("The sample fits"))
          : verdict("open", msg("The sample input is read")),
        paragraph(this.#describe(fit)),
        wordsToCheck(this.#draft.fields),
        caveat(
          fit.lacksAWord &&
            msg("The sample shows only one of those two words, so check the other."),
        ),
        caveat(
          fit.cases.some(({ method }) => method === "assumed") &&
            msg("These answers assume the formula that the rules declare."),
        ),
        !isChecked && element("pre", { class: "formula", tabindex: 0 }, outputOf(fit.cases)),
      ),
    );
  }
}
