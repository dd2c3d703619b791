// Answers the page's questions with a few workers, so that a long one holds up no other.
import workerSource from "lastmove:worker";
import { msg } from "../src/words.js";

/** @typedef {{path: string, fields: Record<string, unknown>, rules: string, seconds: number}} Question */

/**
 * @typedef {object} Job
 * @property {Question} question
 * @property {(reply: object) => void} finish
 * @property {(note: string) => void} [onNote]
 * @property {string} progress
 */

const mostWorkers = 4;
const patienceInMs = 80; // a new worker takes about as long to start
/** @type {Record<string, number>} */
const secondsFor = { sample: 3, chart: 10, table: 10, prove: 60, export: 60 };

/** @param {string} packed Gzipped, in base 64. */
export async function compile(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export class Engine {
  #code;
  #onChange;
  #address = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  /** @type {Map<Worker, Job | null>} */
  #workers = new Map();
  /** @type {Job[]} */
  #waiting = [];

  /**
   * @param {WebAssembly.Module} code
   * @param {(progress: string | null) => void} onChange Null when nothing is at work.
   */
  constructor(code, onChange) {
    this.#code = code;
    this.#onChange = onChange;
    this.#hire();
  }

  /** @type {import("../src/server.js").Transport} */
  ask = (route, { rules = "", ...fields }, signal, onNote) =>
    new Promise((finish) => {
      // A user's rules may have to be proved first.
      const seconds = secondsFor[route] ?? (rules ? 30 : 5);
      const question = { path: `/page/${route}`, fields, rules: String(rules), seconds };
      const job = { question, finish, onNote, progress: "" };
      this.#waiting.push(job);
      signal.addEventListener("abort", () => setTimeout(() => this.#drop(job), patienceInMs));
      this.#deal();
      setTimeout(() => this.#waiting.includes(job) && this.#hire(), 3 * patienceInMs);
    });

  stop() {
    for (const job of [...this.#waiting, ...this.#workers.values()]) if (job) this.#drop(job);
  }

  #hire() {
    const hasIdle = [...this.#workers.values()].includes(null);
    if (hasIdle || this.#workers.size >= mostWorkers) return;
    const worker = new Worker(this.#address);
    worker.addEventListener("message", ({ data }) => this.#hear(worker, data));
    worker.addEventListener("error", () => this.#hear(worker, { isSpent: true }));
    worker.postMessage(this.#code);
    this.#workers.set(worker, null);
    this.#deal();
  }

  /** @param {Worker} worker */
  #dismiss(worker) {
    worker.terminate();
    this.#workers.delete(worker);
    this.#hire();
  }

  #deal() {
    for (const [worker, running] of this.#workers) {
      const job = running ? null : this.#waiting.shift();
      if (!job) continue;
      this.#workers.set(worker, job);
      worker.postMessage(job.question);
    }
    const jobs = [...this.#workers.values()].filter((job) => job !== null);
    this.#onChange(jobs.find((job) => job.progress)?.progress ?? (jobs.length > 0 ? "" : null));
  }

  /**
   * @param {Worker} worker
   * @param {{progress?: string, note?: string, reply?: object, isSpent?: boolean, isTooDeep?: boolean}} message
   */
  #hear(worker, { progress, note, reply, isSpent, isTooDeep }) {
    const job = this.#workers.get(worker);
    if (!job) return;
    if (note !== undefined) return job.onNote?.(note);
    if (progress === undefined) {
      const message = isTooDeep
        ? msg("The answer is unknown: the work went deeper than this browser allows.")
        : msg("The answer is unknown: the work ended early, most likely for lack of memory.");
      job.finish(reply ?? { error: { message } });
      this.#workers.set(worker, null);
      if (isSpent) this.#dismiss(worker);
    }
    job.progress = progress ?? "";
    this.#deal();
  }

  /** @param {Job} job */
  #drop(job) {
    job.finish({
      error: { message: msg("Stopped, so the answer is unknown."), cause: "interrupted" },
    });
    this.#waiting = this.#waiting.filter((other) => other !== job);
    for (const [worker, running] of this.#workers) if (running === job) this.#dismiss(worker);
    this.#deal();
  }
}
