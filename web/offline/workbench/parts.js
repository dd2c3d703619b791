// Small things that several steps of the workbench show.
import { element } from "../../src/dom.js";
import { withoutFlags } from "../../src/server.js";
import { msg, words } from "../../src/words.js";

/** @typedef {import("../../src/dom.js").Child} Child */

/**
 * What the steps share.
 * @typedef {object} Bench
 * @property {import("./draft.js").Draft} draft
 * @property {(names: import("./draft.js").Name[]) => import("./result.js").Result} result
 * @property {(position: string) => void} play
 * @property {(position: string) => void} solve
 * @property {(line: string) => void} addToRules
 * @property {string} example A position from the picture, in which there is some play.
 * @property {(position: string) => void} suggest Sets that.
 */

/**
 * @param {string} name
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function step(name, title, ...children) {
  return element("section", { class: `panel step ${name}` }, element("h2", {}, title), ...children);
}

/** @param {(Child | Child[])[]} children */
export const paragraph = (...children) => element("p", {}, ...children);
/** @param {string} text */
export const hint = (text) => element("p", { class: "hint" }, text);
/** @param {string | false | undefined} text */
export const caveat = (text) => text && element("p", { class: "caveat" }, withoutFlags(text));

/**
 * @param {string} summary
 * @param {(Child | Child[])[]} children
 */
export function folded(summary, ...children) {
  return element(
    "details",
    {},
    element("summary", {}, summary),
    element("div", { class: "stage" }, ...children),
  );
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const action = (label, onclick) => element("button", { type: "button", onclick }, label);

/** @param {Record<string, unknown>} attributes */
export const textArea = (attributes) =>
  element("textarea", { spellcheck: "false", autocapitalize: "off", ...attributes });

/**
 * @param {"proved" | "observed" | "wrong" | "open"} standing
 * @param {string} text
 */
export const verdict = (standing, text) => element("p", { class: `verdict ${standing}` }, text);

/** @param {import("../../src/types.js").Counterexample} example */
export function refutation({ position, claimed, actual }) {
  const [said, truth] = [claimed, actual].map(
    (result) => words.cells[result] ?? words.value(result),
  );
  return [
    verdict("wrong", msg("The formula is wrong.")),
    paragraph(msg("At {} it says “{}”, but the truth is “{}”.", position, said, truth)),
  ];
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const textFile = (text) => new Blob([text], { type: "text/plain" });
