// Which forms of input and output a judge's sample fits.
import { Refusal } from "../../src/server.js";
import { msg } from "../../src/words.js";
import { answers, inputFormats, layouts, openings, problemOf } from "./formats.js";

/** @typedef {import("./draft.js").Fields} Fields */
/** @typedef {import("./result.js").Work["ask"]} Ask */
/** @typedef {import("../../src/types.js").Routes["sample"]["cases"]} Cases */

/**
 * @typedef {object} Fit
 * @property {Partial<Fields>} change
 * @property {Cases} cases
 * @property {boolean} [lacksAWord] The sample has only wins, or only losses.
 */

// The first of each is the word for a win. Only the first two pairs cannot be the other way round.
const usualWords = [
  ["first", "second"],
  ["win", "lose"],
  ["yes", "no"],
  ["alice", "bob"],
];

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
 */
export async function trySample(fields, ask) {
  const { cases } = await ask("sample", { ...problemOf(fields), sample: fields.sample }).catch(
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
          "The sample output has {} lines, but this form of input gives {}.",
          wanted.length,
          got.length,
        ),
  );
}

/**
 * The words for a win and a loss, if the lines have one for each.
 * @param {Cases} cases
 * @param {string[]} lines
 */
function wordsIn(cases, lines) {
  const sets = ["win", "lose"].map(
    (wanted) => new Set(lines.filter((_, i) => cases[i].outcome === wanted)),
  );
  const said = sets.map((set) => [...set].at(0));
  if (sets.some((set) => set.size > 1) || said[0] === said[1]) return null;
  const lower = said.map((word) => word?.toLowerCase());
  if (usualWords.slice(0, 2).some(([win, lose]) => lower[0] === lose || lower[1] === win))
    return null;
  const known = said[0] ?? said[1] ?? "";
  const other = usualWords
    .find((pair) => pair.includes(known.toLowerCase()))
    ?.find((word) => word !== known.toLowerCase());
  const alike =
    known === known.toUpperCase()
      ? other?.toUpperCase()
      : other && known[0] !== known[0].toLowerCase()
        ? other[0].toUpperCase() + other.slice(1)
        : other;
  return {
    win: said[0] ?? alike ?? "win",
    lose: said[1] ?? alike ?? "lose",
    lacksAWord: said.includes(undefined),
  };
}

/**
 * @param {Fields} fields
 * @param {Ask} ask
 * @returns {Promise<Fit[]>}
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

  /**
   * @param {Partial<Fields>} input
   * @returns {Promise<Fit[]>}
   */
  async function fitsWith(input) {
    const asItIs = await casesWith(input);
    if (asItIs) return [{ change: input, cases: asItIs }];
    const plain = await casesWith({ ...input, print: "{outcome}", expected: "" });
    if (plain?.length !== wanted.length) return [];
    const { lacksAWord, ...said } = wordsIn(plain, rests) ?? {};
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
  // Templates take any white space alike, but a judge begins each case on a line of its own.
  const tidy = fits.filter(
    ({ cases }) => new Set(cases.map(({ line }) => line)).size === cases.length,
  );
  return tidy.length > 0 ? tidy : fits;
}
