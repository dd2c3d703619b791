// Heaps and stairs: stones to point at, or a number field where there are too many.
import { all, element, fill, form, range, textField } from "../dom.js";
import { words } from "../words.js";
import { groups } from "./scene.js";

/** @param {import("./scene.js").Scene} scene */
export function drawHeaps(scene) {
  const { kind, pieces, outline, mostStones, severalHeaps } = scene.board;
  const label = kind === "stairs" ? words.stair : words.heap;
  const justTaken = new Map(
    groups(scene.latest?.spot ?? [], 2).map(([take, heap]) => [+heap, +take]),
  );
  /** What is chosen or typed so far, by the heap's number. @type {Map<number, string>} */
  const takes = new Map();
  const confirm = element("button", { class: "confirm", "data-text": words.take }, words.take);

  /**
   * @param {number} heap
   * @param {HTMLElement} stone
   * @param {number} take
   */
  function choose(heap, stone, take) {
    const wasChosen = takes.get(heap) === String(take);
    takes.set(heap, wasChosen ? "" : String(take));
    for (const other of all(stone.parentElement ?? stone, "button"))
      other.setAttribute("aria-pressed", String(other === stone && !wasChosen));
    const parts = [...takes].filter(([, taken]) => taken).toSorted(([a], [b]) => a - b);
    confirm.dataset.chosen = scene.nameOf(parts.flatMap(([number, taken]) => [taken, number]));
  }

  /** @param {number} heap */
  function stones(heap) {
    const size = Number(pieces[heap - 1]);
    const present = range(1, size).map((place) => {
      const take = size - place + 1;
      const inSteps = { "aria-pressed": "false", onclick: () => choose(heap, stone, take) };
      /** @type {HTMLElement} */
      const stone = scene.button(
        [take, heap],
        {
          class: "stone",
          "data-part": severalHeaps && `${take} ${heap}`,
          ...(severalHeaps && inSteps),
        },
        take,
      );
      return stone;
    });
    const lastFresh = size + (justTaken.get(heap) ?? 0);
    const began = Number(outline[heap - 1]);
    const places = began > mostStones ? size : Math.max(began, lastFresh);
    const gone = range(size + 1, places).map((place) =>
      element("span", {
        class: place <= lastFresh ? "stone gone latest" : "stone gone",
        "data-player": scene.latest?.player,
      }),
    );
    return element("div", { class: "stones" }, present, gone);
  }

  /** @param {number} heap */
  function numberField(heap) {
    const field = textField({
      "aria-label": words.howMany(label(heap)),
      placeholder: words.amount,
    });
    field.addEventListener("input", () => {
      takes.set(heap, field.value.normalize("NFKC").trim());
      delete confirm.dataset.chosen;
      delete confirm.dataset.result;
    });
    return element("div", { class: "pile" }, element("b", {}, pieces[heap - 1]), field);
  }

  const isLarge = pieces.map((size) => Number(size) > mostStones);
  const rows = pieces.map((size, index) => {
    const heap = index + 1;
    return element(
      "div",
      { class: "heap", role: "group", "aria-label": `${label(heap)}: ${size}`, "--step": index },
      element("div", { class: "name" }, label(heap), !isLarge[index] && element("b", {}, size)),
      isLarge[index] ? numberField(heap) : stones(heap),
    );
  });
  function submit() {
    const given = [...takes].filter(([, take]) => take !== "");
    const isNumber = (/** @type {string} */ take) =>
      /^(?!0+$)(\d+|\d+e\d+|(\d+\*)?\d+\^\d+([-+]\d+)?)$/.test(take);
    if (given.length > 0 && given.every(([, take]) => isNumber(take)))
      scene.play(given.flatMap(([heap, take]) => [take, "from", heap]));
    else fill(advice, isLarge.includes(true) ? words.notAnAmount : words.tips.several);
  }
  const advice = element("p", { class: "tip", role: "status" });
  const needsButton = !scene.isOver && (severalHeaps || isLarge.includes(true));
  const drawing = form(
    kind,
    submit,
    kind === "stairs" ? rows.reverse() : rows,
    needsButton && [confirm, advice],
  );
  const longest = Math.max(
    ...[...outline, ...pieces].map(Number).filter((n) => n <= mostStones),
    1,
  );
  const lines = Math.ceil(longest / 12);
  drawing.style.setProperty("--longest", String(lines > 2 ? 10 : Math.ceil(longest / lines)));
  return drawing;
}
