// Which game is open. A link or an example becomes a game of its own once it is changed, and every
// change is saved at once.
import { link, readAddress } from "../../src/address.js";
import { element, fill, labelled, menu, textField } from "../../src/dom.js";
import { msg } from "../../src/words.js";
import { allNames, completed } from "./draft.js";
import { examples } from "./examples.js";
import * as saved from "./saved.js";

/** @typedef {import("./draft.js").Fields} Fields */

/** @param {Fields} fields A judge's sample may be too long for an address. */
const linkTo = (fields) => link("rules", { ...fields, sample: "", expected: "" });

export class Games {
  #draft;
  /** Null until the game is saved. @type {string | null} */
  #key = null;
  #addressing = 0;
  #list = menu([], () => this.#go(this.#list.value));
  #examples = menu(
    [
      ["", msg("Choose…")],
      ...examples().map(({ name }) => /** @type {[string, string]} */ ([name, name])),
    ],
    () => this.#go(null, examples()[this.#examples.selectedIndex - 1]),
  );
  #delete = element("button", { onclick: () => this.#deleteGame() }, msg("Delete"));
  #notice = element("p", { class: "notice", role: "status" });
  #warning = element("p", { class: "problem", role: "alert" });

  /** @param {StorageEvent} event Of another tab. */
  #follow = ({ key }) => {
    const fields = key === this.#key && saved.savedGame(key);
    if (fields) this.#draft.open(fields);
    this.#listGames();
  };

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    this.root = element(
      "section",
      { class: "panel games", "aria-label": msg("Your games") },
      element(
        "div",
        { class: "fields" },
        labelled(msg("Your games"), this.#list),
        labelled(msg("Name"), draft.bind("name", textField({ class: "prose" }))),
        labelled(msg("Examples"), this.#examples),
        element(
          "div",
          { class: "actions" },
          element("button", { onclick: () => this.#begin() }, msg("New game")),
          element("button", { onclick: () => this.#share() }, msg("Copy link")),
          this.#delete,
        ),
      ),
      this.#notice,
      this.#warning,
    );
    draft.watch(allNames, (isTyped) => isTyped && this.#save());
    addEventListener("storage", this.#follow);
    saved.adoptOldGame();
  }

  /** @param {URLSearchParams} address */
  show(address) {
    // The history knows the game even if the address is a few letters behind.
    const known = history.state?.game;
    if (saved.savedGame(known)) return this.#open(known);
    if (String(address) === "") return this.#open(saved.lastOpened() ?? null, examples()[0]);
    const given = completed(address);
    const hasOnlyRules = [...address.keys()].every((name) => name === "rules");
    const same = saved
      .savedGames()
      .filter(({ fields }) =>
        hasOnlyRules ? fields.rules === given.rules : linkTo(fields) === linkTo(given),
      );
    const best = same.find(({ key }) => key === saved.lastOpened()) ?? same.at(-1);
    const example = examples().find(
      (each) =>
        linkTo(completed(each)) === linkTo(given) || (hasOnlyRules && each.rules === given.rules),
    );
    this.#open(best?.key ?? null, example ?? given);
  }

  close() {
    clearTimeout(this.#addressing);
    removeEventListener("storage", this.#follow);
  }

  /**
   * @param {string | null} key
   * @param {Partial<Fields>} unsaved What to open if there is no key.
   */
  #open(key, unsaved = {}) {
    this.#key = key;
    if (key) saved.noteOpened(key);
    this.#draft.open(saved.savedGame(key) ?? completed(unsaved));
    this.#examples.value = "";
    fill(this.#notice);
    this.#listGames();
    this.#setAddress();
  }

  /**
   * The same, as a step for the back button.
   * @param {string | null} key
   * @param {Partial<Fields>} [unsaved]
   */
  #go(key, unsaved) {
    this.#setAddress();
    history.pushState(null, "", "#rules");
    this.#open(key, unsaved);
  }

  #begin() {
    const comment = msg("Call move with each position that one move can leave.");
    const rules = `function moves(n)\n  -- ${comment}\n  if n >= 1 then move(n - 1) end\nend\n`;
    this.#go(null, { name: saved.freeName(msg("My game")), rules });
  }

  #save() {
    const isNew = this.#key === null;
    const name = isNew && saved.freeName(this.#draft.fields.name || msg("My game"));
    this.#key ??= saved.newKey();
    const isKept = saved.save(this.#key, this.#draft.fields);
    fill(
      this.#warning,
      !isKept &&
        msg("This browser will not keep your games. Copy the link before you close the page."),
    );
    if (name) {
      saved.noteOpened(this.#key);
      this.#draft.change({ name });
      this.#setAddress();
    }
    this.#listGames();
    // Browsers allow only so many changes of the address a minute.
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(
      () => history.state?.game === this.#key && this.#setAddress(),
      400,
    );
  }

  #setAddress() {
    clearTimeout(this.#addressing);
    if (readAddress().view === "rules")
      history.replaceState({ game: this.#key }, "", linkTo(this.#draft.fields));
  }

  #listGames() {
    const games = saved.savedGames();
    const nameOf = (/** @type {Fields} */ { name }) => name || msg("Without a name");
    fill(
      this.#list,
      games.map(({ key, fields }) => element("option", { value: key }, nameOf(fields))),
      this.#key === null &&
        element(
          "option",
          { value: "" },
          msg("{} (saved once you change it)", nameOf(this.#draft.fields)),
        ),
    );
    this.#list.value = this.#key ?? "";
    this.#delete.disabled = this.#key === null;
  }

  #deleteGame() {
    const [key, fields] = [this.#key ?? "", this.#draft.fields];
    saved.save(key, null);
    this.#go(saved.lastOpened() ?? null, examples()[0]);
    const onclick = () => {
      saved.save(key, fields);
      this.#go(key);
    };
    const back = element("button", { onclick }, msg("Bring it back"));
    fill(this.#notice, msg("“{}” is deleted.", fields.name), " ", back);
    back.focus();
  }

  async #share() {
    this.#setAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      fill(this.#notice, msg("The link is copied. It holds all but a judge’s sample."));
    } catch {
      fill(this.#notice, msg("Copy the page’s address. It holds all but a judge’s sample."));
    }
  }
}
