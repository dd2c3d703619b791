// The positions to ask about. Where their fields are empty, they follow from the heading of `moves`.
// That is only a suggestion, which the fields show: the engine alone reads the rules.

/** @typedef {import("./draft.js").Fields} Fields */

/** The fields that say which positions are meant. @type {import("./draft.js").Name[]} */
export const familyNames = ["rules", "position", "ranges", "where", "show", "misere"];

// The engine has these for itself.
const reserved =
  /^(_.*|min|max|sum|abs|pow|gcd|xor|map|case|cases|groups|misere|table|string|math)$/;

/** @param {string} rules */
export function shapeOf(rules) {
  const code = rules.replace(/--\[\[[^]*?\]\]|--.*/g, "");
  const heading = /\bmoves\s*(?:=\s*function\s*)?\(([^)]*)\)/.exec(
    code.slice(Math.max(0, code.search(/function\s+moves\b|\bmoves\s*=\s*function/))),
  );
  const given = heading?.[1].match(/\w+/g) ?? [];
  const takesMore = heading?.[1].includes("...") ?? false;

  /** @type {string[]} */
  const names = [];
  /** @type {(wanted: string | undefined, spare: string) => string} */
  const fresh = (wanted, spare) => {
    const isFree = (/** @type {string} */ name) => !reserved.test(name) && !names.includes(name);
    names.push([wanted ?? "_", ...spare].find(isFree) ?? `x${names.length}`);
    return names[names.length - 1];
  };
  const named = given.map((name) => fresh(name, "nmpq"));
  // One that has a default need not be given.
  const places = [...code.matchAll(/\bparams\[([1-9])\](?!\s*(or|and)\b)/g)].map((use) => +use[1]);
  const parameters = Array.from({ length: Math.max(0, ...places) }, (_, i) => {
    const local = new RegExp(`local\\s+(\\w+)\\s*=\\s*(assert\\s*\\()?params\\[${i + 1}\\]`);
    return fresh(local.exec(code)?.[1], "kpqrs");
  });
  const takesAList = places.length === 0 && /\bparams\b(?!\[\d\])/.test(code);
  if (takesAList) parameters.push(fresh("s", "kpqr"));
  const more = Array.from({ length: takesMore ? Math.max(1, 3 - named.length) : 0 }, () =>
    fresh(undefined, "abcde"),
  );
  return {
    game: parameters.length > 0 ? `rules.lua:${parameters}` : "rules.lua",
    numbers: heading ? [...named, ...more] : ["n"],
    more,
    listOfParameters: takesAList ? parameters[0] : null,
    isOnStrings: /\btext\s*=\s*true/.test(code),
  };
}

/**
 * Those after a game's colon are its parameters.
 * @param {string} position
 */
export function variablesIn(position) {
  /** @param {string} text */
  const namesIn = (text) => text.match(/(?<![\w.])[a-z]\w*(?![\w(=])/gi) ?? [];
  const terms = position
    .trim()
    .replace(/^misere\s+/, "")
    .split(/\s\+\s(?![^(]*\))/);
  const parts = terms.map((term) => /^\s*[^\s:]*(\S*)([^]*)/.exec(term) ?? []);
  const parameters = new Set(parts.flatMap((part) => namesIn(part[1] ?? "")));
  const numbers = new Set(parts.flatMap((part) => namesIn(part[2] ?? "")));
  return {
    parameters: [...parameters],
    numbers: [...numbers].filter((name) => !parameters.has(name)),
  };
}

/**
 * Such as "1..3". Nothing unless the ranges make the variable a list.
 * @param {string} ranges
 * @param {string} name
 */
export function lengthsIn(ranges, name) {
  return new RegExp(`\\b${name}\\s*=\\s*\\[[^\\]]*\\]\\s*x(\\S+)`).exec(ranges)?.[1];
}

/** @param {Fields} fields */
export function suggestedPosition({ rules }) {
  const { game, numbers } = shapeOf(rules);
  return [game, ...numbers].join(" ");
}

/** @param {Fields} fields */
export function suggestedRanges(fields) {
  const { parameters, numbers } = variablesIn(fields.position.trim() || suggestedPosition(fields));
  const last = [200, 40, 12][parameters.length + numbers.length - 1] ?? 5;
  const { listOfParameters } = shapeOf(fields.rules);
  return [
    ...parameters.map((name) => `${name}=${name === listOfParameters ? "[1..4]x1..2" : "1..6"}`),
    ...numbers.map((name) => `${name}=0..${last}`),
  ].join(" ");
}

/**
 * Ranges give numbers, so they say little of rules on strings unless the user means them to.
 * @param {Fields} fields
 */
export function hasNoFamily({ rules, position }) {
  return shapeOf(rules).isOnStrings && position.trim() === "";
}

/**
 * As the engine's routes take it.
 * @param {Fields} fields
 */
export function familyOf(fields) {
  const misere = fields.misere === "1" || /^\s*misere\b/.test(fields.position);
  return {
    rules: fields.rules,
    position: fields.position.trim() || suggestedPosition(fields),
    ranges: fields.ranges.trim() || suggestedRanges(fields),
    where: fields.where.trim() || null,
    misere,
    value: fields.show === "value" && !misere,
  };
}
