/** The forward pass, for drawing only. A test holds it equal to NumPy's, which does all training. */

import { unpackBlocks } from "./classifier.mjs";
import { FIELDS, strengthsOf } from "./field.mjs";
import { INTEGRATORS } from "./integrators.mjs";

/**
 * @typedef {object} Shape Everything about a network but its learned numbers.
 * @property {number} gaussians S
 * @property {number} dims n
 * @property {number} outputs rows of w: one for two classes
 * @property {number} steps N
 * @property {number} h
 * @property {number} gamma
 * @property {string} integrator
 * @property {string} elements
 * @property {number[]} columns the first and the end of those in [V…, a, c] that a gaussian has
 * @property {number} knots
 * @property {number | null} change
 * @property {number} [churn] of a generator, which has no w and b
 * @property {Layout} layout
 */

/**
 * @param {Float64Array} m
 * @param {number} at where the matrix starts
 * @param {number} dims
 */
export function determinant(m, at, dims) {
  if (dims === 2) return m[at] * m[at + 3] - m[at + 1] * m[at + 2];
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) -
    m[at + 1] * (m[at + 3] * m[at + 8] - m[at + 5] * m[at + 6]) +
    m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6])
  );
}

export class Network {
  /** @type {Map<number, import("./field.mjs").SteadyField>} By flow time. */
  #moments = new Map();

  /**
   * @param {Shape} shape
   * @param {Float32Array} state the parameters, then the optimiser's memory
   */
  constructor(shape, state) {
    const { gaussians, dims, outputs } = shape;
    this.shape = shape;
    this.dims = dims;
    this.state = Float64Array.from(state);
    const parameters = unpackBlocks(shape.layout, this.state);
    this.parameters = parameters;
    this.centers = parameters.centers;
    this.vectors = parameters.vectors;
    this.weights = parameters.weights;
    this.bias = parameters.bias;
    this.classes = Math.max(2, outputs);
    /** The work of carrying one point all the way, in planar gaussians. */
    this.cost = (dims - 1) * gaussians * shape.steps * INTEGRATORS[shape.integrator].stages;
  }

  /**
   * Each knot's share in the vectors at a flow time.
   * @param {number} time
   */
  knotShares(time) {
    const { knots } = this.shape;
    const share = (/** @type {number} */ knot) => 1 - Math.abs(time * (knots - 1) - knot);
    return Array.from({ length: knots }, (_, knot) => Math.max(0, share(knot)));
  }

  /** @param {number} time */
  vectorsAt(time) {
    const blend = new Float64Array(this.vectors.length / this.shape.knots);
    this.knotShares(time).forEach((share, knot) => {
      for (let i = 0; i < blend.length; i++)
        blend[i] += share * this.vectors[knot * blend.length + i];
    });
    return blend;
  }

  /**
   * Each gaussian's [V…, a, c] at a flow time.
   * @param {number} time
   */
  strengthsAt(time) {
    return strengthsOf(this.shape, this.vectorsAt(time));
  }

  /**
   * The moment of the field to show at a flow time. Euler reads it where a step begins, so whatever
   * comes after the last step's beginning moves no point, and is not trained.
   * @param {number} flowTime
   */
  timeAt(flowTime) {
    const { knots, steps, integrator } = this.shape;
    return knots === 1 ? 0 : Math.min(flowTime, integrator === "euler" ? 1 - 1 / steps : 1);
  }

  /** @param {number} time */
  #moment(time) {
    const key = this.shape.knots === 1 ? 0 : time;
    if (this.#moments.size > 300) this.#moments.clear(); // flow time was dragged to and fro
    const field =
      this.#moments.get(key) ??
      FIELDS[this.shape.elements](this.shape, {
        ...this.parameters,
        vectors: this.vectorsAt(key),
      });
    this.#moments.set(key, field);
    return field;
  }

  /**
   * The field in an integrator's time, which runs to N·h.
   * @param {"at" | "withTangents"} kind
   * @returns {Field}
   */
  #field(kind) {
    return (t, x) => this.#moment(t / (this.shape.steps * this.shape.h))[kind](x);
  }

  /**
   * K's x and y at points of the data's plane.
   * @param {Float64Array} points
   */
  fieldInPlane(points, time = 0) {
    return flatten(this.#moment(time).at(this.#lift(points)), this.shape.dims);
  }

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
    return this.#integrate("at", this.#lift(points));
  }

  /**
   * @param {"at" | "withTangents"} kind
   * @param {Float64Array} start
   */
  #integrate(kind, start) {
    const { steps, h, integrator } = this.shape;
    const path = [start];
    for (let n = 0; n < steps; n++)
      path.push(INTEGRATORS[integrator].step(this.#field(kind), n * h, path[n], h));
    return path;
  }

  /**
   * Where step n carries each point, followed by that step's Jacobian.
   * @param {number} n
   * @param {Float64Array} points
   */
  stepWithJacobian(n, points) {
    const { h, integrator } = this.shape;
    const start = this.#withIdentity(points);
    return INTEGRATORS[integrator].step(this.#field("withTangents"), n * h, start, h);
  }

  /**
   * The most by which an implicit step of a flow misses its own equation, in gaussian widths.
   * @param {Float64Array[]} path
   */
  residual(path) {
    const { h, integrator, gamma, dims } = this.shape;
    const { residual } = INTEGRATORS[integrator];
    let worst = 0;
    for (let n = 1; residual && n < path.length; n++) {
      const miss = residual(this.#field("at"), (n - 1) * h, path[n - 1], path[n], h);
      for (let p = 0; p < miss.length; p += dims)
        worst = Math.max(worst, Math.hypot(...miss.subarray(p, p + dims)));
    }
    return worst * Math.sqrt(gamma);
  }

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
  derivatives(points, time = 0) {
    return this.#moment(time).withTangents(this.#withIdentity(this.#lift(points)));
  }

  /**
   * Like `flow`, with −det J for each point: it is positive where the map folds.
   * @param {Float64Array} inPlane
   */
  flowWithFolds(inPlane) {
    const points = this.#lift(inPlane);
    const { dims } = this.shape;
    const width = dims + dims * dims;
    const states = this.#integrate("withTangents", this.#withIdentity(points));
    const path = states.map((state) => {
      const moved = new Float64Array(points.length);
      for (let p = 0, at = 0; p < points.length; p += dims, at += width) {
        for (let d = 0; d < dims; d++) moved[p + d] = state[at + d];
      }
      return moved;
    });
    const state = states[states.length - 1];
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
export function flatten(points, dims) {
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
  const between = new Float64Array(from.length);
  for (let i = 0; i < from.length; i++) between[i] = from[i] + (steps - done) * (to[i] - from[i]);
  return between;
}
