/** What one state of one run looks like. Each part is computed when first asked for. */

import { LayeredNetwork } from "../model/layered.mjs";
import { Network } from "../model/network.mjs";
import { Sampler, SIGMA } from "../model/sampling.mjs";
import { Lattice } from "./lattice.mjs";
import { boundingBox } from "./view.mjs";

/** Gaussians that a picture may evaluate: few while it moves, many once it rests. */
const BUDGET = { moving: 360_000, resting: 8_000_000, sampling: 1_400_000 };
const GRID_CELLS = 14;

/** @type {WeakMap<Data, {path: Float64Array[], next: number}>} See `changingPath`. */
const carried = new WeakMap();

export class Scene {
  /** @type {Map<string, {key: string, value: any}>} */
  #parts = new Map();

  /**
   * @param {Data} data
   * @param {Float32Array} state
   * @param {{effort?: number, folded?: boolean}} [hints] the share of a frame's budget that this
   *   scene may use, and whether the map is known to fold
   */
  constructor(data, state, { effort = 1, folded = true } = {}) {
    this.data = data;
    this.state = state;
    this.effort = effort;
    this.folded = folded;
    const { shape } = data;
    const network =
      "gaussians" in shape ? new Network(shape, state) : new LayeredNetwork(shape, state);
    /** @type {Classifier} */
    this.network = network;
    /** Of these two, the one that fits the model is the network; the other is null. */
    this.field = network instanceof Network ? network : null;
    this.layered = network instanceof LayeredNetwork ? network : null;
  }

  /** Around the data. Drawn points may all lie in one spot or on one line; it never shrinks to that. */
  get box() {
    return this.part("box", "", () => {
      const { left, right, bottom, top } = boundingBox(
        this.data.numeric?.plotted ?? this.data.points,
      );
      if (this.data.generating) {
        const reach = Math.max(2.2 * SIGMA, -left, right, -bottom, top);
        return { left: -reach, right: reach, bottom: -reach, top: reach };
      }
      const [x, y] = [(left + right) / 2, (bottom + top) / 2];
      return {
        left: Math.min(left, x - 0.9),
        right: Math.max(right, x + 0.9),
        bottom: Math.min(bottom, y - 0.9),
        top: Math.max(top, y + 0.9),
      };
    });
  }

  /**
   * @template T
   * @param {string} name
   * @param {string} key the part is computed again when this changes
   * @param {() => T} compute
   * @returns {T}
   */
  part(name, key, compute) {
    if (this.#parts.get(name)?.key !== key) this.#parts.set(name, { key, value: compute() });
    return this.#parts.get(name)?.value;
  }

  /** @param {boolean} resting */
  #affordablePoints(resting) {
    const points = (resting ? BUDGET.resting : BUDGET.moving) / this.network.cost;
    return this.effort * Math.min(points, resting ? 25_000 : 2000);
  }

  /**
   * Jacobians double the work, so a moving picture has them only if the run is known to fold.
   * @param {Lattice} lattice
   * @param {boolean} resting
   * @returns {{path: Float64Array[], folds: Float64Array | null}}
   */
  #carry({ points }, resting) {
    if (resting || this.folded) return this.network.flowWithFolds(points);
    return { path: this.network.flow(points), folds: null };
  }

  /** Of a generator. */
  get sampler() {
    return this.part("sampler", "", () => new Sampler(/** @type {Network} */ (this.field)));
  }

  /** The positions of the data, or of a generator's samples, after each step. */
  get path() {
    const { generating, points } = this.data;
    return this.part("path", "", () =>
      generating ? this.sampler.path(generating.starts) : this.network.flow(points),
    );
  }

  /**
   * A generator's `path` while training changes it. Each scene carries a part of the samples anew,
   * in turn, and the others are a frame or two old.
   */
  get changingPath() {
    return this.part("changing path", "", () => {
      const { starts } = /** @type {Generating} */ (this.data.generating);
      const known = carried.get(this.data) ?? {
        path: this.path.map((stop) => stop.slice()),
        next: 0,
      };
      const size = 2 * Math.ceil((this.effort * BUDGET.sampling) / this.network.cost);
      for (const [n, stop] of this.sampler.path(starts, known.next, known.next + size).entries())
        known.path[n].set(stop, known.next);
      carried.set(this.data, {
        ...known,
        next: known.next + size < starts.length ? known.next + size : 0,
      });
      return known.path;
    });
  }

  /** The accuracy on the held-out points, or the error there in the target's unit. */
  get heldOutScore() {
    const { labels, training, numeric } = this.data;
    const scores = this.network.scores(this.path[this.path.length - 1]);
    if (numeric) {
      const errors = scores[1].map((value, i) => value - numeric.targets[i]).subarray(training);
      return (numeric.target.scale * Math.hypot(...errors)) / Math.sqrt(errors.length);
    }
    const right = (/** @type {number} */ label, /** @type {number} */ i) =>
      i >= training && scores.every((other) => other[i] <= scores[label][i]);
    return labels.filter(right).length / (labels.length - training);
  }

  /**
   * Each class's score all over a view.
   * @param {View} view
   * @param {boolean} resting
   */
  map(view, resting) {
    return this.part("map", `${view.key} ${resting}`, () => {
      const lattice = Lattice.of(view.box(4), Math.max(500, this.#affordablePoints(resting)));
      const { path, folds } = this.#carry(lattice, resting);
      return { lattice, folds, scores: this.network.scores(path[path.length - 1]) };
    });
  }

  /**
   * A sheet laid over the data and carried along with it. Every `stride`th line is drawn.
   * @param {boolean} resting
   */
  sheet(resting) {
    return this.part("sheet", `${resting}`, () => {
      const stride = Math.max(
        2,
        Math.floor(Math.sqrt(this.#affordablePoints(resting)) / GRID_CELLS),
      );
      const side = GRID_CELLS * stride + 1;
      const lattice = new Lattice(this.box, side, side);
      return { lattice, stride, ...this.#carry(lattice, resting) };
    });
  }
}
