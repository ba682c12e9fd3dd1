/** Hands requests to the worker one at a time, and says how its loading goes. */

import { Refusal } from "../run/api.mjs";
import { notify } from "../shell/notices.mjs";

/**
 * @typedef {object} Job
 * @property {{route: string, body?: string | Blob}} request
 * @property {AbortSignal} [cancel]
 * @property {(reply: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** Of the bar, the download's share. The rest is Python's start. */
const DOWNLOAD_SHARE = 0.8;

export class Engine {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #current;
  /** @type {Worker | null} Null until it is ready. */
  #worker = null;

  /** @param {{folder: string, sizes: Record<string, number>, readers: string}} files */
  constructor(files) {
    this.files = files;
  }

  /** Resolves once its files have arrived. */
  start(again = false) {
    document.documentElement.classList.remove("no-engine");
    const report = (/** @type {number} */ share) =>
      notify("engine", "Loading the trainer…", {
        tone: "floating",
        progress: DOWNLOAD_SHARE * share,
      });
    report(0);
    const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => this.#fail(worker, message || "its script did not load");
    worker.onmessage = ({ data: { progress, ready, reply, failure } }) => {
      if (progress) report(progress);
      else if (ready) {
        notify("engine", "");
        this.#worker = worker;
      } else if (reply) {
        const { refusal, ...answer } = JSON.parse(reply);
        if (refusal) this.#current?.reject(new Refusal(refusal));
        else this.#current?.resolve(answer);
        this.#current = undefined;
      } else this.#fail(worker, failure);
      this.#next();
    };
    worker.postMessage({ engine: { ...this.files, again } });
    return new Promise((resolve) =>
      worker.addEventListener("message", ({ data }) => data.progress === 1 && resolve(null)),
    );
  }

  /**
   * @param {Worker} worker
   * @param {string} why
   */
  #fail(worker, why) {
    worker.terminate();
    this.#current?.reject(new Refusal(`the trainer stopped (${why})`));
    const what = this.#worker ? "stopped" : "could not be loaded";
    [this.#worker, this.#current] = [null, undefined];
    document.documentElement.classList.add("no-engine");
    notify("engine", `The trainer ${what}: ${why}.`, {
      action: ["Try again", () => this.start(true)],
    });
  }

  /**
   * As `ask`. It waits for as long as the engine is not there.
   * @param {string} route
   * @param {string | Blob} [body]
   * @param {AbortSignal} [cancel]
   */
  ask(route, body, cancel) {
    return new Promise((resolve, reject) => {
      cancel?.addEventListener("abort", () => reject(cancel.reason));
      this.#waiting.push({ request: { route, body }, cancel, resolve, reject });
      this.#next();
    });
  }

  #next() {
    this.#waiting = this.#waiting.filter(({ cancel }) => !cancel?.aborted);
    if (!this.#worker || this.#current) return;
    this.#current = this.#waiting.shift();
    if (this.#current) this.#worker.postMessage(this.#current.request);
  }
}
