// The place for the result of one kind of work, with its faults and notes. It knows when it is old.
import { element, fill } from "../../src/dom.js";
import { ask, attempt } from "../../src/server.js";
import { msg, words } from "../../src/words.js";

/** @typedef {import("../../src/dom.js").Child} Child */

/**
 * What a piece of work may do. Once it is called off, `ask` throws.
 * @typedef {object} Work
 * @property {<Route extends keyof import("../../src/types.js").Routes>(route: Route, fields: object) =>
 *   Promise<import("../../src/types.js").Routes[Route]>} ask
 * @property {(...children: (Child | Child[])[]) => void} show
 */

export class Result {
  #asking = new AbortController();
  #onFault;
  #age = element("p", { class: "caveat old" });
  #problem = element("p", { class: "problem", role: "alert" });
  #body = element("div", { class: "body", "aria-live": "polite" });
  #printed = element("pre", { tabindex: 0 });
  #notes = element(
    "details",
    { class: "notes", open: true, hidden: true },
    element("summary", {}, msg("Notes, and what the rules print")),
    this.#printed,
  );
  root = element(
    "div",
    { class: "result", hidden: true },
    this.#age,
    this.#problem,
    this.#body,
    this.#notes,
  );

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {import("./draft.js").Name[]} names The fields that the result follows from.
   * @param {(line: number, message: string) => void} onFault For one at a line of the rules.
   */
  constructor(draft, names, onFault) {
    this.#onFault = onFault;
    draft.watch(names, (isTyped) => (isTyped ? this.#outdate() : this.clear()));
  }

  /**
   * @param {(work: Work) => Promise<unknown>} job
   * @param {{isAskedFor: boolean}} how What was asked for comes into sight.
   */
  async run(job, { isAskedFor } = { isAskedFor: true }) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.root.hidden = false;
    fill(this.#problem);
    this.#notes.hidden = true;
    fill(this.#printed);
    if (isAskedFor || !this.#body.hasChildNodes())
      this.#show([element("p", { class: "working" }, words.working)]);
    this.root.ariaBusy = "true";
    // A user who has gone on to something else is left there.
    const focused = document.activeElement;
    const reveal = () =>
      isAskedFor &&
      document.activeElement === focused &&
      this.root.scrollIntoView({ block: "nearest" });
    /** @param {string} note */
    const onNote = (note) => {
      if (signal.aborted) return;
      this.#notes.hidden = false;
      this.#printed.append(`${note}\n`);
    };
    await attempt(
      () =>
        job({
          ask: (route, fields) => ask(route, fields, signal, onNote),
          show: (...children) => signal.aborted || (this.#show(children), reveal()),
        }),
      (message, line) => {
        this.#show([]);
        const isInRules = line !== null && message.includes("'rules.lua'");
        fill(this.#problem, isInRules ? words.atLine(line, message) : message);
        if (isInRules) this.#onFault(line, message);
        reveal();
      },
    );
    if (!signal.aborted) this.root.ariaBusy = "false";
  }

  clear() {
    this.#asking.abort();
    this.#show([]);
    fill(this.#problem);
    this.root.hidden = true;
    this.root.ariaBusy = "false";
  }

  #outdate() {
    if (this.#body.querySelector(".working")) this.#show([]);
    this.#asking.abort();
    this.root.ariaBusy = "false";
    fill(this.#problem);
    this.#notes.hidden = true;
    this.#body.inert = this.#body.hasChildNodes();
    this.root.hidden = !this.#body.inert;
    fill(this.#age, this.#body.inert && msg("This is out of date."));
  }

  /** @param {(Child | Child[])[]} children */
  #show(children) {
    fill(this.#body, ...children);
    fill(this.#age);
    this.#body.inert = false;
  }
}
