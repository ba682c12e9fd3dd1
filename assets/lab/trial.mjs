/** One experiment's results in this tab, and the chain of requests that adds to them. */

import { ask, Refusal, retryDelay, sleep } from "../run/api.mjs";
import { keep, kept } from "../run/storage.mjs";
import { changed } from "../run/store.mjs";

/** @typedef {{name: string, columns: number, y: number[], X: string, indicators: number[]}} Table */

export class Trial {
  /** @type {number[][]} those of the first so many jobs */
  results = [];
  /** @type {number[][] | null} the finished results that it is being run again in place of */
  earlier = null;
  /** False if a reload would lose results. */
  isKept = true;
  /** How many there are to do. The first figure tells. */
  jobs = 0;
  /** Requests in a row that got no answer. */
  failures = 0;
  view = "";
  /** @type {object | null} how far the next job has come */
  #checkpoint = null;
  /** @type {AbortController | null} */
  #running = null;
  #key;

  /**
   * @param {string} experiment
   * @param {{table: Table | null, generated: boolean}} data a null table is the usual one
   * @param {string} key under which it outlives the page
   */
  constructor(experiment, { table, generated }, key) {
    this.experiment = experiment;
    this.table = table;
    this.generated = generated;
    this.#key = key;
    Object.assign(this, kept(key));
  }

  get running() {
    return this.#running !== null;
  }

  get finished() {
    return this.jobs > 0 && this.results.length === this.jobs;
  }

  /** Goes on from where it stopped, or starts again if it had finished. Rejects on a refusal. */
  async run() {
    if (this.finished) [this.earlier, this.results] = [this.results, []];
    const running = new AbortController();
    this.#running = running;
    try {
      while (!this.finished && !running.signal.aborted) {
        changed();
        await this.#step(running.signal);
      }
    } finally {
      if (this.#running === running) this.cancel();
      changed();
    }
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
    this.failures = 0;
    changed();
  }

  /** Gives up running it again, and takes the earlier results back. */
  revert() {
    this.cancel();
    [this.results, this.earlier, this.#checkpoint] = [this.earlier ?? this.results, null, null];
    this.#keep();
  }

  #keep() {
    const { results, earlier, jobs } = this;
    this.isKept = keep(this.#key, { results, earlier, jobs });
  }

  /**
   * @param {boolean} narrow
   * @returns {Promise<Figure & {jobs: number, table: string | null}>}
   */
  async figure(narrow) {
    const figure = await ask("lab/figure", this.#withResults({ view: this.view, narrow }));
    this.jobs = figure.jobs;
    return figure;
  }

  /** @returns {Promise<string>} */
  async csv() {
    return (await ask("lab/csv", this.#withResults())).csv;
  }

  /** @param {AbortSignal} signal */
  async #step(signal) {
    const { experiment, table, generated, results } = this;
    const body = {
      experiment,
      table,
      generated,
      job: results.length,
      checkpoint: this.#checkpoint,
    };
    try {
      const reply = await ask("lab/work", JSON.stringify(body), signal);
      if (signal.aborted) return;
      this.results.push(...reply.results);
      this.#checkpoint = reply.checkpoint;
      this.failures = 0;
      if (this.finished) this.earlier = null;
      if (reply.results.length) this.#keep();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (signal.aborted) return;
      await sleep(retryDelay(this.failures++));
    }
  }

  #withResults(more = {}) {
    const { experiment, generated, results } = this;
    const table = this.table && { ...this.table, X: undefined, indicators: undefined };
    return JSON.stringify({ experiment, table, generated, results, ...more });
  }
}
