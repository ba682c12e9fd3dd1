/** A generator's samples and density, for drawing only. See `vfnn_core/model/generative.py`. */

import { decay } from "./field.mjs";
import { INTEGRATORS } from "./integrators.mjs";

/** The noise's standard deviation. */
export const SIGMA = 1.25;
const COPY_RATIO = 3;
/** A gaussian is left out where it has fallen below exp(−REACH). */
const REACH = 12;
const CELLS = 20;
const KICK_SHIFT = 101;

/** It looks only at the gaussians that reach a point's cell of a grid, which are a fifth of the usual 128. */
export class Sampler {
  /** @param {Network} network */
  constructor(network) {
    const { centers, shape } = network;
    const reach = Math.sqrt(REACH / shape.gamma);
    this.network = network;
    this.edge = centers.reduce((most, at) => Math.max(most, Math.abs(at)), 0) + reach;
    this.side = (2 * this.edge) / CELLS;
    /** @type {number[][]} For each cell, where its gaussians are in `centers`. */
    this.cells = Array.from({ length: CELLS * CELLS }, () => []);
    const cell = (/** @type {number} */ at) =>
      Math.max(0, Math.min(CELLS - 1, Math.floor((at + this.edge) / this.side)));
    const gap = (/** @type {number} */ at, /** @type {number} */ n) =>
      Math.max(0, Math.abs(at + this.edge - (n + 0.5) * this.side) - this.side / 2);
    for (let i = 0; i < centers.length; i += 2) {
      const [x, y] = [centers[i], centers[i + 1]];
      for (let row = cell(y - reach); row <= cell(y + reach); row++)
        for (let column = cell(x - reach); column <= cell(x + reach); column++)
          if (gap(x, column) ** 2 + gap(y, row) ** 2 < reach ** 2)
            this.cells[row * CELLS + column].push(i);
    }
  }

  /**
   * K at each point. With three numbers to a point, the third is div K.
   * @param {number} time
   * @param {Float64Array} points
   * @param {number} width
   */
  #field(time, points, width) {
    const { cells, edge, side, network } = this;
    const [{ centers }, { gamma }, vectors] = [network, network.shape, network.vectorsAt(time)];
    const field = new Float64Array(points.length);
    for (let p = 0; p < points.length; p += width) {
      const x = points[p];
      const y = points[p + 1];
      if (!(Math.abs(x) < edge && Math.abs(y) < edge)) continue;
      const near = cells[(((y + edge) / side) | 0) * CELLS + (((x + edge) / side) | 0)] ?? [];
      let kx = 0;
      let ky = 0;
      let outwards = 0;
      for (let n = 0; n < near.length; n++) {
        const i = near[n];
        const dx = x - centers[i];
        const dy = y - centers[i + 1];
        const u = gamma * (dx * dx + dy * dy);
        if (u >= REACH) continue;
        const gaussian = decay(u);
        const pushX = gaussian * vectors[i];
        const pushY = gaussian * vectors[i + 1];
        kx += pushX;
        ky += pushY;
        outwards += pushX * dx + pushY * dy;
      }
      field[p] = kx;
      field[p + 1] = ky;
      if (width === 3) field[p + 2] = -2 * gamma * outwards;
    }
    return field;
  }

  /**
   * The samples before the first step and after each, between two offsets. For a diffusion's kicks, see
   * `components/api/unlabelled_points.py`.
   * @param {Float64Array} starts
   */
  path(starts, from = 0, to = starts.length) {
    const { steps, integrator, churn = 0 } = this.network.shape;
    const [path, h] = [[starts.subarray(from, to)], 1 / steps];
    /** @type {Field} */
    const drift = (t, x) => {
      const field = this.#field(t, x, 2);
      for (let i = 0; churn && i < x.length; i++) field[i] += churn * (t * field[i] - x[i]);
      return field;
    };
    for (let n = 0; n < steps; n++) {
      const moved = INTEGRATORS[integrator].step(drift, n * h, path[n], h);
      const size = Math.sqrt(2 * churn * h * (1 - (n + 0.5) * h));
      for (let i = 0; churn && i < moved.length; i++)
        moved[i] += size * starts[(from + i + 2 * KICK_SHIFT * (n + 1)) % starts.length];
      path.push(moved);
    }
    return path;
  }

  /**
   * Of the exact flow at a flow time, by carrying each point back in so many steps of RK4.
   * @param {Float64Array} points
   * @param {number} time
   * @param {number} steps
   */
  density(points, time, steps) {
    /** @type {Float64Array} */
    let state = new Float64Array(1.5 * points.length);
    for (let i = 0; i < points.length; i++) state[i + (i >> 1)] = points[i];
    for (let n = steps, h = time / steps; n > 0; n--)
      state = INTEGRATORS.rk4.step((t, x) => this.#field(t, x, 3), n * h, state, -h);
    return new Float64Array(points.length / 2).map((_, p) => {
      const squares = (state[3 * p] ** 2 + state[3 * p + 1] ** 2) / SIGMA ** 2;
      return Math.exp(state[3 * p + 2] - squares / 2) / (2 * Math.PI * SIGMA ** 2);
    });
  }
}

/**
 * For each sample, whether it is a copy; see `vfnn_core/tasks/likeness.py`.
 * @param {Float64Array} samples
 * @param {Float64Array} training
 */
export function copies(samples, training) {
  return Array.from({ length: samples.length / 2 }, (_, p) => {
    let [least, next] = [Infinity, Infinity];
    for (let i = 0; i < training.length; i += 2) {
      const square =
        (samples[2 * p] - training[i]) ** 2 + (samples[2 * p + 1] - training[i + 1]) ** 2;
      if (square < least) [least, next] = [square, least];
      else if (square > least && square < next) next = square;
    }
    return COPY_RATIO ** 2 * least < next;
  });
}
