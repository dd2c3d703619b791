// All that is typed of one game. docs/formats.md says how it is stored, and put in a link.

const usual = {
  name: "",
  rules: "",
  position: "",
  ranges: "",
  where: "",
  show: "outcome",
  misere: "",
  formula: "",
  start: "",
  read: "",
  layout: "lines",
  print: "{outcome}",
  win: "win",
  lose: "lose",
  none: "",
  limits: "",
  length: "",
  cases: "",
  tests: "",
  package: "",
  sample: "",
  expected: "",
};

/** @typedef {typeof usual} Fields */
/** @typedef {keyof Fields} Name */

export const allNames = /** @type {Name[]} */ (Object.keys(usual));

/**
 * @param {URLSearchParams | Partial<Fields>} given
 * @returns {Fields}
 */
export function completed(given) {
  const query = new URLSearchParams(given);
  return {
    ...usual,
    ...Object.fromEntries(
      allNames.flatMap((name) => (query.has(name) ? [[name, query.get(name)]] : [])),
    ),
  };
}

export class Draft {
  fields = completed({});
  /** @type {{names: Name[], listener: (isTyped: boolean) => void}[]} */
  #watchers = [];

  /**
   * @param {Name[]} names
   * @param {(isTyped: boolean) => void} listener It also hears when another game is opened.
   */
  watch(names, listener) {
    this.#watchers.push({ names, listener });
  }

  /** @param {Fields} fields */
  open(fields) {
    this.fields = fields;
    for (const { listener } of this.#watchers) listener(false);
  }

  /** @param {Partial<Fields>} some */
  change(some) {
    const changed = allNames.filter((name) => name in some && some[name] !== this.fields[name]);
    this.fields = { ...this.fields, ...some };
    for (const { names, listener } of this.#watchers)
      if (names.some((name) => changed.includes(name))) listener(true);
  }

  /**
   * Keeps a control and a field the same.
   * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control
   * @param {Name} name
   * @param {Control} control
   */
  bind(name, control) {
    control.name = name;
    for (const event of ["input", "change"])
      control.addEventListener(event, () => this.change({ [name]: control.value }));
    this.watch([name], () => {
      if (control.value !== this.fields[name]) control.value = this.fields[name];
    });
    return control;
  }
}
