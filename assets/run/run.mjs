/** One training run. The browser holds all of it, and asks the server for the epochs it lacks. */

import { config, liveChanges, liveOf, matters } from "../config.mjs";
import { ask, pack, Refusal, retryDelay, unpack } from "./api.mjs";
import { History } from "./history.mjs";
import { changed } from "./store.mjs";

/** @import { LayeredShape } from "../model/layered.mjs" */

/**
 * @typedef {Settings & {start: number, state?: Float32Array | null}} Segment A stretch of the run,
 *   with a value for each live setting. `state` was set by hand at its first epoch, `start`.
 */

/**
 * @typedef {object} Data
 * @property {Float64Array} points x, y, x, y, …: the training points, then the held-out ones.
 *   If there are no labels, they only frame the pictures.
 * @property {number[]} labels
 * @property {number} training how many of them train
 * @property {Record<number, number>} flipped the true label of each point that has a wrong one
 * @property {number} [usualNoise]
 * @property {string[]} classes their names
 * @property {Axis[] | null} axes
 * @property {Shape | LayeredShape} shape
 * @property {number} parameters how many numbers the model learns
 */

/** Keyframes on the way to a distant epoch: enough for the chart. */
const FRAMES_PER_LEAP = 200;
/** A rise of the held-out loss by less than a tenth and this much is not worth stopping for. */
const RISE = 0.01;
const FEW_POINTS = 200;

export class Run {
  history = new History();
  /** @type {Data | null} */
  data = null;
  /** From 1, it trains on a fresh draw of the data, or a bootstrap sample. */
  draw = 0;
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
  /** The request in flight only measures an edit, so a further edit need not cancel it. */
  #measuring = false;
  #retryAt = 0;

  /**
   * @param {Settings} settings
   * @param {Float32Array | null} [state] to start from, in place of the seed's weights
   */
  constructor(settings, state = null) {
    this.settings = withFewBatches(settings);
    /** @type {Segment[]} */
    this.segments = [{ start: 0, ...liveOf(settings), state }];
  }

  /**
   * A run as a link or a file describes it.
   * @param {{settings: Settings, segments: any[], frames?: any[], data?: any}} description
   */
  static from({ settings, segments, frames = [], data }) {
    const unpacked = (/** @type {any} */ each) => ({
      ...each,
      state: each.state && unpack(each.state),
    });
    const run = new Run(settings);
    run.segments = segments.map(unpacked);
    run.history.frames = frames.map(unpacked);
    run.seen = Math.max(0, run.history.head);
    if (data) run.#take(data);
    return run;
  }

  /** False for a saved model, which can only be looked at. Its one keyframe has no scores. */
  get hasPoints() {
    return this.data?.training !== 0;
  }

