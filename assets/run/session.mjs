/** The one place for the page's state: the runs, the epoch on screen, and what changes them. */

import { config } from "../config.mjs";
import { Run } from "./run.mjs";

/** @import { Settings } from "../config.mjs" */

const KEYFRAMES_PER_SECOND = 15;
const EXTRA_EPOCHS = 1000;
/** With less than this many seconds buffered, playback slows down rather than stutters. */
const CUSHION = 0.25;

/** Sends "change" when a control, rather than the clock, has changed something. */
export class Session extends EventTarget {
  /** @type {Run[]} They advance in lock-step. */
  runs = [];
  /** The time on screen, in epochs. Between keyframes it has a fraction. */
  cursor = 0;
  /** Where the cursor is heading while not playing. */
  target = 0;
  /** False once paused by hand. A run that merely reached its end plays again when it can. */
  wantsToPlay = false;

  /** The settings in force at the epoch on screen. */
  get settings() {
    return this.runs[0].settingsAt(this.cursor);
  }

  /** The epoch of the keyframe whose figures are on screen. */
  get epoch() {
    return Math.min(...this.runs.map((run) => run.history.before(this.cursor)?.epoch ?? 0));
  }

  get #lastGood() {
    return Math.min(...this.runs.map((run) => run.divergedAt));
  }

  get #end() {
    return Math.min(this.settings.stop, this.#lastGood);
  }

  get playing() {
    return this.wantsToPlay && this.cursor < this.#end;
  }

  /**
   * Put other runs on screen.
   * @param {Run[]} runs
   * @param {number | null} epoch to pause at; null starts from the beginning
   */
  load(runs, epoch = null) {
    for (const run of this.runs) run.cancel();
    this.runs = runs;
    this.cursor = 0;
    this.target = epoch ?? 0;
    this.wantsToPlay &&= epoch === null;
    this.#changed();
  }

  /**
   * Advance the clock, and ask the server for what that needs.
   * @param {number} seconds
   */
  tick(seconds) {
    if (this.playing) this.#advance(seconds);
    else this.#approachTarget();
    for (const run of this.runs) run.seen = Math.max(run.seen, this.cursor);
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const { speed } = this.settings;
    const pace = { speed, every: Math.ceil(speed / KEYFRAMES_PER_SECOND), end: this.#end };
    const reach = Math.min(pace.end, ...this.runs.map((run) => run.buffer(this.cursor, pace)));
    const rate = reach === pace.end ? speed : Math.min(speed, (reach - this.cursor) / CUSHION);
    this.cursor = Math.max(this.cursor, Math.min(this.cursor + rate * seconds, reach));
    this.target = Math.floor(this.cursor);
  }

  #approachTarget() {
    this.target = Math.min(this.target, this.#lastGood);
    for (const run of this.runs) run.seek(this.target);
    this.cursor = Math.max(0, Math.min(this.target, ...this.runs.map((run) => run.history.head)));
  }

  play() {
    this.wantsToPlay = true;
    this.#extendIfOver();
    this.#changed();
  }

  pause() {
    this.goTo(this.playing ? this.epoch : this.target);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} epochs forwards or backwards */
  step(epochs) {
    this.goTo((this.playing ? this.epoch : this.target) + epochs);
  }

  /**
   * Pause at an epoch.
   * @param {number} epoch
   */
  goTo(epoch) {
    this.wantsToPlay = false;
    this.target = Math.max(0, Math.min(epoch, config.settings.stop.high, this.#lastGood));
    this.cursor = Math.min(this.cursor, this.target);
    this.#setEverywhere({ stop: Math.max(this.settings.stop, this.target) });
    this.#changed();
  }

  /** @param {Settings} changes to the settings that it starts again with */
  restart(changes = {}) {
    this.load(this.runs.map((run) => new Run({ ...run.settingsAt(this.cursor), ...changes })));
  }

  newSeed() {
    this.restart({ seed: (this.settings.seed + 1 + Math.floor(Math.random() * 9998)) % 10_000 });
  }

  /** @param {Settings} changes */
  change(changes) {
    const effects = Object.keys(changes).map((name) => config.settings[name].effect);
    if (effects.includes("data") || effects.includes("model")) {
      this.restart(changes);
      return;
    }
    if (effects.includes("live")) this.#branch(changes);
    else this.#setEverywhere(changes);
    this.#changed();
  }

  /** @param {Settings} changes */
  #branch(changes) {
    const epoch = this.playing ? this.epoch : Math.floor(this.cursor);
    this.cursor = this.target = epoch;
    for (const run of this.runs) run.branch(epoch, changes);
    this.#extendIfOver();
  }

  /** At the last epoch, train some more: a control should never seem dead. */
  #extendIfOver() {
    if (this.cursor < this.settings.stop) return;
    this.#setEverywhere({ stop: Math.min(this.target + EXTRA_EPOCHS, config.settings.stop.high) });
    this.wantsToPlay = true;
  }

  /** @param {Settings} changes that do not alter what is computed */
  #setEverywhere(changes) {
    for (const run of this.runs) run.settings = { ...run.settings, ...changes };
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
