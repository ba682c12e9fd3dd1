/** Asks the trainer for the epochs that a run lacks, one request at a time. */

import { config } from "../config.mjs";
import { pack, unpack } from "./api.mjs";
import { lowestOf } from "./history.mjs";
import { Requester } from "./requester.mjs";
import { changed } from "./store.mjs";

/** Keyframes on the way to a distant epoch: enough for the chart. */
const FRAMES_PER_LEAP = 200;
/** While the loss hardly moves, they are this many times further apart. */
const STEADY = 4;
/** So many keyframes are measured again when the chart needs a figure that they lack. */
const REFILLED = 24;
/** A large model gets fewer. */
const BYTES_PER_LEAP = 10_000_000;
const FEW_POINTS = 200;

export class KeyframeLoader extends Requester {
  /** The request in flight only measures an edit, so a further edit need not cancel it. */
  #measuring = false;
  #run;

  /** @param {Run} run */
  constructor(run) {
    super();
    this.#run = run;
  }

  /**
   * Finding the lowest held-out loss to the epoch costs time, so it needs a run that may yet overfit.
   * @param {number} epoch from which it trains on
   */
  #seeksLowest(epoch) {
    const {
      settings: { flip, own, samples },
      history: { frames },
    } = this.#run;
    const mayOverfit = flip > 0 || (own?.training ?? samples) <= FEW_POINTS;
    const since = Math.max(lowestOf(frames)?.epoch ?? epoch, this.#run.segmentAt(epoch).start);
    return mayOverfit && epoch < since + config.patience;
  }

  /**
   * The run has changed, so neither a refusal nor a reply on its way holds for it.
   * @param {boolean} byAnEdit
   */
  startOver(byAnEdit = false) {
    this.refusal = "";
    if (!(this.#measuring && byAnEdit)) this.cancel();
  }

  /**
   * Work towards holding exactly this epoch. Call it until it returns true.
   * @param {number} epoch
   * @param {number} frames how many keyframes to make on the way from epoch 0
   */
  seek(epoch, frames = Math.min(FRAMES_PER_LEAP, this.#run.framesIn(BYTES_PER_LEAP))) {
    const base = this.#run.history.before(epoch);
    const whole = base && !this.#run.lacks(base) && (base.order || !this.#run.marksBatches);
    if (this.#run.data && whole && base.epoch === epoch) {
      if (this.failures) changed();
      this.failures = 0;
      return true;
    }
    this.#fetch(base?.epoch ?? -1, epoch, Math.ceil(epoch / frames) || 1, epoch);
    return false;
  }

  /** Measures one more of the keyframes that lack a figure for the chart, if no request is out. */
  refill() {
    if (!this.free) return;
    const { history, seen } = this.#run;
    const gap = seen / REFILLED;
    for (let n = 0; n <= REFILLED; n++) {
      const frame = history.before(n * gap);
      if (frame && this.#run.lacks(frame)) return void this.seek(frame.epoch);
    }
  }

  /**
   * Keep at least a second of keyframes ahead of the cursor. Returns the epoch that they reach.
   * @param {number} cursor
   * @param {{speed: number, every: number, widest: number, end: number}} pace keyframes are asked
   *   for `every` so many epochs, and a crowded server may space them as far as `widest`
   */
  buffer(cursor, { speed, every, widest, end }) {
    const reach = this.#run.data ? this.#run.history.reach(cursor, widest) : -1;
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
  #fetch(from, until, every, inUse, widest) {
    if (!this.free) return;
    const [{ state: byHand }] = this.#run.segments;
    const base =
      this.#run.history.before(from) ?? (byHand ? { epoch: 0, state: byHand } : undefined);
    const epoch = base?.epoch ?? 0;
    const last = Math.min(
      until,
      this.#run.segments.find(({ start }) => start > epoch)?.start ?? until,
    );
    this.#measuring = last === epoch;
    const body = {
      settings: this.#run.settingsAt(epoch),
      checkpoint: base && { epoch, state: pack(base.state) },
      until: last,
      every,
      at_least_every: widest,
      steady_every: widest || every === 1 ? undefined : Math.min(STEADY * every, until),
      with_data: !this.#run.data,
      with_gradients: this.#run.showsGradients,
      with_order: Boolean(this.#run.marksBatches),
      trail_every: this.#run.trail?.every,
      draw: this.#run.draw,
      fold: this.#run.fold,
      with_lowest: every > 1 && every < until && this.#seeksLowest(epoch),
    };
    this.send("train", body, (reply) => {
      this.#absorb(reply, base?.state);
      const { bestEpoch } = this.#run;
      this.#run.history.thin((held) => held === bestEpoch || (held >= inUse && held <= last));
    });
  }

  /**
   * @param {{frames: any[], diverged: boolean, data?: any, trail?: [number, string][]}} reply
   * @param {Float32Array} [sent] the state that the request started from
   */
  #absorb({ frames, diverged, data, trail = [] }, sent) {
    if (data) this.#run.takeData(data);
    for (const [time, parameters] of trail) this.#run.trail?.stops.push([time, unpack(parameters)]);
    for (const frame of frames) {
      frame.order &&= unpack(frame.order);
      const { start, state: edit } = this.#run.segmentAt(frame.epoch);
      if (edit && start === frame.epoch)
        this.#run.history.add({ ...frame, state: edit, stale: edit !== sent });
      else this.#run.history.add({ ...frame, state: unpack(frame.state) });
    }
    if (diverged) this.#run.divergedAt = frames.at(-1).epoch;
  }
}
