/** A dialog that trains a batch of runs while it is open. It keeps every batch that it has shown. */

import { config } from "../config.mjs";
import { Batch } from "../run/batch.mjs";
import { find, setText } from "../shell/dom.mjs";
import { say } from "../words.mjs";

export class BatchDialog {
  batch = new Batch([]);
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  #toggle;

  /** @param {string} id */
  constructor(id) {
    /** @type {HTMLDialogElement} */
    this.element = find(`#${id}`);
    this.#toggle = find(`[data-action="toggle-${id}"]`);
    this.#toggle.addEventListener("click", () => {
      this.batch.cancelled = !this.batch.cancelled;
      this.batch.rest();
    });
    this.element.addEventListener("close", () => this.batch.rest());
  }

  /** @param {Run[]} runs */
  knows(runs) {
    return this.#batches.has(keyOf(runs));
  }

  /** @param {Run[]} runs to train, unless equal ones have been shown before */
  choose(runs) {
    this.batch.rest();
    this.batch = this.#batches.get(keyOf(runs)) ?? new Batch(runs);
    this.#batches.set(keyOf(runs), this.batch);
  }

  /**
   * Call on every frame while it is open.
   * @param {string} ending what it says once all are done
   */
  tick(ending) {
    this.batch.tick();
    const { runs, done, finished, cancelled, training } = this.batch;
    const progress = say(cancelled ? "batch.cancelled" : "batch.training", {
      done,
      total: runs.length,
    });
    const problem = training.some((run) => run.loader.failures)
      ? say("server.offline")
      : training[0]?.loader.refusal;
    setText(find('[role="status"]', this.element), problem || (finished ? ending : progress));
    setText(this.#toggle, cancelled ? say("batch.continue") : say("batch.cancel"));
    this.#toggle.hidden = finished;
  }
}

/**
 * All that decides their results.
 * @param {Run[]} runs
 */
function keyOf(runs) {
  const names = Object.keys(config.settings).filter((name) => name !== "speed");
  const values = runs.map(({ settings }) => names.map((name) => settings[name]));
  return JSON.stringify([runs[0].settings.own, values]);
}
