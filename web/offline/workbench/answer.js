// The best that can be said of who wins: proved if it can be, and otherwise only observed.
import { element, fill, form, labelled } from "../../src/dom.js";
import { Refusal, withoutFlags } from "../../src/server.js";
import { msg, words } from "../../src/words.js";
import { familyNames, familyOf, hasNoFamily, variablesIn } from "./family.js";
import {
  action,
  caveat,
  download,
  folded,
  hint,
  paragraph,
  refutation,
  step,
  textArea,
  textFile,
  verdict,
} from "./parts.js";
import { stepper } from "./stepper.js";

/** @typedef {import("../../src/types.js").Proof} Proof */
/** @typedef {import("../../src/types.js").Guess} Guess */
/** @typedef {import("./result.js").Work} Work */

/** @param {{loses_if?: string, value_is?: string}} found */
function formulaOf({ loses_if, value_is }) {
  const formula = loses_if ?? value_is;
  if (formula === undefined) return [];
  return [
    paragraph(loses_if ? msg("The player to move loses just when") : msg("The Grundy value is")),
    element("pre", { class: "formula", tabindex: 0 }, formula),
  ];
}

/** @param {import("../../src/types.js").Pattern} pattern */
function inWords({ text, loses_if, value_is }) {
  return text !== (loses_if ?? value_is) && hint(msg("In words: {}", text));
}

/** @param {Proof | Refusal} proof */
function whyNoProof(proof) {
  if (proof instanceof Refusal) return paragraph(msg("No proof: {}", proof.message));
  const detail = withoutFlags(proof.stopped ?? "");
  if (proof.cause !== "reach" || !proof.hindrance) return paragraph(msg("No proof: {}", detail));
  const reasons = {
    rules: msg("No proof: the prover cannot read a step of the rules or the formula."),
    learning: msg("No proof: the pattern is not of a kind that the prover found."),
    ending: msg("No proof: the prover could not show that play always ends."),
  };
  return folded(reasons[proof.hindrance], paragraph(detail));
}

/** @param {string} about It has ranges such as k=1..6 and n=0.., which has no end. */
const withSigns = (about) =>
  about
    .replace(/(\d\.\.\d*) (?=\w+=)/g, "$1, ")
    .replace(/(\w+)=(\d+)\.\.(\d*)(?![\d.]|,\d)/g, (_, name, least, most) =>
      !most
        ? `${name} ≥ ${least}`
        : most === least
          ? `${name} = ${most}`
          : `${least} ≤ ${name} ≤ ${most}`,
    );

