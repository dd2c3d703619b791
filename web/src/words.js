// The page's own words, in the browser's language. Rules, moves and reasons come from the server.
import { chinese } from "./languages/chinese.js";
import { english } from "./languages/english.js";
import { recall, remember } from "./memory.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));

/** @type {"en" | "zh"} */
export let language = (recall("language") ?? preferred)?.startsWith("zh") ? "zh" : "en";
export let words = language === "zh" ? chinese : english;

export function switchLanguage() {
  [language, words] = language === "zh" ? ["en", english] : ["zh", chinese];
  remember("language", language);
}

/** @param {string} game Its name in the notation, which serves if it has no other. */
export function titleOf(game) {
  return words.titles[game] ?? game;
}
