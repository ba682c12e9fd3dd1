/** One training run. The browser holds all of it, and asks the server for the epochs it lacks. */

import { ask, pack, Refusal, retryDelay, unpack } from "./api.mjs";
import { History } from "./history.mjs";

/** @import { Settings } from "../config.mjs" */
/** @import { Shape } from "../model/network.mjs" */

/**
 * @typedef {object} Segment A stretch of the run over which the live settings hold still.
 * @property {number} start its first epoch
 * @property {number} l2
 * @property {number} lr
 */

/**
 * @typedef {object} Data
 * @property {Float64Array} points x, y, x, y, …: the training points, then the held-out ones
 * @property {number[]} labels
 * @property {number} training how many of them train
 * @property {number} usualNoise
 * @property {Shape} shape
 */

/** Keyframes on the way to a distant epoch: enough for the chart. */
const FRAMES_PER_LEAP = 200;

export class Run {
  history = new History();
  /** @type {Data | null} */
  data = null;
  /** The last good epoch, once training has diverged. */
  divergedAt = Infinity;
  /** The furthest epoch that has been on screen. */
  seen = 0;
  /** Requests in a row that have got no answer. */
  failures = 0;
  /** The server's reason, if it will not train this run. */
  refusal = "";
  /** @type {AbortController | null} */
  #request = null;
  #retryAt = 0;

  /**
   * @param {Settings} settings
   * @param {Segment[]} [segments]
   */
  constructor(settings, segments = [{ start: 0, l2: settings.l2, lr: settings.lr }]) {
    this.settings = settings;
    this.segments = segments;
  }

  /** @param {number} epoch */
  segmentAt(epoch) {
    return this.segments.findLast(({ start }) => start <= epoch) ?? this.segments[0];
  }

  /**
   * The settings under which training leaves an epoch.
   * @param {number} epoch
   * @returns {Settings}
   */
  settingsAt(epoch) {
    const { l2, lr } = this.segmentAt(epoch);
    return { ...this.settings, l2, lr };
  }

  /**
   * Go on from an epoch with another λ or learning rate, in place of all that came after it.
   * @param {number} epoch
   * @param {Partial<Segment>} changes
   */
  branch(epoch, changes) {
    const earlier = this.segments.filter(({ start }) => start < epoch);
    const { l2, lr } = this.segmentAt(epoch);
    const segment = { l2, lr, ...changes, start: epoch };
    const same = earlier.at(-1)?.l2 === segment.l2 && earlier.at(-1)?.lr === segment.lr;
    this.segments = same ? earlier : [...earlier, segment];
    this.history.dropAfter(epoch);
    this.seen = epoch;
    this.divergedAt = Infinity;
    this.cancel();
  }

  /** Ignore the reply that is on its way. */
  cancel() {
    this.#request?.abort();
    this.#request = null;
  }

  /**
   * Work towards holding exactly this epoch. Call it until it returns true.
   * @param {number} epoch
   */
  seek(epoch) {
    const from = this.history.before(epoch)?.epoch ?? -1;
    if (from === epoch) {
      this.failures = 0;
      return true;
    }
    this.#fetch(from, epoch, Math.ceil((epoch + 1) / FRAMES_PER_LEAP), from);
    return false;
  }

  /**
   * Keep about a second of keyframes ahead of the cursor. Returns the epoch that they reach.
   * @param {number} cursor
   * @param {{speed: number, every: number, end: number}} pace
   */
  buffer(cursor, { speed, every, end }) {
    const reach = this.history.reach(cursor, every);
    const secondsHeld = (reach - cursor) / speed;
    if (reach < end && secondsHeld < 1) {
      const seconds = secondsHeld < 0.1 ? 0.4 : 1; // a short first chunk arrives sooner
      const until = Math.ceil((Math.max(reach, cursor) + seconds * speed) / every) * every;
      this.#fetch(reach, Math.min(until, end), every, cursor - every);
    }
    return reach;
  }

  /**
   * Train on from a keyframe (or from −1, the beginning), unless a request is already out.
   * @param {number} from
   * @param {number} until
   * @param {number} every
   * @param {number} inUse keyframes from here on are about to be shown
   */
  async #fetch(from, until, every, inUse) {
    if (this.#request || this.refusal || performance.now() < this.#retryAt) return;
    const base = this.history.before(from);
    const epoch = base?.epoch ?? 0;
    const last = Math.min(until, this.segments.find(({ start }) => start > epoch)?.start ?? until);
    const request = new AbortController();
    this.#request = request;
    try {
      const body = {
        settings: this.settingsAt(epoch),
        checkpoint: base && { epoch, state: pack(base.state) },
        until: last,
        every,
        with_data: !this.data,
      };
      const reply = await ask("train", JSON.stringify(body), request.signal);
      if (request.signal.aborted) return;
      this.#absorb(reply);
      this.history.thin((held) => held >= inUse && held <= last);
      this.failures = 0;
    } catch (error) {
      if (request.signal.aborted) return;
      if (error instanceof Refusal) this.refusal = error.message;
      else this.#retryAt = performance.now() + retryDelay(this.failures++);
    }
    this.#request = null;
  }

  /** @param {{frames: any[], diverged: boolean, data?: any}} reply */
  #absorb({ frames, diverged, data }) {
    if (data) this.data = { ...data, points: Float64Array.from(unpack(data.points)) };
    for (const frame of frames) this.history.add({ ...frame, state: unpack(frame.state) });
    if (diverged) this.divergedAt = frames.at(-1).epoch;
  }
}