  /** @param {any} data as the server sends it */
  #take(data) {
    this.data = { ...data, points: Float64Array.from(unpack(data.points)) };
  }

  /** The keyframes that have been on screen. */
  get frames() {
    return this.history.frames.filter(({ epoch }) => epoch <= this.seen);
  }

  /** The segments that start from a state set by hand. */
  get edits() {
    return this.segments.filter(({ state }) => state);
  }

  /**
   * The same run, edits and mid-run changes included, yet to be trained.
   * @param {Settings} live values to hold throughout
   */
  again(live = {}) {
    const run = new Run({ ...this.settings, ...live });
    run.segments = this.segments
      .map((segment) => ({ ...segment, ...live }))
      .filter((segment, i, all) => !i || segment.state || liveChanges(segment, all[i - 1]).length);
    return run;
  }

  /** What `from` takes. */
  describe(withFrames = true) {
    const packed = (/** @type {any} */ { stale, penalties, state, ...rest }) => ({
      ...rest,
      state: state ? pack(state) : null,
    });
    const data = !this.hasPoints && this.data; // the server could not send it again
    return {
      settings: this.settings,
      segments: this.segments.map(packed),
      frames: withFrames || data ? this.frames.map(packed) : [],
      ...(data && { data: { ...data, points: pack(Float32Array.from(data.points)) } }),
    };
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
    const { start, state, ...live } = this.segmentAt(epoch);
    return { ...this.settings, ...live };
  }

  /** @param {Frame} frame */
  penaltyAt({ epoch, penalties = {} }) {
    const live = this.segmentAt(epoch);
    const used = Object.keys(penalties).filter((name) => matters(name, this.settings));
    return used.reduce((total, name) => total + live[name] * penalties[name], 0);
  }

  /** Then its lowest held-out loss is worth finding to the epoch, which costs time. */
  get #mayOverfit() {
    const { flip, own, samples } = this.settings;
    return flip > 0 || (own?.training ?? samples) <= FEW_POINTS;
  }

  /** The keyframe of the lowest held-out loss so far, if that loss has clearly risen since. */
  get bestEpoch() {
    const frames = this.frames.filter(({ stale }) => !stale);
    if (!frames.length) return null;
    const best = frames.reduce((lowest, frame) =>
      frame.test_loss < lowest.test_loss ? frame : lowest,
    );
    return frames[frames.length - 1].test_loss > 1.1 * best.test_loss + RISE && best.epoch
      ? best.epoch
      : null;
  }

  /**
   * Go on from an epoch with other live settings or another state, in place of all that came after.
   * @param {number} epoch
   * @param {Partial<Segment>} changes
   */
  branch(epoch, changes) {
    const earlier = this.segments.filter(({ start }) => start < epoch);
    const { start, state, ...live } = this.segmentAt(epoch);
    const segment = { ...live, state: start === epoch ? state : null, ...changes, start: epoch };
    const same = earlier.length && !liveChanges(earlier[earlier.length - 1], segment).length;
    this.segments = same && !segment.state ? earlier : [...earlier, segment];
    this.history.dropAfter(epoch);
    const frame = this.history.before(epoch);
    if (frame && changes.state)
      this.history.add({ ...frame, epoch, state: changes.state, stale: true });
    this.seen = epoch;
    this.divergedAt = Infinity;
    this.refusal = "";
    if (!(this.#measuring && changes.state)) this.cancel();
  }

  /** Returns a function that puts the run back as it is now. */
  snapshot() {
    const { settings, segments, seen, divergedAt } = this;
    const frames = [...this.history.frames];
    return () => {
      this.cancel();
      Object.assign(this, { settings, segments, seen, divergedAt, refusal: "" });
      this.history.frames = [...frames];
    };
  }

  /** Ignore the reply that is on its way. */
  cancel() {
    this.#request?.abort();
    this.#request = null;
  }

  /**
   * Work towards holding exactly this epoch. Call it until it returns true.
   * @param {number} epoch
   * @param {number} frames how many keyframes to make on the way from epoch 0
   */
  seek(epoch, frames = FRAMES_PER_LEAP) {
    const base = this.history.before(epoch);
    if (this.data && base?.epoch === epoch && !base.stale) {
      if (this.failures) changed();
      this.failures = 0;
      return true;
    }
    this.#fetch(base?.epoch ?? -1, epoch, Math.ceil(epoch / frames) || 1, epoch);
    return false;
  }

  /**
   * Keep at least a second of keyframes ahead of the cursor. Returns the epoch that they reach.
   * @param {number} cursor
   * @param {{speed: number, every: number, widest: number, end: number}} pace keyframes are asked
   *   for `every` so many epochs, and a crowded server may space them as far as `widest`
   */
  buffer(cursor, { speed, every, widest, end }) {
    const reach = this.data ? this.history.reach(cursor, widest) : -1;
    if (reach < end && reach - cursor < speed) {
      // Chunks end on round epochs, so that a class on one link asks for the same ones.
      // They are twice as long once nobody waits for them, which spares the server requests.
      const size = Math.ceil(speed / every) * every * (reach - cursor > speed / 2 ? 2 : 1);
      const until = Math.round(Math.max(reach, cursor) / size + 1) * size;
      this.#fetch(reach, Math.min(until, end), every, cursor - widest, widest);
    }
    return reach;
  }

  /**
   * Train on from a keyframe (or from −1, the beginning), unless a request is already out.
   * @param {number} from
   * @param {number} until
   * @param {number} every
   * @param {number} inUse keyframes from here on are about to be shown
   * @param {number} [widest]
   */
  async #fetch(from, until, every, inUse, widest) {
    if (this.#request || this.refusal || performance.now() < this.#retryAt) return;
    const [{ state: byHand }] = this.segments;
    const base = this.history.before(from) ?? (byHand ? { epoch: 0, state: byHand } : undefined);
    const epoch = base?.epoch ?? 0;
    const last = Math.min(until, this.segments.find(({ start }) => start > epoch)?.start ?? until);
    const request = new AbortController();
    this.#request = request;
    this.#measuring = last === epoch;
    try {
      const body = {
        settings: this.settingsAt(epoch),
        checkpoint: base && { epoch, state: pack(base.state) },
        until: last,
        every,
        at_least_every: widest,
        with_data: !this.data,
        draw: this.draw,
        with_lowest: every > 1 && every < until && this.#mayOverfit,
      };
      const reply = await ask("train", JSON.stringify(body), request.signal);
      if (request.signal.aborted) return;
      this.#absorb(reply, base?.state);
      const { bestEpoch } = this;
      this.history.thin((held) => held === bestEpoch || (held >= inUse && held <= last));
      this.failures = 0;
    } catch (error) {
      if (request.signal.aborted) return;
      if (error instanceof Refusal) this.refusal = error.message;
      else this.#retryAt = performance.now() + retryDelay(this.failures++);
    }
    this.#request = null;
    changed();
  }

  /**
   * @param {{frames: any[], diverged: boolean, data?: any}} reply
   * @param {Float32Array} [sent] the state that the request started from
   */
  #absorb({ frames, diverged, data }, sent) {
    if (data) this.#take(data);
    for (const frame of frames) {
      const { start, state: edit } = this.segmentAt(frame.epoch);
      if (edit && start === frame.epoch)
        this.history.add({ ...frame, state: edit, stale: edit !== sent });
      else this.history.add({ ...frame, state: unpack(frame.state) });
    }
    if (diverged) this.divergedAt = frames.at(-1).epoch;
  }
}

/**
 * Raises the batch size where there would be too many batches.
 * @param {Settings} settings
 */
function withFewBatches(settings) {
  const least = Math.ceil((settings.own?.training ?? settings.samples) / config.maxBatches);
  return settings.batch === null
    ? settings
    : { ...settings, batch: Math.max(settings.batch, least) };
}
