// The usual forms of a judge's input and output, as the templates of docs/contests.md.
import { msg } from "../../src/words.js";
import { familyOf, lengthsIn, shapeOf, suggestedPosition, variablesIn } from "./family.js";

/** @typedef {import("./draft.js").Fields} Fields */

/** @returns {[string, string][]} */
export const layouts = () => [
  ["lines", msg("One, or all to the end")],
  ["cases", msg("Their number comes first")],
  ["until-zero", msg("They end with zeros")],
];

/** @returns {[string, string][]} */
export const answers = () => [
  ["{outcome}", msg("Who wins")],
  ["{value}", msg("The Grundy value")],
  ["{take}", msg("How many a winning move takes")],
  ["{to}", msg("What a winning move leaves")],
  ["{count}", msg("How many moves win")],
];

export const openings = ["", "Case #{case}: ", "Case {case}: "];

/** @param {string} print */
export const openingOf = (print) => openings.findLast((start) => print.startsWith(start)) ?? "";

/** @type {(parts: string[]) => string[][]} */
const orders = (parts) =>
  parts.length < 2
    ? [parts]
    : parts.flatMap((first) =>
        orders(parts.filter((part) => part !== first)).map((rest) => [first, ...rest]),
      );

/**
 * The names that a template reads as lists.
 * @param {string} read
 */
export function listsIn(read) {
  const fields = read.match(/\{\s*#[\w\s,]+|\{\s*\w+\s*(,\s*\w+\s*)+\}/g) ?? [];
  return [...new Set(fields.flatMap((field) => field.match(/[a-z]\w*/gi) ?? []))];
}

/**
 * As a statement would show it.
 * @param {string} read
 */
function pictured(read) {
  const lists = listsIn(read);
  return read.replaceAll("\\n", " ⏎ ").replace(/\{(.*?)\}/g, (_, /** @type {string} */ field) => {
    const names = field.split(",");
    if (field.startsWith("#")) return msg("of a list|length");
    if (!lists.includes(names[0])) return field;
    return `${["₁", "₂"].flatMap((index) => names.map((name) => name + index)).join(" ")} …`;
  });
}

/** Rules that take any number of heaps get them from one list, which has this name. */
export const allHeaps = "heaps";

/**
 * @param {string} length
 * @param {string} lines
 * @param {string[]} others The fields of the numbers that are in no list.
 */
function aroundAList(length, lines, others) {
  const rest = others.join(" ");
  if (rest === "") return [`${length}\\n${lines}`];
  return [
    `${length} ${rest}\\n${lines}`,
    `${rest} ${length}\\n${lines}`,
    `${length}\\n${lines}\\n${rest}`,
  ];
}

/**
 * The ways to read a case, as templates with their labels. The first is the likeliest.
 * @param {Fields} fields
 * @returns {[string, string][]}
 */
export function inputFormats(fields) {
  const { position, ranges } = familyOf(fields);
  const { parameters, numbers } = variablesIn(position);
  const { more, numbers: taken } = shapeOf(fields.rules);
  const names = [...numbers, ...parameters];
  const lists = names.filter((name) => lengthsIn(ranges, name));
  /** @param {string} name */
  const field = (name) => (lists.includes(name) ? `{#${name}} {${name}}` : `{${name}}`);
  /** @param {string[]} some */
  const without = (some) => names.filter((name) => !some.includes(name)).map(field);
  /** @param {string} name */
  const asAList = (name, replaced = [name]) =>
    aroundAList(`{#${name}}`, `{${name}}`, without(replaced));

  const inARow = names.length <= 3 ? orders(names) : [names, [...parameters, ...numbers]];
  const ofNumbers = [
    ...lists.flatMap((name) => asAList(name)),
    ...(lists.length === 1 ? [] : inARow.map((row) => row.map(field).join(" "))),
  ];
  const isPlain =
    position.split(/\s+/).slice(1).join(" ") === numbers.join(" ") &&
    !numbers.some((name) => lists.includes(name));
  const isOnOneHeap = isPlain && more.length === 0 && numbers.length === 1 && taken.length === 1;
  const takesAll = more.length > 0 && position === suggestedPosition(fields);
  const ofHeaps = isOnOneHeap ? asAList(numbers[0]) : takesAll ? asAList(allHeaps, more) : [];
  const ofGames =
    isPlain && more.length === 0 && numbers.length > 1
      ? [
          ...aroundAList(`{#${numbers[0]}}`, `{${numbers}}`, without(numbers)),
          ...aroundAList(`{#${numbers}}`, numbers.map(field).join("\\n"), without(numbers)),
        ]
      : [];

  /** @type {(templates: string[], label: (shown: string) => string) => [string, string][]} */
  const labelled = (templates, label) => templates.map((read) => [read, label(pictured(read))]);
  return [
    ...labelled(ofNumbers, (shown) => msg("Numbers: {}", shown)),
    ...labelled(ofHeaps, (shown) => msg("A list of heaps: {}", shown)),
    ...labelled(ofGames, (shown) => msg("A list of games: {}", shown)),
  ];
}
