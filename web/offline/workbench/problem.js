// A judge's problem, from what is typed: its cases, their limits, and what is printed.
import { Refusal } from "../../src/server.js";
import { msg } from "../../src/words.js";
import {
  familyOf,
  hasNoFamily,
  lengthsIn,
  shapeOf,
  suggestedPosition,
  variablesIn,
} from "./family.js";
import { allHeaps, inputFormats, listsIn, openingOf } from "./formats.js";

/** @typedef {import("./draft.js").Fields} Fields */

/**
 * The family that the judge's cases are members of. The picture's condition has no say in it.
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
  return { ...family, value: false, where: null, position, read, variables, lists };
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
 * Takes a number as statements write it, such as 2·10⁵ or 100,000. Throws a Refusal.
 * @param {string} typed
 * @param {string} usual For an empty field.
 */
export function plainNumber(typed, usual) {
  const plain = typed
    .replace(/[⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .replace(/[·⋅×]|\\times|\\cdot/g, "*")
    .replace(/^\s*\d{1,3}(,\d{3})+\s*$/, (grouped) => grouped.replaceAll(",", ""))
    .replace(/[\s{}$]/g, "");
  if (/[,.=[\]]/.test(plain))
    throw new Refusal(
      msg("A limit is one whole number, such as 100 or 10^9, and not “{}”.", typed),
    );
  return plain || usual;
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
      .map((end, i) => plainNumber(end, usual[i]))
      .join("..");
    const leader = variables.find((other) => inTurns.includes(other));
    // A list whose length is not read has the length that the ranges give it.
    const lengths = !lists.includes(name)
      ? lengthsIn(family.ranges, name)
      : inTurns.includes(name) && name !== leader
        ? `#${leader}`
        : `1..${plainNumber(fields.length, usualLength)}`;
    return lengths ? `${name}=[${span}]x${lengths}` : `${name}=${span}`;
  });
  const hasOwnLoss = fields.none !== "" && !fields.print.includes("{outcome}");
  return {
    ...family,
    ranges: ranges.join(" "),
    layout: fields.layout,
    print: fields.print,
    print_lose: hasOwnLoss ? openingOf(fields.print) + fields.none.replace(/[{}]/g, "$&$&") : null,
    verdicts: [fields.win || "win", fields.lose || "lose"],
  };
}
