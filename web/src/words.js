// The page's words in the reader's language. Rules, moves and reasons come from the server.
import { phrases } from "./phrases.js";

/** @type {Record<string, string>} */
let translations = {};

/**
 * xgettext finds the page's phrases by this name.
 * @param {string} key
 * @param {(string | number)[]} values
 */
export function msg(key, ...values) {
  let next = 0;
  const pattern = translations[key] || key.slice(key.indexOf("|") + 1);
  return pattern.replace(/\{(\d*)\}/g, (_, place) => String(values[place || next++]));
}

export let language = "en";
export let words = phrases(msg);

/**
 * @param {string} tag
 * @param {Record<string, string>} catalogue
 */
export function setLanguage(tag, catalogue) {
  translations = catalogue;
  [language, words] = [tag, phrases(msg)];
}

/** @param {string} game Its name in the notation, which serves if it has no other. */
export function titleOf(game) {
  return words.titles[game] ?? game;
}
