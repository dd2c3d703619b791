/** A part of the page that follows the address. It wants only the answers to its latest questions. */
export class View {
  #asking = new AbortController();

  get signal() {
    return this.#asking.signal;
  }

  /** Calls off what was asked so far, which also stops the server's work on it. */
  startAfresh() {
    this.#asking.abort();
    this.#asking = new AbortController();
  }

  close() {
    this.#asking.abort();
  }
}
