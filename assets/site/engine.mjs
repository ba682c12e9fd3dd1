/** Hands requests to the worker one at a time. It speaks of its loading only once one has had to wait. */

import { config } from "../config.mjs";
import { Refusal } from "../run/api.mjs";
import { notify } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { STALL_MS } from "./download.mjs";

/** @typedef {{route: string, body?: string | Blob, readers?: Blob}} Request A table needs `readers`. */

/**
 * @typedef {object} Job
 * @property {Request} request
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
  /** @type {Worker | null} */
  #worker = null;
  #ready = false;
  #needed = false;
  #downloaded = 0;
  /** @type {RequestCache} The folder's name is a digest, so any stored copy is good, whatever the host says. */
  #cache = "force-cache";
  #stall = 0;

  /**
   * @param {{folder: string, sizes: Record<string, number>}} files
   * @param {object} words that it needs besides the page's
   */
  constructor(files, words) {
    this.files = files;
    this.words = words;
  }

  /** Does nothing if it is loading or has loaded. */
  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
    this.#worker.onerror = ({ message }) => this.#fail(message || say("site.lost"));
    this.#worker.onmessage = ({ data: { progress, ready, reply, failure } }) => {
      clearTimeout(this.#stall);
      if (progress) this.#watch(progress);
      else if (ready) {
        this.#ready = true;
        notify("engine", "");
      } else if (reply) {
        const { refusal, ...answer } = JSON.parse(reply);
        if (refusal) this.#current?.reject(new Refusal(refusal));
        else this.#current?.resolve(answer);
        this.#current = undefined;
      } else if (failure) this.#fail(failure);
      this.#next();
    };
    const words = { ...config.words, ...this.words };
    this.#worker.postMessage({ engine: { ...this.files, cache: this.#cache }, words });
    document.documentElement.classList.remove("no-engine");
    this.#watch(0);
  }

  /**
   * The worker watches its downloads, but cannot watch the loading of scripts.
   * @param {number} downloaded
   */
  #watch(downloaded) {
    this.#stall = setTimeout(() => this.#fail(say("site.stalled")), 2 * STALL_MS);
    this.#downloaded = downloaded;
    this.#report();
  }

  /** It names the last thing that the visitor asked for, so that no button seems dead. */
  #report() {
    if (!this.#needed || this.#ready) return;
    const routes = this.#waiting.map(({ request }) => request.route);
    const route = routes.findLast((each) => each in config.words.site.pending);
    const text = route ? say(`site.pending.${route}`) : say("site.loading");
    notify("engine", text, { tone: "note", progress: DOWNLOAD_SHARE * this.#downloaded });
  }

  /** @param {string} why */
  #fail(why) {
    clearTimeout(this.#stall);
    this.#worker?.terminate();
    const what = this.#ready ? "stopped" : "not_loaded";
    // Whoever waits for a file or a script is told at once, since a dialog may cover the notice.
    const files = this.#waiting.filter(
      ({ request }) => request.body instanceof Blob || request.route === "script",
    );
    for (const job of [this.#current, ...files])
      job?.reject(new Refusal(say(`site.${what}.refusal`, { why })));
    this.#waiting = this.#waiting.filter((job) => !files.includes(job));
    // What the browser has stored may be what failed.
    this.#cache = this.#ready ? "force-cache" : "reload";
    [this.#worker, this.#ready, this.#current] = [null, false, undefined];
    if (!this.#needed) return; // the first request starts it again
    document.documentElement.classList.add("no-engine");
    document.documentElement.style.setProperty("--no-engine", JSON.stringify(say("site.waiting")));
    notify("engine", say(`site.${what}.notice`, { why }), {
      action: [say("site.try_again"), () => this.start()],
    });
  }

  /**
   * As `ask`.
   * @param {Request} request
   * @param {AbortSignal} [cancel]
   */
  ask(request, cancel) {
    return new Promise((resolve, reject) => {
      cancel?.throwIfAborted();
      cancel?.addEventListener("abort", () => reject(cancel.reason));
      this.#waiting.push({ request, cancel, resolve, reject });
      this.#needed = true;
      this.start();
      this.#report();
      this.#next();
    });
  }

  #next() {
    this.#waiting = this.#waiting.filter(({ cancel }) => !cancel?.aborted);
    if (!this.#ready || this.#current) return;
    this.#current = this.#waiting.shift();
    if (this.#current) this.#worker?.postMessage({ request: this.#current.request });
  }
}
