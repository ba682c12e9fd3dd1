/** The stored runs. The engine itself trained them, so an answer from here is the one that it would give. */

import { ROOT } from "../run/api.mjs";
import { download } from "./download.mjs";

/**
 * @typedef {object} Listing See `components/export/recordings.py`.
 * @property {Settings} changes from the default settings, but for those of the clock
 * @property {boolean} byHand it does not start from the seed's weights
 * @property {number} reach it answers requests that start before this epoch
 * @property {string} file
 */

export class Recordings {
  /** @type {Map<string, Promise<any>>} */
  #loaded = new Map();
  #listings;
  #usual;

  /**
   * @param {Listing[]} listings
   * @param {Settings} usual the defaults that their changes apply to
   */
  constructor(listings, usual) {
    this.#listings = listings;
    this.#usual = usual;
  }

  /** @param {Settings} settings */
  of(settings) {
    return this.#listings.filter(({ changes }) =>
      Object.entries({ ...this.#usual, ...changes }).every(
        ([name, value]) => JSON.stringify(value) === JSON.stringify(settings[name]),
      ),
    );
  }

  /**
   * The reply to a request to train, if a recording takes it any further.
   * @param {any} request
   */
  async answer(request) {
    const { settings, checkpoint, until, at_least_every: widest = Infinity, draw, fold } = request;
    const start = checkpoint?.epoch ?? 0;
    const special =
      draw || fold || request.with_gradients || request.with_order || request.trail_every;
    for (const { byHand, reach, file } of special ? [] : this.of(settings)) {
      if ((byHand && !checkpoint) || (start >= reach && start < until)) continue;
      const recording = await this.#load(file);
      /** @type {any[]} */
      const frames =
        recording?.frames.filter(
          (/** @type {any} */ { epoch }) => epoch >= start && epoch <= until,
        ) ?? [];
      if (frames[0]?.epoch !== start || (checkpoint && frames[0].state !== checkpoint.state))
        continue;
      const dense = frames.every(({ epoch }, i) => !i || epoch - frames[i - 1].epoch <= widest);
      const diverged = recording.diverged && recording.frames.at(-1).epoch < until;
      if (dense && (frames.length > 1 || start === until || diverged))
        return { frames, diverged, data: request.with_data ? recording.data : undefined };
    }
  }

  /**
   * Null if it does not arrive. The engine then trains the same run.
   * @param {string} file
   */
  #load(file) {
    if (!this.#loaded.has(file)) {
      const read = download(ROOT + file).then((content) => new Response(content).json());
      this.#loaded.set(
        file,
        read.catch(() => null),
      );
    }
    return this.#loaded.get(file);
  }
}
