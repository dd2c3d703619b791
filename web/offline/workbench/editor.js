// A text editor for Lua, which can mark a line as wrong.
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { basicSetup, EditorView } from "codemirror";

export class Editor {
  #view;

  /**
   * @param {string} label
   * @param {() => void} onChange
   */
  constructor(label, onChange) {
    this.#view = new EditorView({
      extensions: [
        basicSetup,
        StreamLanguage.define(lua),
        lintGutter(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
      ],
    });
    this.root = this.#view.dom;
  }

  get value() {
    return this.#view.state.doc.toString();
  }

  set value(insert) {
    if (insert !== this.value)
      this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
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
