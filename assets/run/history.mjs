/** A run's keyframes, in order of epoch, in bounded memory. */

import { taskOf } from "../config.mjs";

/**
 * @typedef {object} Frame A keyframe. Training can go on from any of them.
 * @property {number} epoch
 * @property {Float32Array} state
 * @property {number} train_loss
 * @property {number} test_loss
 * @property {number} train_accuracy null in regression
 * @property {number} test_accuracy
 * @property {number} train_error null in classification
 * @property {number} test_error
 * @property {number | null} vote these three are a generator's
 * @property {number | null} copies
 * @property {number | null} chance_copies
 * @property {number[] | null} [gradients] by layer or step, on request
 * @property {Float32Array | null} [order] of the next epoch's training points, on request
 * @property {number[][]} [curve] of a sweep's result: each keyframe's epoch and training loss
 * @property {number | null} folded null for a model without a field
 * @property {number} field_size Σᵢ‖Vᵢ‖²
 * @property {number} field_length Σᵢ‖Vᵢ‖
 * @property {number | null} active how many vectors, or weights, are not 0
 * @property {number} rate_share of the learning rate, that its schedule has left
 * @property {number} residual how far implicit steps are from solved, in gaussian widths
 * @property {Record<string, number>} [penalties] each one's value at a strength of 1, by its setting
 * @property {boolean} [stale] the state or the sampling was changed, and the figures have yet to follow
 */

/**
 * A keyframe's figures by name, for a spreadsheet.
 * @param {Frame} frame
 * @param {Settings} settings
 * @returns {[string, unknown][]}
 */
export function measuresOf(frame, settings) {
  const names = ["train_loss", "test_loss", ...taskOf(settings).scores].filter(
    (name) => name !== "noise",
  );
  return names.map((name) => [name, frame[/** @type {keyof Frame} */ (name)]]);
}

/**
 * The first with the lowest held-out loss.
 * @param {Frame[]} frames
 * @returns {Frame | undefined}
 */
export const lowestOf = (frames) =>
  frames.reduce(
    (lowest, frame) => (frame.test_loss < lowest.test_loss ? frame : lowest),
    frames[0],
  );

const MAX_FRAMES = 1200;
const MAX_BYTES = 2_000_000;
/** Enough for the chart, however large the model. */
const FEWEST_FRAMES = 100;

export class History {
  /** @type {Frame[]} */
  frames = [];

  /** The last epoch held, or −1. */
  get head() {
    return this.frames.at(-1)?.epoch ?? -1;
  }

  /**
   * The index of the last keyframe at or before an epoch, or −1.
   * @param {number} epoch
   */
  #index(epoch) {
    return this.frames.findLastIndex((frame) => frame.epoch <= epoch);
  }

  /**
   * @param {number} epoch
   * @returns {Frame | undefined}
   */
  before(epoch) {
    return this.frames[this.#index(epoch)];
  }

  /**
   * How far one gets from an epoch over gaps of at most `every`.
   * @param {number} epoch
   * @param {number} every
   */
  reach(epoch, every) {
    const { frames } = this;
    let index = this.#index(epoch);
    if (index < 0) return -1;
    while (frames[index + 1]?.epoch - frames[index].epoch <= every) index++;
    return frames[index].epoch;
  }

  /**
   * The numbers to draw at a time between keyframes, blended so that motion is smooth.
   * @param {number} time in epochs
   */
  stateAt(time) {
    const index = this.#index(time);
    const [from, to] = [this.frames[index], this.frames[index + 1]];
    if (!to || from.epoch === time) return from.state;
    const share = (time - from.epoch) / (to.epoch - from.epoch);
    return from.state.map((value, i) => value + share * (to.state[i] - value));
  }

  /** @param {Frame} frame */
  add(frame) {
    const index = this.#index(frame.epoch);
    if (this.frames[index]?.epoch === frame.epoch) this.frames[index] = frame;
    else this.frames.splice(index + 1, 0, frame);
  }

  /** @param {number} epoch */
  dropAfter(epoch) {
    this.frames.length = this.#index(epoch) + 1;
  }

  /**
   * Once too many keyframes are held, space them out. A dropped one can be trained again.
   * @param {(epoch: number) => boolean} needed
   */
  thin(needed) {
    const fitting = MAX_BYTES / this.frames[0].state.byteLength;
    const limit = Math.max(FEWEST_FRAMES, Math.min(MAX_FRAMES, fitting));
    if (this.frames.length <= limit) return;
    const { head } = this;
    // A power of two, so that each thinning keeps a subset of the last and the spacing stays even.
    const gap = 2 ** Math.ceil(Math.log2((1.5 * head) / limit));
    let slot = -1;
    this.frames = this.frames.filter(({ epoch }) => {
      const first = Math.floor(epoch / gap) > slot;
      slot = Math.floor(epoch / gap);
      return first || epoch === head || needed(epoch);
    });
  }
}
