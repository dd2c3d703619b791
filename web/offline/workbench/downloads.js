// A program for a judge, and tests for a problem.
import { element, labelled, menu, textField } from "../../src/dom.js";
import { Refusal, withoutFlags } from "../../src/server.js";
import { msg, words } from "../../src/words.js";
import { familyOf } from "./family.js";
import { formatNames, JudgeForm, wordsToCheck } from "./judge.js";
import {
  action,
  caveat,
  download,
  folded,
  paragraph,
  refutation,
  step,
  textFile,
  verdict,
} from "./parts.js";
import { plainNumber, problemOf } from "./problem.js";
import { trySample } from "./sample.js";

/** @typedef {import("./draft.js").Fields} Fields */
/** @typedef {import("./result.js").Work} Work */

/**
 * Nothing is made for a form that the sample speaks against.
 * @param {Fields} fields
 * @param {Work["ask"]} ask
 */
async function requireSample(fields, ask) {
  if (fields.sample.trim() === "") return false;
  await trySample(fields, ask, true).catch((error) => {
    if (!(error instanceof Refusal) || error.line || error.cause === "interrupted") throw error;
    throw new Refusal(
      words.sentences(
        msg(
          "Nothing was made, since the sample does not pass with this form and these limits. “Try the sample” offers the forms that fit.",
        ),
        error.message,
      ),
    );
  });
  return fields.expected.trim() !== "";
}

/**
 * @param {Fields} fields
 * @param {Work} work
 */
async function makeProgram(fields, { ask, show }) {
  const { ranges, ...problem } = problemOf(fields);
  const isTried = await requireSample(fields, ask);
  const cases = plainNumber(fields.cases, "");
  const limits = cases ? `${ranges} cases=1..${cases}` : ranges;
  const wanted = { ...problem, ranges: "", limits };
  let made = await ask("export", wanted);
  const { obstacles = [], stopped } = made;
  if (!made.source && fields.formula.trim()) {
    const claim = { [familyOf(fields).value ? "value_is" : "loses_if"]: fields.formula };
    made = await ask("export", { ...wanted, ...claim }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      obstacles.push(error.message);
      return made;
    });
  }
  const { source, basis = "", check } = made;
  if (!source) {
    return show(
      verdict("open", msg("No program was made")),
      paragraph(
        msg("None would be right and quick on {}. Are the problem’s limits smaller?", limits),
      ),
      element(
        "ul",
        {},
        [...obstacles, stopped].map((why) => why && element("li", {}, withoutFlags(why))),
      ),
      check?.counterexample && refutation(check.counterexample),
    );
  }
  const save = () => download("solution.cpp", textFile(source));
  /** @type {Record<string, string>} */
  const exact = {
    theorem: msg("Exact: it answers by a theorem"),
    proof: msg("Exact: it answers by a proof"),
    table: msg("Exact: it answers from a table"),
  };
  show(
    exact[basis]
      ? verdict("proved", exact[basis])
      : verdict("observed", msg("It answers by a formula that is observed, not proved")),
    paragraph(
      msg("It is for {}.", limits),
      isTried && ` ${msg("The rules agree with the sample.")}`,
    ),
    wordsToCheck(fields),
    action(msg("Download {} again", "solution.cpp"), save),
    folded(
      msg("Show the program"),
      element("pre", { class: "formula source", tabindex: 0 }, source),
    ),
  );
  save();
}

/**
 * @param {Fields} fields
 * @param {Work} work
 */
async function makeTests(fields, { ask, show }) {
  const problem = problemOf(fields);
  await requireSample(fields, ask);
  const folder = fields.package ? "problem" : "tests";
  const plan = {
    folder,
    tests: fields.tests.trim() || null,
    cases: plainNumber(fields.cases, "") || null,
    package: fields.package === "1",
  };
  const { zip, tests, cases, losses, stopped, assumed } = await ask("generate", {
    ...problem,
    ...plan,
  });
  if (!zip) {
    return show(
      verdict("open", msg("No tests were made")),
      paragraph(msg("A case in {} is out of reach. Lower the limits.", problem.ranges)),
      !problem.misere &&
        paragraph(
          msg("Or, if “Find the answer” offers “Use it for large positions”, choose that."),
        ),
      caveat(stopped),
    );
  }
  const save = () => download(`${folder}.zip`, zip);
  show(
    paragraph(msg("Tests: {}. Cases in all: {}. Losses among those: {}.", tests, cases, losses)),
    paragraph(msg("They are for {}.", problem.ranges)),
    wordsToCheck(fields),
    caveat(assumed),
    action(msg("Download {} again", `${folder}.zip`), save),
  );
  save();
}

/** @param {import("./parts.js").Bench} bench */
export function downloadsStep(bench) {
  const { draft } = bench;
  /** @type {import("./draft.js").Name[]} */
  const names = [...formatNames, "limits", "length", "cases"];
  const [program, tests] = [
    bench.result([...names, "formula"]),
    bench.result([...names, "tests", "package"]),
  ];
  const kinds = menu([
    ["", msg("Inputs and answers")],
    ["1", msg("A Kattis problem package")],
  ]);
  return step(
    "downloads",
    msg("Take away a program or tests"),
    new JudgeForm(bench).root,
    element("h3", {}, msg("A program")),
    element(
      "button",
      { class: "primary", onclick: () => program.run((work) => makeProgram(draft.fields, work)) },
      msg("Download C++"),
    ),
    program.root,
    element("h3", {}, msg("Tests")),
    element(
      "div",
      { class: "fields" },
      labelled(msg("How many tests"), draft.bind("tests", textField({ placeholder: "20" }))),
      labelled(msg("As"), draft.bind("package", kinds)),
    ),
    action(msg("Download tests"), () => tests.run((work) => makeTests(draft.fields, work))),
    tests.root,
  );
}
