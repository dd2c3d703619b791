// The frame of the page, and which view the address asks for.
import { readAddress } from "./address.js";
import { element, fill } from "./dom.js";
import { chinese } from "./languages/chinese.js";
import { english } from "./languages/english.js";
import { ExploreView } from "./views/explore.js";
import { HomeView } from "./views/home.js";
import { PlayView } from "./views/play.js";
import { switchLanguage, words } from "./words.js";

const header = element("header");
const main = element("main", { tabindex: -1 });

/** @type {HomeView | PlayView | ExploreView | null} */
let view = null;

function changeLanguage() {
  switchLanguage();
  view?.close();
  view = null;
  follow();
  header.querySelector("button")?.focus();
}

/** @param {boolean} isExploring */
function drawHeader(isExploring) {
  const other = words === english ? chinese : english;
  document.documentElement.lang = words.tag;
  fill(
    header,
    element(
      "a",
      { class: "brand", href: "#" },
      element("img", { src: "pictures/icon.svg", alt: "" }),
      "lastmove",
    ),
    element(
      "nav",
      {},
      element("a", { href: "#", "aria-current": !isExploring && "true" }, words.play),
      element("a", { href: "#explore", "aria-current": isExploring && "true" }, words.explore),
    ),
    element("button", { class: "quiet", lang: other.tag, onclick: changeLanguage }, other.ownName),
  );
}

function follow() {
  const { view: name, fields } = readAddress();
  const View = name === "play" ? PlayView : name === "explore" ? ExploreView : HomeView;
  if (!(view instanceof View)) {
    const isArriving = view !== null;
    view?.close();
    view = new View();
    document.title = "lastmove";
    drawHeader(View === ExploreView);
    fill(main, view.root);
    if (isArriving) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }
  view.show(fields);
}

document.body.append(header, main);
addEventListener("hashchange", follow);
follow();
