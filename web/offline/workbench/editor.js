// A text editor for Lua, which can mark a line as wrong.
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { element } from "../../src/dom.js";

export class Editor {
  #extensions;
  #view;
  root = element("div", { class: "editor" });

  /**
   * @param {string} label
   * @param {(text: string) => void} onChange
   */
  constructor(label, onChange) {
    this.#extensions = [
      basicSetup,
      StreamLanguage.define(lua),
      syntaxHighlighting(classHighlighter), // so that the style sheet has the colours
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && onChange(String(state.doc)),
      ),
    ];
    this.#view = new EditorView({ extensions: this.#extensions, parent: this.root });
  }

  /**
   * Begins afresh, so that Undo cannot bring in the text of another game.
   * @param {string} doc
   */
  open(doc) {
    this.#view.destroy();
    this.#view = new EditorView({ doc, extensions: this.#extensions, parent: this.root });
  }

  /**
   * As if it were typed.
   * @param {string} line
   */
  append(line) {
    const { doc } = this.#view.state;
    const insert = `${String(doc).endsWith("\n") ? "" : "\n"}\n${line}\n`;
    this.#view.dispatch({ changes: { from: doc.length, insert } });
  }

  /**
   * @param {number | null} line Null takes the mark away.
   * @param {string} message
   */
  mark(line, message = "") {
    const { state } = this.#view;
    const lines = line ? [state.doc.line(Math.min(line, state.doc.lines))] : [];
    const severity = /** @type {const} */ ("error");
    const marks = lines.map(({ from, to }) => ({ from, to, severity, message }));
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  close() {
    this.#view.destroy();
  }
}
