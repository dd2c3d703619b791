// Which forms of input and output a judge's sample fits.
import { Refusal } from "../../src/server.js";
import { msg } from "../../src/words.js";
import { answers, inputFormats, layouts, openings } from "./formats.js";
import { problemOf } from "./problem.js";
import { wordsIn } from "./verdict-words.js";

/** @typedef {import("./draft.js").Fields} Fields */
/** @typedef {import("./result.js").Work["ask"]} Ask */
/** @typedef {import("../../src/types.js").Routes["sample"]["cases"]} Cases */

/**
 * @typedef {object} Fit
 * @property {Partial<Fields>} change
 * @property {Cases} cases
 * @property {boolean} [lacksAWord] The sample has only wins, or only losses.
 */

/** @param {string} text */
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter(Boolean);

/** @param {Cases} cases */
export const outputOf = (cases) => cases.map(({ printed }) => printed).join("");

/**
 * Throws a Refusal that says why, unless the sample is read and answered as it should be.
 * @param {Fields} fields
 * @param {Ask} ask
 * @param {boolean} obeysLimits Whether it must also keep those.
 */
export async function trySample(fields, ask, obeysLimits = false) {
  const problem = problemOf(fields);
  const limits = obeysLimits ? problem.ranges : null;
  const { cases } = await ask("sample", { ...problem, limits, sample: fields.sample }).catch(
    (error) => {
      // Only a line of the rules may be marked in them.
      if (!(error instanceof Refusal) || !error.line || error.cause === "rules") throw error;
      throw new Refusal(msg("Line {} of the sample input: {}", error.line, error.message));
    },
  );
  if (cases.length === 0) throw new Refusal(msg("The sample input has no case."));
  const [got, wanted] = [outputOf(cases), fields.expected].map(linesOf);
  const wrong = [...got, ""].findIndex((line, i) => line !== (wanted[i] ?? ""));
  if (wanted.length === 0 || wrong < 0) return cases;
  throw new Refusal(
    got.length === wanted.length
      ? msg(
          "Line {} of the sample output is “{}”, but the rules give “{}”.",
          wrong + 1,
          wanted[wrong],
          got[wrong],
        )
      : msg(
          "Lines in the sample output: {}. By this form of input: {}.",
          wanted.length,
          got.length,
        ),
  );
}

/**
 * @param {Fields} fields
 * @param {Ask} ask
 * @returns {Promise<{fits: Fit[], near: Fit[]}>} Those that are near have the right number of cases.
 */
export async function findFits(fields, ask) {
  /** @param {Partial<Fields>} change */
  const casesWith = (change) =>
    trySample({ ...fields, ...change }, ask).catch((error) => {
      if (error instanceof Refusal && error.cause !== "interrupted") return null;
      throw error;
    });
  const wanted = linesOf(fields.expected);
  /** @type {(opening: string, index: number) => string} */
  const filled = (opening, index) => opening.replace("{case}", String(index + 1));
  const opening =
    openings.findLast((start) => wanted.every((line, i) => line.startsWith(filled(start, i)))) ??
    "";
  const rests = wanted.map((line, i) => line.slice(filled(opening, i).length));
  const others = new Set(rests.filter((rest) => !/^\d[\d ]*$/.test(rest)));

  /** @type {Fit[]} */
  const near = [];

  /**
   * @param {Partial<Fields>} input
   * @returns {Promise<Fit[]>}
   */
  async function fitsWith(input) {
    const asItIs = await casesWith(input);
    if (asItIs) return [{ change: input, cases: asItIs }];
    const plain = await casesWith({ ...input, print: "{outcome}", expected: "" });
    if (plain?.length !== wanted.length) return [];
    near.push({ change: input, cases: plain });
    const { lacksAWord, ...said } =
      wordsIn(
        plain.map(({ outcome }) => outcome),
        rests,
      ) ?? {};
    const fits = [];
    for (const [answer] of answers()) {
      const isOutcome = answer === "{outcome}";
      if (
        isOutcome
          ? lacksAWord === undefined
          : others.size > 1 || rests.every((rest) => others.has(rest))
      )
        continue;
      const change = {
        ...input,
        print: opening + answer,
        ...(isOutcome ? said : { none: [...others].at(0) ?? "" }),
      };
      const cases = await casesWith(change);
      if (cases) fits.push({ change, cases, lacksAWord: isOutcome && lacksAWord });
    }
    return fits;
  }

  const endsInZeros = /^0( 0)*$/.test(linesOf(fields.sample).at(-1) ?? "");
  const possible = layouts().filter(([layout]) => layout !== "until-zero" || endsInZeros);
  const fits = [];
  for (const read of new Set([
    ...inputFormats(fields).map(([template]) => template),
    fields.read.trim(),
  ])) {
    for (const [layout] of read ? possible : []) fits.push(...(await fitsWith({ read, layout })));
  }
  return { fits: tidiest(fits, fields.sample), near: tidiest(near, fields.sample) };
}

/**
 * Templates take any white space alike. But a sample is likely to have the lines of its template, or
 * at least to begin each case on a line of its own.
 * @param {Fit[]} fits
 * @param {string} sample
 */
function tidiest(fits, sample) {
  const apart = fits.filter(
    ({ cases }) => new Set(cases.map(({ line }) => line)).size === cases.length,
  );
  const alike = apart.filter(
    ({ change: { read = "", layout }, cases }) =>
      cases.length * read.split("\\n").length + Number(layout !== "lines") ===
      linesOf(sample).length,
  );
  return [alike, apart].find((some) => some.length > 0) ?? fits;
}
