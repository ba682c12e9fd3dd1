/** On a machine that drops frames, the page does less in each until it no longer does. */

const MOST = 4;
const [RISE, FALL] = [0.3, 0.01];

export class Slowdown {
  /** From 1: by this factor, pictures and figures may fall further behind a run that plays. */
  factor = 1;
  /** The screen's own time between frames. More than 60 a second is not worth any loss. */
  #period = Infinity;

  /** @param {number} seconds since the last frame */
  tick(seconds) {
    if (seconds) this.#period = Math.max(1 / 60, Math.min(this.#period, seconds));
    const change = seconds > 1.5 * this.#period ? RISE : -FALL;
    this.factor = Math.max(1, Math.min(MOST, this.factor + change));
  }
}
