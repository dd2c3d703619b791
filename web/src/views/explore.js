// A family of positions as a picture.
import { gameLink, go, pictureLink, readPicture } from "../address.js";
import { ChartFigure } from "../charts/figure.js";
import { element, fill, form, labelled, menu, textField } from "../dom.js";
import { ask, attempt } from "../server.js";
import { words } from "../words.js";
import { View } from "./view.js";

const examples = [
  { position: "wythoff a b", to: "60", value: false },
  { position: "nim a b", to: "63", value: true },
  { position: "kayles n", to: "160", value: true },
  { position: "grundy n", to: "5000", value: true },
  { position: "bash:k n", to: "40", value: false },
  { position: "fibonacci n max=m", to: "60", value: true },
  { position: "euclid a b", to: "80", value: false },
  { position: "juniper n", to: "140", value: false },
];

export class ExploreView extends View {
  #position = textField({ required: true });
  #to = textField({ inputmode: "numeric", class: "short" });
  #shows = menu(
    [
      ["outcome", words.whoWins],
      ["value", words.values],
    ],
    () => this.#submit(),
  );
  #problem = element("p", { class: "problem", role: "alert" });
  #remark = element("p", { class: "lead", role: "status" });
  #figure = new ChartFigure((position) => (location.hash = gameLink({ position })));

  root = element(
    "div",
    { class: "explore" },
    element("h1", {}, words.exploreHeadline),
    element("p", { class: "lead" }, words.exploreIntroduction),
    form(
      "inline",
      () => this.#submit(),
      labelled(words.position, this.#position),
      labelled(words.upTo, this.#to),
      labelled(words.show, this.#shows),
      element("button", { class: "primary" }, words.draw),
    ),
    element(
      "p",
      { class: "chips" },
      examples.map((picture) => element("a", { href: pictureLink(picture) }, picture.position)),
    ),
    this.#problem,
    this.#remark,
    this.#figure.root,
  );

  /** @param {URLSearchParams} fields */
  show(fields) {
    const { position, to, value } = readPicture(fields) ?? examples[0];
    this.#position.value = position;
    this.#to.value = to;
    this.#shows.value = value ? "value" : "outcome";
    this.#figure.root.classList.add("stale");
    fill(this.#problem);
    fill(this.#remark);
    this.startAfresh();
    attempt(
      async () => {
        const chart = await ask("chart", { position, to: to || null, value }, this.signal);
        this.#to.value = String(chart.axes[0].count - 1);
        fill(this.#remark, chart.position !== position && words.readAs(chart.position));
        fill(this.#problem, chart.stopped && words.cutShort(chart.stopped));
        this.#figure.root.classList.remove("stale");
        this.#figure.show(chart);
      },
      (message) => {
        fill(this.#problem, message);
        this.#figure.root.hidden = true;
      },
    );
  }

  close() {
    super.close();
    this.#figure.close();
  }

  #submit() {
    const value = this.#shows.value === "value";
    go(pictureLink({ position: this.#position.value, to: this.#to.value, value }));
  }
}