/** @param {unknown} error */
function refusalOnly(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

export class Answer {
  #bench;
  #walks;

  /** @param {import("./parts.js").Bench} bench */
  constructor(bench) {
    const { draft } = (this.#bench = bench);
    this.#walks = { found: bench.result([]), tested: bench.result([]) };
    const found = bench.result(familyNames);
    const tested = bench.result([...familyNames, "formula"]);
    const formula = draft.bind(
      "formula",
      textArea({ rows: 2, required: true, placeholder: "n % 4 == 0" }),
    );
    const label = labelled("", formula);
    const own = folded(
      msg("Test a formula of your own"),
      form(
        "stage",
        () => tested.run((work) => this.#test(work)),
        label,
        element("button", {}, msg("Test the formula")),
      ),
      tested.root,
    );
    draft.watch(["formula", "show", "misere"], () => {
      own.open ||= draft.fields.formula !== "";
      label.children[0].textContent = familyOf(draft.fields).value
        ? msg("The Grundy value is")
        : msg("The player to move loses just when");
    });
    this.root = step(
      "answer",
      msg("Get the answer"),
      element(
        "button",
        { class: "primary", onclick: () => found.run((work) => this.#find(work)) },
        msg("Find the answer"),
      ),
      found.root,
      own,
    );
  }

  /**
   * The prover and the search for a formula run side by side, and each shows what it has at once.
   * @param {Work} work
   */
  async #find({ ask, show }) {
    const { fields } = this.#bench.draft;
    if (hasNoFamily(fields))
      return show(
        paragraph(
          msg("No formula can be sought for rules on strings. Solve or play a position below."),
        ),
      );
    const family = familyOf(fields);
    /** @type {Proof | Refusal | undefined} */
    let proof;
    /** @type {Guess | Refusal | undefined} */
    let guess;
    const headline = element("div", { class: "stage" });
    const beyond = element("div", { class: "stage" });
    const showBest = () => {
      const pattern = guess instanceof Refusal ? undefined : guess?.patterns[0];
      if (proof instanceof Refusal || !proof?.proved) {
        if (guess && !(guess instanceof Refusal) && (pattern || proof))
          show(this.#observed(guess, proof));
        return;
      }
      // Words that come later must not disturb a reader who is stepping through the automaton.
      const own = pattern?.proved ? pattern : undefined;
      fill(headline, own && inWords(own), formulaOf(own ?? proof));
      // The proof covers only the parameters in the ranges.
      const mayGoFurther = pattern && !own && variablesIn(family.position).parameters.length > 0;
      fill(beyond, mayGoFurther && this.#offerToDeclare(pattern));
      if (!headline.isConnected) show(this.#proved(proof, headline, this.#walks.found), beyond);
    };
    await Promise.all([
      ask("prove", family)
        .catch(refusalOnly)
        .then((reply) => ((proof = reply), showBest())),
      ask("guess", family)
        .catch(refusalOnly)
        .then((reply) => ((guess = reply), showBest())),
    ]);
    if (headline.isConnected) return;
    if (guess instanceof Refusal) throw guess;
    // Given the formula, the prover may succeed after all.
    const { proved, loses_if, value_is } = guess?.patterns[0] ?? {};
    if (!proved) return;
    proof = await ask("prove", { ...family, loses_if, value_is }).catch(refusalOnly);
    showBest();
  }

  /** @param {Work} work */
  async #test({ ask, show }) {
    const { fields } = this.#bench.draft;
    const family = familyOf(fields);
    const claim = { ...family, [family.value ? "value_is" : "loses_if"]: fields.formula };
    const { counterexample, checked, stopped } = await ask("check", claim);
    if (counterexample) return show(refutation(counterexample));
    const observed = [
      verdict("observed", msg("Observed, not proved")),
      paragraph(msg("It fits all {} positions that were tried.", checked)),
      caveat(stopped && words.cutShort(stopped)),
    ];
    show(observed, hint(msg("Looking for a proof…")));
    const proof = await ask("prove", claim).catch(refusalOnly);
    if (proof instanceof Refusal || proof.proved === null) show(observed, whyNoProof(proof));
    else if (proof.counterexample) show(refutation(proof.counterexample));
    else
      show(
        this.#proved(
          proof,
          element("div", { class: "stage" }, formulaOf(proof)),
          this.#walks.tested,
        ),
      );
  }

  #playHuge() {
    const { example, play, solve } = this.#bench;
    let added = -5;
    const huge = example.replace(/(?<= )\d+(?= |$)/g, () =>
      `10^18+${(added += 5)}`.replace(/\+0$/, ""),
    );
    if (huge) play(huge);
    else solve("");
  }

  /**
   * @param {Proof} proof
   * @param {HTMLElement} headline
   * @param {import("./result.js").Result} walk For the steps through its automaton.
   */
  #proved(proof, headline, walk) {
    const { about, rank, certificate } = proof;
    const machine = stepper(proof, this.#bench, walk);
    machine.open = !headline.hasChildNodes();
    return [
      verdict("proved", msg("Proved")),
      headline,
      paragraph(msg("This holds for {}.", withSigns(about))),
      rank.length > 0 &&
        paragraph(
          rank.length === 1
            ? msg("Play ends, since each move lowers {}.", rank[0])
            : msg(
                "Play ends, since each move lowers the first that it changes of: {}.",
                rank.join("; "),
              ),
        ),
      machine,
      element(
        "div",
        { class: "actions" },
        action(msg("Play at 10^18"), () => this.#playHuge()),
        action(msg("Download the certificate"), () =>
          download("proof.json", textFile(certificate)),
        ),
      ),
      hint(
        msg(
          "A certificate is a file with the rules and the proof. The program lastmove can check it by itself.",
        ),
      ),
    ];
  }

  /**
   * @param {Guess} guess
   * @param {Proof | Refusal | undefined} proof It is still being looked for if it is missing.
   */
  #observed({ patterns: [pattern], checked, draws, stopped, terms, terms_are }, proof) {
    const rest = [
      caveat(stopped && words.cutShort(stopped)),
      Number(draws) > 0 &&
        paragraph(msg("{} of the positions are draws, which count as not lost.", draws)),
      proof ? whyNoProof(proof) : hint(msg("Looking for a proof…")),
    ];
    if (!pattern) {
      return [
        verdict("open", msg("No formula was found")),
        paragraph(
          msg(
            "The picture is still exact. You can solve and play positions, and a program can fill a table.",
          ),
        ),
        terms.length > 0 && paragraph(msg("{}: {}", terms_are, `${terms.join(", ")}, …`)),
        ...rest,
      ];
    }
    const { checked_beyond, ranges_beyond, untested_constants } = pattern;
    return [
      verdict("observed", msg("Observed, not proved")),
      inWords(pattern),
      ...formulaOf(pattern),
      paragraph(
        words.sentences(
          msg("It fits all {} positions that were tried.", checked),
          Number(checked_beyond) > 0
            ? msg("It also fits {} more, in {}.", checked_beyond, ranges_beyond.join(" "))
            : "",
        ),
      ),
      caveat(
        untested_constants.length > 0 &&
          msg(
            "It was not tested near these numbers of the rules: {}.",
            untested_constants.join(", "),
          ),
      ),
      ...rest,
      this.#offerToDeclare(pattern),
    ];
  }

  /** @param {import("../../src/types.js").Pattern} pattern */
  #offerToDeclare({ declaration }) {
    if (!declaration) return null;
    return folded(
      msg("Use it for large positions"),
      paragraph(
        msg(
          "With this in the rules, positions that no proof covers are answered by the formula. Those answers say that they assume it.",
        ),
      ),
      element("pre", { class: "formula", tabindex: 0 }, declaration),
      /\bdeclare\b/.test(this.#bench.draft.fields.rules)
        ? hint(msg("Rules may call declare only once, so join it to the call that they have."))
        : action(msg("Add it to the rules"), () => this.#bench.addToRules(declaration)),
    );
  }
}
