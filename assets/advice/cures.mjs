/** Finds a cure for a run's fault by training the likely ones briefly. */

import { Run } from "../run/run.mjs";
import { changed } from "../run/store.mjs";

/** @import { Fault } from "./diagnosis.mjs" */
/** @typedef {{changes: Settings, end: Frame, blames: boolean}} Cure `end` is its trial's last keyframe */

const TRIAL_EPOCHS = 600;

export class Search {
  /** @type {Cure | null | undefined} Undefined until the trials are over. */
  cure;
  /** @type {Run | null} */
  #trial = null;
  #steps;

  /**
   * @param {Run} run
   * @param {number} epoch
   * @param {Fault} fault
   * @param {(name: string) => boolean} fixed whether a setting must stay as it is
   */
  constructor(run, epoch, fault, fixed) {
    this.fault = fault;
    /** @type {Settings} */
    this.settings = { ...run.settingsAt(epoch), stop: Math.min(run.settings.stop, TRIAL_EPOCHS) };
    const usable = (/** @type {Settings[]} */ all = []) =>
      all
        .map((changes) =>
          Object.entries(changes).filter(([name, value]) => value !== this.settings[name]),
        )
        .filter((entries) => entries.length && !entries.some(([name]) => fixed(name)))
        .map(Object.fromEntries);
    const hasPast = run.segments.some(({ start, state }) => start <= epoch && (start || state));
    this.#steps = this.#search(hasPast, usable(fault.suspects), usable(fault.others));
  }

  /** Call on every frame. */
  tick() {
    if (this.cure !== undefined) return;
    const { done, value } = this.#steps.next();
    if (!done) return;
    this.cure = value;
    changed();
  }

  cancel() {
    this.#trial?.loader.cancel();
  }

  /**
   * The smallest change that helps: none but a fresh start, then one setting, then as few as will do.
   * @param {boolean} hasPast
   * @param {Settings[]} suspects
   * @param {Settings[]} others
   * @returns {Generator<void, Cure | null>}
   */
  *#search(hasPast, suspects, others) {
    const afresh = hasPast && (yield* this.#try({}));
    if (afresh) return afresh;

    /** @type {Cure | null} */
    let best = null;
    for (const changes of suspects) {
      const cure = yield* this.#try(changes);
      if (cure && cure.end.test_loss < (best?.end.test_loss ?? Infinity)) best = cure;
    }
    if (best) return best;

    best = suspects.length > 1 ? yield* this.#try(Object.assign({}, ...suspects)) : null;
    // The last ones go first: those of the model's size, which a better method may not need.
    for (const name of Object.keys(best?.changes ?? {}).reverse()) {
      const { [name]: _, ...fewer } = /** @type {Cure} */ (best).changes;
      if (Object.keys(fewer).length > 1) best = (yield* this.#try(fewer)) ?? best;
    }
    for (const changes of others) best ??= yield* this.#try(changes, false);
    return best;
  }

  /**
   * @param {Settings} changes
   * @returns {Generator<void, Cure | null>}
   */
  *#try(changes, blames = true) {
    const trial = new Run({ ...this.settings, ...changes });
    this.#trial = trial;
    while (!trial.loader.seek(trial.settings.stop, 1)) {
      if (trial.diverged || trial.loader.refusal) return null;
      yield;
    }
    const end = trial.history.frames[trial.history.frames.length - 1];
    return this.fault.cured(trial, end) ? { changes, end, blames } : null;
  }
}
