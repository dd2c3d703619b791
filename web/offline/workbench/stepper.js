// One position on its way through a proof's automaton, a digit of each number at a time.
import { element, fill, form, labelled, textField } from "../../src/dom.js";
import { msg, words } from "../../src/words.js";
import { AutomatonView, isDead } from "./automaton.js";
import { action, folded, hint, paragraph } from "./parts.js";

/** @typedef {import("../../src/types.js").Proof} Proof */
/** @typedef {Proof & {hasValue: boolean}} Reading Whether it reads a Grundy value after the position. */

/** @param {Reading} proof */
function howItReads(proof) {
  const { numeration, hasValue } = proof;
  const base = /^base (\d+)$/.exec(numeration)?.[1];
  const system = base
    ? msg("The digits are those of base {}.", base)
    : numeration === "fibonacci"
      ? msg("The places of the digits are worth 1, 2, 3, 5, 8, …, the Fibonacci numbers.")
      : msg(
          "The places of the digits grow by a recurrence ({}), and each step says what one is worth.",
          numeration,
        );
  return [
    paragraph(
      words.sentences(
        msg(
          "An automaton is a small machine. This one starts in state 0, and reads one digit of each of {} at a time, from the highest place down.",
          namesOf(proof).join(", "),
        ),
        system,
      ),
    ),
    hint(
      words.sentences(
        hasValue
          ? msg(
              "It ends in a state with a double ring just when the last number is the Grundy value.",
            )
          : msg("It ends in a state with a double ring just when the player to move loses."),
        msg("After digits that have no arrow, it never does."),
      ),
    ),
  ];
}

/** @param {Reading} proof */
function namesOf({ automaton: { reads }, hasValue }) {
  return hasValue ? [...reads.slice(0, -1), msg("the value")] : reads;
}

/**
 * @param {Reading} proof
 * @param {import("../../src/types.js").Routes["trace"]} trace
 * @param {AutomatonView} view
 */
function walk(proof, { numbers, steps }, view) {
  const { automaton, hasValue } = proof;
  const states = [0];
  for (const { digits } of steps) {
    const letter = digits.reduceRight((sum, digit) => sum * automaton.digits + digit, 0);
    states.push(automaton.next[states[states.length - 1]][letter]);
  }
  const last = states[steps.length];
  const ending = hasValue
    ? msg("It ends in a double ring, so the Grundy value is {}.", numbers.at(-1) ?? "")
    : automaton.accepts.includes(last)
      ? msg("It ends in a double ring, so the player to move loses.")
      : msg("It does not end in a double ring, so the player to move wins.");
  const names = namesOf(proof);
  const tape = element("div", {
    class: "tape",
    tabindex: 0,
    role: "group",
    "aria-label": msg("The digits"),
  });
  const status = element("p", { role: "status" });
  let at = 0;

  /** @param {number} wanted */
  function go(wanted) {
    at = Math.max(0, Math.min(steps.length, wanted));
    /** @type {(heading: string, cells: (string | number)[]) => HTMLElement} */
    const row = (heading, cells) =>
      element(
        "tr",
        {},
        element("th", {}, heading),
        cells.map((cell, i) => element("td", { class: i === at && "lit" }, cell)),
      );
    /** @param {number} state */
    const nameOf = (state) => (isDead(automaton, state) ? "×" : state);
    fill(
      tape,
      element(
        "table",
        {},
        names.map((name, i) => row(name, ["", ...steps.map(({ digits }) => digits[i])])),
        row(
          msg("state"),
          states.map((state, i) => (i <= at ? nameOf(state) : "")),
        ),
      ),
    );
    tape.scrollLeft =
      (tape.querySelector("td.lit")?.getBoundingClientRect().x ?? 0) -
      tape.getBoundingClientRect().x +
      tape.scrollLeft -
      tape.clientWidth / 2;
    view.light(states[at - 1], states[at]);
    const read = steps[at - 1];
    const said = !read
      ? msg("It starts in state 0.")
      : isDead(automaton, states[at])
        ? msg(
            "At the place worth {} it reads {}, and can no longer reach a double ring.",
            read.place,
            read.digits.join(" "),
          )
        : msg(
            "At the place worth {} it reads {}, and goes to state {}.",
            read.place,
            read.digits.join(" "),
            states[at],
          );
    fill(status, said, " ", at === steps.length && element("strong", {}, ending));
  }

  go(0);
  return [
    element(
      "div",
      { class: "actions" },
      action(msg("step|Back"), () => go(at - 1)),
      action(msg("Next digit"), () => go(at + 1)),
      action(msg("To the last digit"), () => go(steps.length)),
    ),
    tape,
    status,
  ];
}

/**
 * @param {Proof} given
 * @param {import("./parts.js").Bench} bench
 * @param {import("./result.js").Result} result
 */
export function stepper(given, bench, result) {
  const { automaton, certificate } = given;
  const count = JSON.parse(certificate).domain.numbers;
  const proof = { ...given, hasValue: automaton.reads.length > count };
  const view = new AutomatonView(automaton);
  const names = automaton.reads.slice(0, count);
  const fields = names.map(() => textField({ required: true }));
  const start = () =>
    result.run(async ({ ask, show }) => {
      const numbers = fields.map(({ value }) => value);
      show(walk(proof, await ask("trace", { certificate, numbers }), view));
    });
  result.clear();
  const all = folded(
    msg("Step through the automaton"),
    howItReads(proof),
    form(
      "fields automaton-start",
      start,
      names.map((name, i) => labelled(name, fields[i])),
      element("button", {}, msg("Step through")),
    ),
    view.root,
    result.root,
  );
  // The picture, which has the example, may come after the proof.
  all.addEventListener("toggle", () => {
    const example = bench.example.match(/\d+/g)?.slice(-count) ?? [];
    fields.forEach((field, i) => (field.value ||= example[i] ?? "0"));
  });
  return all;
}
