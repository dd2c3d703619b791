// The page as one file: the engine is in it, and so is the workbench.
import { element, fill } from "../src/dom.js";
import { isSupported, startPage } from "../src/frame.js";
import { useTransport } from "../src/server.js";
import { msg, words } from "../src/words.js";
import { compile, Engine } from "./engine.js";
import { WorkbenchView } from "./workbench/view.js";

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";

/** @param {WebAssembly.Module} code */
function start(code) {
  const progress = element("span");
  const stop = element("button", { onclick: () => engine.stop() });
  const busy = element("div", { class: "busy", role: "status", hidden: true }, progress, stop);
  let showing = 0;
  const engine = new Engine(code, (text) => {
    if (text === null) {
      clearTimeout(showing);
      showing = 0;
      busy.hidden = true;
      return;
    }
    showing ||= setTimeout(() => (busy.hidden = false), 600); // short work needs no word
    fill(progress, text || words.working);
    if (stop.textContent !== msg("Stop")) fill(stop, msg("Stop"));
  });

  useTransport(engine.ask);
  startPage({ rules: { View: WorkbenchView, title: () => msg("Workbench") } }, () => [
    busy,
    element(
      "details",
      {},
      element("summary", {}, msg("Licences")),
      element("pre", { tabindex: 0 }, textOf("licences")),
    ),
  ]);
}

if (isSupported()) {
  compile(textOf("engine")).then(start, () =>
    document.getElementById("too-old")?.removeAttribute("hidden"),
  );
}
