/** Trains many runs to their last epochs, a few at a time. The latest batches are kept. */

import { pack, unpack } from "./api.mjs";
import { keep, kept } from "./storage.mjs";
import { changed } from "./store.mjs";

/** Enough to keep a server busy, and few enough to leave room for other people. */
const AT_ONCE = 2;
const KEPT = { inMemory: 30, inTab: 4 };

/** @type {Map<string, Batch>} The one last used comes last. */
const batches = new Map();

/**
 * All that decides the results of these runs.
 * @param {Run[]} runs
 */
export function keyOf(runs) {
  const each = runs.map((run) => {
    const { settings, segments } = run.describe(false);
    return [{ ...settings, own: null, speed: 0 }, segments, run.draw, run.fold, run.detailed];
  });
  return JSON.stringify([runs[0].settings.own, each]);
}

export class Batch {
  /** @type {(Frame | null)[]} Each run's last keyframe, once it has ended or diverged. */
  results;
  /** It trains nothing for as long as this is set. */
  cancelled = false;
  /** @type {Map<Run, number[][]>} Of the runs that were finished before a reload. */
  #curves = new Map();

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
    this.results = runs.map(() => null);
  }

  /** @param {Run[]} runs */
  static knows(runs) {
    return batches.has(keyOf(runs)) || keyOf(runs) in (kept("batches") ?? {});
  }

  /** @param {Run[]} runs to train, unless equal ones have been trained before */
  static of(runs) {
    const key = keyOf(runs);
    const batch = batches.get(key) ?? new Batch(runs).#resume(kept("batches")?.[key] ?? []);
    batches.delete(key);
    batches.set(key, batch);
    for (const old of [...batches.keys()].slice(0, -KEPT.inMemory)) batches.delete(old);
    return batch;
  }

  /** Keeps the results for a reload. */
  static store() {
    const stored = (/** @type {Batch} */ { results, runs }) =>
      results.map(
        (frame, i) => frame && { ...frame, state: pack(frame.state), diverged: runs[i].diverged },
      );
    const earlier = Object.entries(kept("batches") ?? {}).filter(([key]) => !batches.has(key));
    const all = [...earlier, ...[...batches].map(([key, batch]) => [key, stored(batch)])];
    keep("batches", Object.fromEntries(all.slice(-KEPT.inTab)));
  }

  /** @param {any[]} results as they were stored */
  #resume(results) {
    for (const [index, result] of results.entries()) {
      if (!result) continue;
      this.runs[index].history.add({ ...result, state: unpack(result.state) });
      this.#curves.set(this.runs[index], result.curve);
      if (result.diverged) this.runs[index].divergedAt = result.epoch;
    }
    return this;
  }

  /** How many runs have a result. */
  get done() {
    return this.results.filter(Boolean).length;
  }

  get finished() {
    return this.done === this.runs.length;
  }

  /** The runs whose turn it is. */
  get training() {
    if (this.cancelled) return [];
    return this.runs.filter((_, index) => !this.results[index]).slice(0, AT_ONCE);
  }

  /** Call on every frame for as long as it is to train. */
  tick() {
    for (const run of this.training) {
      const last = Math.min(run.settings.stop, run.divergedAt);
      if (!run.loader.seek(last, run.detailed ? undefined : 1)) continue;
      const { frames } = run.history;
      const curve =
        this.#curves.get(run) ?? frames.map(({ epoch, train_loss }) => [epoch, train_loss]);
      this.results[this.runs.indexOf(run)] = { ...frames[frames.length - 1], order: null, curve };
      changed();
    }
  }

  toggle() {
    this.cancelled = !this.cancelled;
    this.rest();
    changed();
  }

  /** Drops the requests that are out. The next tick goes on from the epochs that have arrived. */
  rest() {
    for (const run of this.runs) run.loader.cancel();
  }
}
