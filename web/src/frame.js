// The frame of the page, and which view the address asks for.
import { readAddress } from "./address.js";
import { element, fill } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask, attempt } from "./server.js";
import { ExploreView } from "./views/explore.js";
import { HomeView } from "./views/home.js";
import { PlayView } from "./views/play.js";
import { language, setLanguage, words } from "./words.js";

const header = element("header");
const main = element("main", { tabindex: -1 });

const footer = element("footer");

/** @typedef {import("./views/view.js").View & {root: HTMLElement, show(fields: URLSearchParams): void}} Shown */
/** @typedef {Record<string, {View: new () => Shown, title?: () => string}>} Views By their addresses. */

/** @type {Views} */
const views = {
  "": { View: HomeView, title: () => words.play },
  play: { View: PlayView },
  explore: { View: ExploreView, title: () => words.explore },
};

/** @type {Shown | null} */
let view = null;
/** @type {() => Node[]} */
let smallPrint = () => [];

/** How far each view was scrolled when it was left, for the back button. @type {Map<string, number>} */
const scrolls = new Map();

/** @type {Record<string, string>} */
let languages = {};

/**
 * If the server does not answer, the page stays in the language that it has.
 * @param {string} tag
 */
function speak(tag) {
  const work = async () => {
    const reply = await ask("words", { lang: tag }, new AbortController().signal);
    languages = reply.languages;
    setLanguage(tag, reply.words);
  };
  return attempt(work, () => {});
}

/** support.js has shown a message if not. */
export function isSupported() {
  return document.getElementById("too-old")?.hidden;
}

/** @param {string} tag */
async function changeLanguage(tag) {
  remember("language", tag);
  await speak(tag);
  view?.close();
  view = null;
  follow();
  header.querySelector("button")?.focus();
}

/** @param {string} current */
function drawFrame(current) {
  const tabs = Object.entries(views).map(
    ([name, { title }]) =>
      title &&
      element("a", { href: `#${name}`, "aria-current": name === current && "true" }, title()),
  );
  fill(footer, smallPrint());
  const others = Object.entries(languages).filter(([tag]) => tag !== language);
  document.documentElement.lang = words.tag;
  fill(
    header,
    element(
      "a",
      { class: "brand", href: "#" },
      element("img", { src: "pictures/icon.svg", alt: "" }),
      "lastmove",
    ),
    element("nav", {}, tabs),
    ...others.map(([tag, name]) =>
      element("button", { class: "quiet", lang: tag, onclick: () => changeLanguage(tag) }, name),
    ),
  );
}

/** @param {HashChangeEvent} [event] */
function follow(event) {
  const address = readAddress();
  const name = Object.hasOwn(views, address.view) ? address.view : "";
  const { View, title } = views[name];
  if (!(view instanceof View)) {
    const isArriving = view !== null;
    if (event) scrolls.set(new URL(event.oldURL).hash, scrollY);
    view?.close();
    view = new View();
    document.title = "lastmove";
    drawFrame(title ? name : "");
    fill(main, view.root);
    if (isArriving) {
      main.focus({ preventScroll: true });
      scrollTo(0, scrolls.get(location.hash) ?? 0);
    }
  }
  view.show(address.fields);
}

/**
 * @param {Views} moreViews
 * @param {typeof smallPrint} forFooter
 */
export async function startPage(moreViews = {}, forFooter = smallPrint) {
  Object.assign(views, moreViews);
  smallPrint = forFooter;
  history.scrollRestoration = "manual";
  await speak("en");
  const preferred = [recall("language") ?? "", ...navigator.languages]
    .map((tag) => tag.split("-")[0])
    .find((tag) => Object.hasOwn(languages, tag));
  if (preferred && preferred !== language) await speak(preferred);
  document.body.append(header, main, footer);
  addEventListener("hashchange", follow);
  follow();
}
