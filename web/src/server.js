// The page knows no rules: it asks.
import { language, words } from "./words.js";

/** What the server would not or could not do, in words for the user. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number | null} line Of the rules or the graph that it is about.
   * @param {string} [cause] As docs/commands.md lists them.
   */
  constructor(message, line = null, cause = undefined) {
    super(message, { cause });
    this.line = line;
  }
}

/**
 * @callback Transport
 * @param {string} route
 * @param {Record<string, unknown>} fields
 * @param {AbortSignal} signal
 * @param {(note: string) => void} [onNote] Hears what the rules print, and other remarks.
 * @returns {Promise<any>}
 */

/** @type {Transport} */
let send = (route, fields, signal) =>
  fetch(`page/${route}`, { method: "POST", body: JSON.stringify(fields), signal })
    .then((response) => response.json())
    .catch(() => ({ error: { message: words.noServer } }));

/** @param {Transport} transport What answers in the server's place. */
export function useTransport(transport) {
  send = transport;
}

/** @param {string} message It may have a remark in brackets for users of the command line. */
export function withoutFlags(message) {
  return message.replace(/ ?[(（][^()（）]*--[a-z][^()（）]*[)）]/g, "");
}

/**
 * @template {keyof import("./types.js").Routes} Route
 * @param {Route} route
 * @param {object} fields
 * @param {AbortSignal} signal
 * @param {(note: string) => void} [onNote]
 * @returns {Promise<import("./types.js").Routes[Route]>}
 */
export async function ask(route, fields, signal, onNote) {
  const reply = await send(route, { lang: language, ...fields }, signal, onNote);
  signal.throwIfAborted();
  if (!reply.error) return reply;
  const { line, column, cause } = reply.error;
  const message = withoutFlags(reply.error.message);
  const isInPosition = column && line === 1 && "position" in fields && !("moves" in fields);
  throw isInPosition
    ? new Refusal(words.atColumn(column, message), null, cause)
    : new Refusal(message, line, cause);
}

/**
 * Runs work that asks the server. A refusal goes to `report`; work that was called off just ends.
 * @param {() => Promise<unknown>} work
 * @param {(message: string, line: number | null) => void} report
 */
export async function attempt(work, report) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) report(error.message, error.line);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}
