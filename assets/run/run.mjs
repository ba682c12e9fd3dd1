/** One training run: its settings over time, its points, and the keyframes that the browser holds. */

import {
  allows,
  asWidth,
  config,
  highest,
  liveChanges,
  liveOf,
  matters,
  widthsOf,
} from "../config.mjs";
import { pack, unpack } from "./api.mjs";
import { dataFrom } from "./data.mjs";
import { History } from "./history.mjs";
import { KeyframeLoader } from "./loader.mjs";

/**
 * @typedef {Settings & {start: number, state?: Float32Array | null}} Segment A stretch of the run,
 *   with a value for each live setting. `state` was set by hand at its first epoch, `start`.
 */

/** A rise of the held-out loss by less than a tenth and this much is not worth stopping for. */
const RISE = 0.01;

export class Run {
  history = new History();
  /** @type {Data | null} */
  data = null;
  /** @type {Data["shape"] | undefined} Of the run that it replaced, which stays on screen until its own data is here. */
  earlierShape;
  /** @type {any} The data as the server sent it. */
  received;
  /** From 1, it is scored on this part of its training points, and trains on the rest. */
  fold = 0;
  /** From 1, it trains on a fresh draw of the data, or a bootstrap sample. */
  draw = 0;
  /** The last good epoch, once training has diverged. */
  divergedAt = Infinity;
  /** The furthest epoch that has been on screen. */
  seen = 0;
  loader = new KeyframeLoader(this);

  /**
   * @param {Settings} settings
   * @param {Float32Array | null} [state] to start from, in place of the seed's weights
   */
  constructor(settings, state = null) {
    this.settings = consistent(settings);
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
    if (data) run.takeData(data);
    // The file may have been saved before an edit's figures had arrived.
    for (const frame of data ? [] : run.history.frames)
      frame.stale = run.edits.some(({ start }) => start === frame.epoch);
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

  get diverged() {
    return this.divergedAt < Infinity;
  }

  /** @param {any} data as the server sends it */
  takeData(data) {
    this.received = data;
    this.data = dataFrom(data);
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
    const packed = (/** @type {any} */ { stale, penalties, state, ...rest }) => ({
      ...rest,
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
    const live = this.segmentAt(epoch);
    const used = Object.keys(penalties).filter((name) => matters(name, this.settings));
    return used.reduce((total, name) => total + live[name] * penalties[name], 0);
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
    this.loader.startOver(Boolean(changes.state));
  }

  /** Returns a function that puts the run back as it is now. */
  snapshot() {
    const { settings, segments, seen, divergedAt } = this;
    const frames = [...this.history.frames];
    return () => {
      this.loader.startOver();
      Object.assign(this, { settings, segments, seen, divergedAt });
      this.history.frames = [...frames];
    };
  }
}

/**
 * Raises the batch size where there would be too many batches, and fits the model to the task and the data.
 * @param {Settings} settings
 * @returns {Settings}
 */
function consistent(settings) {
  const { own, samples, batch, width, layers } = settings;
  const least = Math.ceil((own?.training ?? samples) / config.maxBatches);
  return {
    ...settings,
    model: allows("model", settings.model, settings) ? settings.model : config.usual.model,
    degree: Math.min(settings.degree, highest("degree", settings)),
    batch: batch && Math.max(batch, least),
    width: asWidth(widthsOf({ width, layers: layers || 1 })),
  };
}
