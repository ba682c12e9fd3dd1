/** The forward pass, for drawing only. A test holds it equal to NumPy's, which does all training. */

import { planarField } from "./field.mjs";

/**
 * @typedef {object} Shape Everything about a network but its learned numbers.
 * @property {number} gaussians S
 * @property {number} dims n
 * @property {number} outputs rows of w: one for two classes
 * @property {number} steps N
 * @property {number} h
 * @property {number} gamma
 * @property {string} integrator
 */

/** @typedef {(points: Float64Array) => Float64Array} Field */

/**
 * x + h·k
 * @param {Float64Array} x
 * @param {number} h
 * @param {Float64Array} k
 */
function along(x, h, k) {
  const moved = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) moved[i] = x[i] + h * k[i];
  return moved;
}

/** @type {Record<string, {stages: number, step: (field: Field, x: Float64Array, h: number) => Float64Array}>} */
const INTEGRATORS = {
  euler: { stages: 1, step: (field, x, h) => along(x, h, field(x)) },
};

export class Network {
  /**
   * @param {Shape} shape
   * @param {Float32Array} state μ, V, w and b, in the order that the server packs them
   */
  constructor(shape, state) {
    const { gaussians, dims, outputs } = shape;
    const size = gaussians * dims;
    const head = 2 * size + outputs * dims;
    const numbers = Float64Array.from(state);
    this.shape = shape;
    this.state = numbers;
    this.centers = numbers.subarray(0, size);
    this.vectors = numbers.subarray(size, 2 * size);
    this.weights = numbers.subarray(2 * size, head);
    this.bias = numbers.subarray(head, head + outputs);
    this.classes = Math.max(2, outputs);
    /** Gaussians evaluated to carry one point all the way. */
    this.cost = gaussians * shape.steps * INTEGRATORS[shape.integrator].stages;
  }

  /** @type {Field} */
  field = (points) => planarField(this.centers, this.vectors, this.shape.gamma, points);

  /**
   * The points' positions before the first step and after each one.
   * @param {Float64Array} points
   */
  flow(points) {
    const { steps, h, integrator } = this.shape;
    const path = [points];
    for (let n = 0; n < steps; n++) path.push(INTEGRATORS[integrator].step(this.field, path[n], h));
    return path;
  }

  /**
   * A class's score as [w…, b]. With two classes the first scores zero, which makes a softmax
   * over the scores equal to the sigmoid.
   * @param {number} label
   */
  plane(label) {
    const { dims, outputs } = this.shape;
    const row = label - (this.classes - outputs);
    if (row < 0) return Array.from({ length: dims + 1 }, () => 0);
    return [...this.weights.subarray(row * dims, (row + 1) * dims), this.bias[row]];
  }

  /**
   * Each class's w·x̃ + b at points that have been carried.
   * @param {Float64Array} moved
   */
  scores(moved) {
    const { dims } = this.shape;
    return Array.from({ length: this.classes }, (_, label) => {
      const plane = this.plane(label);
      const scores = new Float64Array(moved.length / dims).fill(plane[dims]);
      for (let p = 0; p < scores.length; p++) {
        for (let d = 0; d < dims; d++) scores[p] += plane[d] * moved[p * dims + d];
      }
      return scores;
    });
  }
}

/**
 * Positions at a flow time from 0 to 1: along the real steps, and straight within each.
 * @param {Float64Array[]} path
 * @param {number} time
 */
export function positionsAt(path, time) {
  const steps = time * (path.length - 1);
  const done = Math.floor(steps);
  if (done === steps) return path[done];
  const [from, to] = [path[done], path[done + 1]];
  return from.map((value, i) => value + (steps - done) * (to[i] - value));
}
