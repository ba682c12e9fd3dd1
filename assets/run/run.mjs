/** One training run: its settings over time, its points, and the keyframes that the browser holds. */

import {
  allows,
  asWidth,
  config,
  highest,
  liveChanges,
  liveOf,
  matters,
  taskOf,
  widthsOf,
} from "../config.mjs";
import { INTEGRATORS } from "../model/integrators.mjs";
import { pack, unpack } from "./api.mjs";
import { dataFrom, named } from "./data.mjs";
import { History, lowestOf } from "./history.mjs";
import { KeyframeLoader } from "./loader.mjs";

/**
 * @typedef {Settings & {start: number, state?: Float32Array | null}} Segment A stretch of the run,
 *   with a value for each live setting. `state` was set by hand at its first epoch, `start`.
 */

/** A rise of the held-out loss by less than a tenth and this much is not worth stopping for. */
const RISE = 0.01;
/** At this many epochs a second or fewer, the current batch is marked. */
const SLOW = 2;

export class Run {
  history = new History();
  /** @type {Data | null} */
  data = null;
  /** @type {Data | undefined} Of the run that it replaced, which stays on screen until its own data is here. */
  earlierData;
  /** @type {any} The data as the server sent it. */
  received;
  /** From 1, it is scored on this part of its training points, and trains on the rest. */
  fold = 0;
  /** From 1, it trains on a fresh draw of the data, or a bootstrap sample. */
  draw = 0;
  /** The last good epoch, once training has diverged. */
  divergedAt = Infinity;
  /** The epoch of the furthest keyframe that has been on screen. */
  seen = 0;
  /** Its keyframes are to have their gradients. */
  showsGradients = false;
  /** In a batch, it is to have keyframes on the way, for a whole curve. */
  detailed = false;
  /** @type {{every: number, stops: [number, Float32Array][]} | null} Its parameters every so many updates, with their times. */
  trail = null;
  loader = new KeyframeLoader(this);

  /**
   * @param {Settings} settings
   * @param {Float32Array | null} [state] to start from, in place of the seed's weights
   */
  constructor(settings, state = null) {
    this.settings = consistent(settings);
    /** @type {Segment[]} */
    this.segments = [{ start: 0, ...liveOf(this.settings), state }];
  }

  /** What its panels picture now, and so what their captions and keys are about. */
  get pictured() {
    return this.data ?? this.earlierData;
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
    if (data) run.takeData(data);
    // The file may have been saved before an edit's figures had arrived.
    for (const frame of data ? [] : run.history.frames)
      frame.stale =
        run.edits.some(({ start }) => start === frame.epoch) ||
        (run.samples && frame.copies === null);
    return run;
  }

  /** False for a saved model, which can only be looked at. Its one keyframe has no scores. */
  get hasPoints() {
    return this.data?.training !== 0;
  }

  /** It is solved, not trained, so all its epochs are the same. */
  get solved() {
    return this.settings.model === "exact";
  }

  /** It is a generator, whose steps have no part in its training. */
  get samples() {
    return taskOf(this.settings).sampling.length > 0;
  }

  get marksBatches() {
    const { speed, batch } = this.settings;
    return (
      speed <= SLOW &&
      matters("batch", this.settings) &&
      batch &&
      batch < (this.data?.training ?? Infinity)
    );
  }

  /**
   * Whether a keyframe must be measured again for the chart.
   * @param {Frame} frame
   */
  lacks({ stale, gradients }) {
    return stale || (this.showsGradients && this.hasPoints && !gradients);
  }

  get diverged() {
    return this.divergedAt < Infinity;
  }

  /** @param {any} data as the server sends it */
  takeData(data) {
    this.received = data;
    this.data = dataFrom(this.settings.own || !data.training ? data : named(data));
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

  /** How many of its keyframes fit in so many bytes. @param {number} bytes */
  framesIn(bytes) {
    return Math.max(2, Math.floor(bytes / (this.history.frames[0]?.state.byteLength ?? 1)));
  }

  /** What `from` takes. */
  describe(withFrames = true) {
    const packed = (/** @type {any} */ { stale, penalties, gradients, order, state, ...rest }) => ({
      ...Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null)),
      state: state ? pack(state) : null,
    });
    const data = !this.hasPoints && this.received; // the server could not send it again
    return {
      settings: this.settings,
      segments: this.segments.map(packed),
      frames: withFrames || data ? this.frames.map(packed) : [],
      ...(data && { data }),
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
    const strengths = this.strengthsAt(epoch, Object.keys(penalties));
    return Object.keys(penalties).reduce(
      (total, name) => total + strengths[name] * penalties[name],
      0,
    );
  }

  /**
   * Each penalty's weight in the objective. AdamW's weight decay is no part of that.
   * @param {number} epoch
   * @param {string[]} names
   * @returns {Record<string, number>}
   */
  strengthsAt(epoch, names) {
    const [live, { settings }] = [this.segmentAt(epoch), this];
    const decays = settings.optimizer === "adamw" && matters("optimizer", settings);
    const counts = (/** @type {string} */ name) =>
      matters(name, settings) && !(decays && name === "l2");
    return Object.fromEntries(names.map((name) => [name, counts(name) ? live[name] : 0]));
  }

  /** The keyframe of the lowest held-out loss so far, if that loss has clearly risen since. */
  get bestEpoch() {
    const frames = this.frames.filter(({ stale }) => !stale || this.samples);
    const best = lowestOf(frames);
    if (!best) return null;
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
    this.loader.startOver(Boolean(changes.state));
  }

  /**
   * Samples in another way from the states that it has. Their figures are then measured again.
   * @param {number} epoch on screen
   * @param {Settings} changes
   */
  resample(epoch, changes) {
    this.settings = { ...this.settings, ...changes };
    const shape = { ...this.received?.shape, ...changes, h: 1 / this.settings.steps };
    if (this.data) this.takeData({ ...this.received, shape });
    this.history.dropAfter(epoch);
    const unknown = { stale: true, vote: null, copies: null };
    this.history.frames = this.history.frames.map((frame) => ({ ...frame, ...unknown }));
    this.loader.startOver();
  }

  /** Returns a function that puts the run back as it is now. */
  snapshot() {
    const { settings, segments, seen, divergedAt, data, received } = this;
    const frames = [...this.history.frames];
    return () => {
      this.loader.startOver();
      Object.assign(this, { settings, segments, seen, divergedAt, data, received });
      this.history.frames = [...frames];
    };
  }
}

/**
 * In one epoch; see `MAX_CALLS` in `components/api/settings.py`.
 * @param {Settings} settings
 */
export function mostBatches(settings) {
  const { model, steps, integrator } = settings;
  const stepping = model === "vfnn" && !taskOf(settings).sampling.length;
  return Math.floor(config.maxCalls / (stepping ? steps * INTEGRATORS[integrator].stages : 1));
}

/**
 * Raises the batch size where there would be too many batches, and fits the model to the task and the data.
 * @param {Settings} given it may lack the settings that are newer than it
 * @returns {Settings}
 */
function consistent(given) {
  const settings = { ...config.usual, ...given };
  const { own, samples, batch, width, layers } = settings;
  const least = Math.ceil((own?.training ?? samples) / mostBatches(settings));
  return {
    ...settings,
    model: allows("model", settings.model, settings) ? settings.model : config.usual.model,
    degree: Math.min(settings.degree, highest("degree", settings)),
    batch: batch && Math.max(batch, least),
    width: asWidth(widthsOf({ width, layers: layers || 1 })),
  };
}
