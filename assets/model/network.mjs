/** The forward pass, for drawing only. A test holds it equal to NumPy's, which does all training. */

import { planarField, planarTangents, spatialField } from "./field.mjs";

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
  rk4: {
    stages: 4,
    step(field, x, h) {
      const k1 = field(x);
      const k2 = field(along(x, h / 2, k1));
      const k3 = field(along(x, h / 2, k2));
      const k4 = field(along(x, h, k3));
      for (let i = 0; i < x.length; i++) k1[i] += 2 * (k2[i] + k3[i]) + k4[i];
      return along(x, h / 6, k1);
    },
  },
};

/**
 * @param {Float64Array} m
 * @param {number} at where the matrix starts
 * @param {number} dims
 */
function determinant(m, at, dims) {
  if (dims === 2) return m[at] * m[at + 3] - m[at + 1] * m[at + 2];
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) -
    m[at + 1] * (m[at + 3] * m[at + 8] - m[at + 5] * m[at + 6]) +
    m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6])
  );
}

export class Network {
  /**
   * @param {Shape} shape
   * @param {Float32Array} state μ, V, w and b as the server packs them, then the optimiser's memory
   */
  constructor(shape, state) {
    const { gaussians, dims, outputs } = shape;
    const size = gaussians * dims;
    const head = 2 * size + outputs * dims;
    const numbers = Float64Array.from(state);
    this.shape = shape;
    this.dims = dims;
    this.state = numbers;
    this.centers = numbers.subarray(0, size);
    this.vectors = numbers.subarray(size, 2 * size);
    this.weights = numbers.subarray(2 * size, head);
    this.bias = numbers.subarray(head, head + outputs);
    this.classes = Math.max(2, outputs);
    /** The work of carrying one point all the way, in planar gaussians. */
    this.cost = (dims - 1) * gaussians * shape.steps * INTEGRATORS[shape.integrator].stages;
  }

  /** @type {Field} */
  #field = (points) =>
    (this.shape.dims === 2 ? planarField : spatialField)(
      this.centers,
      this.vectors,
      this.shape.gamma,
      points,
      3,
    );

  /**
   * K's x and y at points of the data's plane.
   * @type {Field}
   */
  fieldInPlane = (points) => flatten(this.#field(this.#lift(points)), this.shape.dims);

  /**
   * Points of the data's plane, with a zero for the extra dimension if there is one.
   * @param {Float64Array} points
   */
  #lift(points) {
    if (this.shape.dims === 2) return points;
    const lifted = new Float64Array(1.5 * points.length);
    for (let i = 0; i < points.length; i++) lifted[i + (i >> 1)] = points[i];
    return lifted;
  }

  /**
   * The points' positions before the first step and after each one.
   * @param {Float64Array} points
   */
  flow(points) {
    const { steps, h, integrator } = this.shape;
    const path = [this.#lift(points)];
    for (let n = 0; n < steps; n++)
      path.push(INTEGRATORS[integrator].step(this.#field, path[n], h));
    return path;
  }

  /** @type {Field} */
  #tangents = (state) =>
    (this.shape.dims === 2 ? planarTangents : spatialField)(
      this.centers,
      this.vectors,
      this.shape.gamma,
      state,
      12,
    );

  /**
   * The points, each followed by the identity as its Jacobian.
   * @param {Float64Array} points
   */
  #withIdentity(points) {
    const { dims } = this.shape;
    const width = dims + dims * dims;
    const state = new Float64Array((points.length / dims) * width);
    for (let p = 0, at = 0; p < points.length; p += dims, at += width) {
      for (let d = 0; d < dims; d++) {
        state[at + d] = points[p + d];
        state[at + dims + d * (dims + 1)] = 1;
      }
    }
    return state;
  }

  /**
   * For each point, K and then its matrix of derivatives DK, row by row.
   * @param {Float64Array} points
   */
  derivatives(points) {
    return this.#tangents(this.#withIdentity(this.#lift(points)));
  }

  /**
   * Like `flow`, with −det J for each point: it is positive where the map folds.
   * @param {Float64Array} inPlane
   */
  flowWithFolds(inPlane) {
    const points = this.#lift(inPlane);
    const { dims, steps, h, integrator } = this.shape;
    const width = dims + dims * dims;
    const path = [points];
    /** @type {Float64Array} */
    let state = this.#withIdentity(points);
    for (let n = 0; n < steps; n++) {
      state = INTEGRATORS[integrator].step(this.#tangents, state, h);
      const moved = new Float64Array(points.length);
      for (let p = 0, at = 0; p < points.length; p += dims, at += width) {
        for (let d = 0; d < dims; d++) moved[p + d] = state[at + d];
      }
      path.push(moved);
    }
    const folds = new Float64Array(points.length / dims);
    for (let p = 0; p < folds.length; p++) folds[p] = -determinant(state, p * width + dims, dims);
    return { path, folds };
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
 * Each point's x and y.
 * @param {Float64Array} points
 * @param {number} dims
 */
function flatten(points, dims) {
  if (dims === 2) return points;
  const flat = new Float64Array(points.length / 1.5);
  for (let i = 0; i < flat.length; i++) flat[i] = points[i + (i >> 1)];
  return flat;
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
