// The games that this browser keeps. Each has a key of its own, so that two tabs spoil nothing.
import { keysWith, recall, remember } from "../../src/memory.js";
import { msg } from "../../src/words.js";
import { completed } from "./draft.js";

/** @typedef {import("./draft.js").Fields} Fields */

export const keyPrefix = "lastmove-game:";

/** @param {string | null | undefined} key */
export function savedGame(key) {
  const text = key?.startsWith(keyPrefix) ? recall(key) : null;
  return text === null ? null : completed(new URLSearchParams(text));
}

/** The oldest comes first. */
export function savedGames() {
  return keysWith(keyPrefix)
    .toSorted()
    .map((key) => ({ key, fields: savedGame(key) ?? completed({}) }));
}

export function newKey() {
  return `${keyPrefix}${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}

/**
 * @param {string} key
 * @param {Fields | null} fields Null deletes it.
 * @returns {boolean} Whether the browser has kept it.
 */
export function save(key, fields) {
  return remember(key, fields && String(new URLSearchParams(fields)));
}

/** @param {string} wanted */
export function freeName(wanted) {
  const taken = new Set(savedGames().map(({ fields }) => fields.name));
  let name = wanted;
  for (let number = 2; taken.has(name); ++number) name = `${wanted} ${number}`;
  return name;
}

export function lastOpened() {
  const key = recall("lastmove-last-game");
  return savedGame(key) ? key : savedGames().at(-1)?.key;
}

/** @param {string} key */
export function noteOpened(key) {
  remember("lastmove-last-game", key);
}

/** Version 0.2.0 kept one game. That stays where it is, since a copy of that page may still use it. */
export function adoptOldGame() {
  const old = recall("workbench");
  if (old === null || old === recall("lastmove-adopted")) return;
  const key = newKey();
  const fields = { ...completed(new URLSearchParams(old)), name: freeName(msg("My earlier game")) };
  noteOpened(key);
  if (save(key, fields)) remember("lastmove-adopted", old);
}
