// The usual forms of a judge's input and output, as the templates of docs/contests.md.
import { Refusal } from "../../src/server.js";
import { msg } from "../../src/words.js";
import { familyOf, hasNoFamily, shapeOf, suggestedPosition, variablesIn } from "./family.js";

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
function listsIn(read) {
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

/**
 * Rules that take any number of heaps get them from one list, which has this name.
 */
const allHeaps = "heaps";

/**
 * The ways to read a case, as templates with their labels. The first is the likeliest.
 * @param {Fields} fields
 * @returns {[string, string][]}
 */
export function inputFormats(fields) {
  const { position, ranges } = familyOf(fields);
  const { parameters, numbers } = variablesIn(position);
  const shape = shapeOf(fields.rules);
  /** @param {string} name */
  const field = (name) =>
    new RegExp(`\\b${name}\\s*=\\s*\\[`).test(ranges) ? `{#${name}} {${name}}` : `{${name}}`;
  const [own, shared] = [numbers.map(field), parameters.map(field)];
  const rows =
    own.length + shared.length <= 3
      ? orders([...own, ...shared])
      : [
          [...own, ...shared],
          [...shared, ...own],
        ];

  /** @type {(length: string, lines: string) => string[]} */
  const listed = (length, lines) =>
    shared.length === 0
      ? [`${length}\\n${lines}`]
      : [
          `${length} ${shared.join(" ")}\\n${lines}`,
          `${shared.join(" ")} ${length}\\n${lines}`,
          `${length}\\n${lines}\\n${shared.join(" ")}`,
        ];
  const isPlain =
    position.split(/\s+/).slice(1).join(" ") === numbers.join(" ") && !own.join().includes("#");
  const heaps =
    shape.more.length > 0
      ? position === suggestedPosition(fields) && allHeaps
      : numbers.length === 1 && shape.numbers.length === 1 && numbers[0];
  const fixed = shape.more.length > 0 ? numbers.filter((name) => !shape.more.includes(name)) : [];
  shared.unshift(...fixed.map(field));
  const ofHeaps = isPlain && heaps ? listed(`{#${heaps}}`, `{${heaps}}`) : [];
  const ofGames =
    isPlain && shape.more.length === 0 && numbers.length > 1
      ? [...listed(`{#${numbers[0]}}`, `{${numbers}}`), ...listed(`{#${numbers}}`, own.join("\\n"))]
      : [];
  return [
    ...new Map([
      ...rows
        .map((row) => row.join(" "))
        .map(
          (read) => /** @type {[string, string]} */ ([read, msg("Numbers: {}", pictured(read))]),
        ),
      ...ofHeaps.map(
        (read) =>
          /** @type {[string, string]} */ ([read, msg("A list of heaps: {}", pictured(read))]),
      ),
      ...ofGames.map(
        (read) =>
          /** @type {[string, string]} */ ([read, msg("A list of games: {}", pictured(read))]),
      ),
    ]),
  ];
}

/**
 * The family that the judge's cases are members of.
 * @param {Fields} fields
 */
export function casesOf(fields) {
  const family = familyOf(fields);
  const read = fields.read.trim() || (inputFormats(fields)[0]?.[0] ?? "");
  const lists = listsIn(read);
  const { game, numbers, more } = shapeOf(fields.rules);
  const takesAll =
    more.length > 0 && lists.includes(allHeaps) && family.position === suggestedPosition(fields);
  const position = takesAll
    ? [game, ...numbers.slice(0, -more.length), allHeaps].join(" ")
    : family.position;
  const variables = Object.values(variablesIn(position)).flat();
  return { ...family, value: false, position, read, variables, lists };
}

/**
 * What stands for a limit that is not given.
 * @param {Fields} fields
 * @param {string} name
 */
export function usualLimits(fields, name) {
  const least = new RegExp(`\\b${name}\\s*=\\s*\\[?(-?\\d+)`).exec(familyOf(fields).ranges)?.[1];
  return [least === "0" || !least ? "0" : Number(least) < 0 ? "-10^18" : "1", "10^18"];
}

export const usualLength = "1000";

/**
 * As they were typed, so either may be empty.
 * @param {Fields} fields
 * @param {string} name
 */
export function typedLimits(fields, name) {
  const [least = "", ...most] = new URLSearchParams(fields.limits).get(name)?.split("..") ?? [];
  return [least, most.join("..")];
}

/**
 * The whole problem, as the engine's routes take it. Throws a Refusal.
 * @param {Fields} fields
 */
export function problemOf(fields) {
  if (hasNoFamily(fields))
    throw new Refusal(
      msg("A program and tests are for rules on numbers, and these are on strings."),
    );
  const { variables, lists, ...family } = casesOf(fields);
  // The engine would skip such a number, though it is more likely a list or a slip.
  const stray = family.read.match(/(?<=\{#?)[a-z]\w*/gi)?.find((name) => !variables.includes(name));
  if (stray) {
    throw new Refusal(
      msg(
        "The input’s template has “{}”, which is not in {}. Choose a form of input from the menu, or write _ for a number that is skipped.",
        stray,
        family.position,
      ),
    );
  }
  const inTurns = /\{#?(\w+(,\s*\w+)+)\}/.exec(family.read)?.[1].split(/,\s*/) ?? [];
  const ranges = variables.map((name) => {
    const usual = usualLimits(fields, name);
    const span = typedLimits(fields, name)
      .map((end, i) => end.replace(/\s/g, "") || usual[i])
      .join("..");
    const leader = variables.find((other) => inTurns.includes(other));
    const length =
      inTurns.includes(name) && name !== leader
        ? `#${leader}`
        : `1..${fields.length.trim() || usualLength}`;
    return lists.includes(name) ? `${name}=[${span}]x${length}` : `${name}=${span}`;
  });
  const opening = openings.findLast((start) => fields.print.startsWith(start)) ?? "";
  const hasOwnLoss = fields.none !== "" && !fields.print.includes("{outcome}");
  return {
    ...family,
    ranges: ranges.join(" "),
    layout: fields.layout,
    print: fields.print,
    print_lose: hasOwnLoss ? opening + fields.none.replace(/[{}]/g, "$&$&") : null,
    verdicts: [fields.win || "win", fields.lose || "lose"],
  };
}
