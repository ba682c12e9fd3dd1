/** Trains many runs to their last epochs, a few at a time. */

/** Enough to keep a server busy, and few enough to leave room for other people. */
const AT_ONCE = 2;

export class Batch {
  /** @type {(Frame | null)[]} Each run's last keyframe, once it has ended or diverged. */
  results;
  /** It trains nothing for as long as this is set. */
  cancelled = false;

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
    this.results = runs.map(() => null);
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
      if (run.loader.seek(Math.min(run.settings.stop, run.divergedAt), 1))
        this.results[this.runs.indexOf(run)] = run.history.frames.at(-1) ?? null;
    }
  }

  /** Drops the requests that are out. The next tick goes on from the epochs that have arrived. */
  rest() {
    for (const run of this.runs) run.loader.cancel();
  }
}
