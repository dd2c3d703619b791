/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, so users' text can never be read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] `onclick` listens, `--x` is a CSS variable, and
 *   what is false or missing is left out.
 * @param {(Child | Child[])[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined || value === null) continue;
    if (typeof value === "function") {
      made.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--")) {
      made.style.setProperty(name, String(value));
    } else {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(made, ...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Child | Child[])[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * @param {string} className
 * @param {() => void} submit
 * @param {(Child | Child[])[]} children
 */
export function form(className, submit, ...children) {
  const made = element("form", { class: className }, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return made;
}

/** @param {Record<string, unknown>} attributes */
export function textField(attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return element("input", { type: "text", ...plain, ...attributes });
}

/**
 * @param {[value: string, label: string][]} options
 * @param {() => void} [onchange]
 */
export function menu(options, onchange) {
  const items = options.map(([value, label]) => element("option", { value }, label));
  return element("select", { onchange }, items);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  return element("label", { class: "field" }, element("span", {}, label), control);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The numbers from `first` to `last`.
 * @param {number} first
 * @param {number} last
 */
export function range(first, last) {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
}
