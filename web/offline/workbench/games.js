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

/** What was open last, if it was not saved. @type {Fields | null} */
let lastUnsaved = null;

export class Games {
  #draft;
  /** Null until the game is saved. @type {string | null} */
  #key = null;
  #isKept = true;
  #addressing = 0;
  #list = menu([], () => this.#go(this.#list.value));
  #examples = menu(
    [
      ["", msg("Choose…")],
      ...examples().map(({ name }) => /** @type {[string, string]} */ ([name, name])),
    ],
    () => this.#go(null, examples()[this.#examples.selectedIndex - 1]),
  );
  #delete = element(
    "button",
    { onclick: (/** @type {MouseEvent} */ { detail }) => detail > 1 || this.#deleteGame() },
    msg("Delete"),
  );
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
    // The link from a game that is being played has no more than these.
    const isFromPlay = [...address.keys()].every((name) => ["rules", "misere"].includes(name));
    /** @param {Fields} fields */
    const isMeant = (fields) =>
      isFromPlay
        ? fields.rules === given.rules && fields.misere === given.misere
        : linkTo(fields) === linkTo(given);
    if (lastUnsaved && isMeant(lastUnsaved)) return this.#open(null, lastUnsaved);
    const same = saved.savedGames().filter(({ fields }) => isMeant(fields));
    const best = same.find(({ key }) => key === saved.lastOpened()) ?? same.at(-1);
    this.#open(best?.key ?? null, examples().map(completed).find(isMeant) ?? given);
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
    lastUnsaved = key ? null : this.#draft.fields;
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
    const { fields } = this.#draft;
    const isNew = this.#key === null;
    const wasKept = this.#isKept;
    this.#key ??= saved.newKey();
    // It takes a name that no other has, unless the name is what is being typed.
    const name =
      isNew && fields.name === lastUnsaved?.name
        ? saved.freeName(fields.name || msg("My game"))
        : fields.name;
    lastUnsaved = null;
    if (isNew) saved.noteOpened(this.#key);
    this.#isKept = saved.save(this.#key, fields);
    this.#draft.change({ name });
    fill(
      this.#warning,
      !this.#isKept &&
        msg("This browser will not keep your games. Copy the link before you close the page."),
    );
    this.#listGames();
    if (isNew || wasKept !== this.#isKept) return this.#setAddress();
    // Browsers allow only so many changes of the address a minute.
    clearTimeout(this.#addressing);
    const hash = location.hash;
    this.#addressing = setTimeout(() => location.hash === hash && this.#setAddress(), 400);
  }

  // What the browser has not kept is newer in the address, so that must count after a reload.
  #setAddress() {
    clearTimeout(this.#addressing);
    if (readAddress().view === "rules")
      history.replaceState(
        { game: this.#isKept ? this.#key : null },
        "",
        linkTo(this.#draft.fields),
      );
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
