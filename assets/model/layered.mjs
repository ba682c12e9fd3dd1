/** The forward pass of the earlier models, for drawing only. See `vfnn_core/model/layered.py`. */

import { softmax, unpackBlocks } from "./classifier.mjs";

/**
 * @typedef {object} LayeredShape
 * @property {string} model
 * @property {number[]} sizes the features, each hidden layer, and the outputs
 * @property {number} degree
 * @property {string} activation
 * @property {string} [features] their names, with commas. A polynomial has its own
 * @property {number} [residual]
 * @property {string} [task]
 * @property {number} [inputs] of the data. With 1, a polynomial's features are Legendre's
 * @property {boolean} [split] the state's second half is what float32 rounded off the first
 * @property {Layout} layout
 */

export const FEATURE_UNIT = 2;
export const STRETCH = 2.2;
/** How far from the middle a certain prediction is drawn. */
export const CERTAINTY = 2.4;

/** @type {Record<string, (z: number) => number>} */
const ACTIVATIONS = {
  tanh: (z) => 1 - 2 / (Math.exp(2 * z) + 1),
  sigmoid: (z) => 1 / (1 + Math.exp(-z)),
  relu: (z) => Math.max(z, 0),
  linear: (z) => z,
};

/**
 * A ReLU is dead if it gives 0 at every point. The others are saturated if, at nearly every point,
 * their slope is under a tenth of its greatest.
 * @type {Record<string, {flat: (value: number) => boolean, share: number}>}
 */
const STALLED = {
  relu: { flat: (a) => a === 0, share: 1 },
  tanh: { flat: (a) => 1 - a * a < 0.1, share: 0.95 },
  sigmoid: { flat: (a) => 4 * a * (1 - a) < 0.1, share: 0.95 },
};

/** @type {Record<string, (x: number, y: number) => number>} */
export const FEATURES = {
  x: (x) => x,
  y: (_, y) => y,
  xx: (x) => x * x,
  yy: (_, y) => y * y,
  xy: (x, y) => x * y,
  sinx: (x) => Math.sin(x),
  siny: (_, y) => Math.sin(y),
};

/**
 * Into how many dimensions the layers carry the plane, if that can be shown: 2, 3, or else 0.
 * @param {LayeredShape} shape
 */
export function carriedInto({ sizes, degree, features = "x,y", task }) {
  const hidden = sizes.slice(1, -1);
  if (task === "regress" || degree > 1 || features !== "x,y") return 0;
  return [2, 3].find((dims) => hidden.every((size) => size === dims)) ?? 0;
}

export class LayeredNetwork {
  /** @type {WeakMap<Float64Array, Float64Array[]>} The scores of each flow, by its last positions. */
  #scores = new WeakMap();

  /**
   * @param {LayeredShape} shape
   * @param {Float32Array} state
   */
  constructor(shape, state) {
    this.shape = shape;
    const rest = state.subarray(shape.split ? state.length / 2 : state.length);
    const blocks = unpackBlocks(
      shape.layout,
      Float64Array.from(state, (value, i) => value + (rest[i] ?? 0)),
    );
    this.layers = shape.sizes.slice(1).map((outputs, k) => ({
      inputs: shape.sizes[k],
      outputs,
      weights: blocks[`weights${k}`],
      biases: blocks[`biases${k}`],
    }));
    this.parameters = Math.max(...Object.values(shape.layout).flat());
    this.cost = this.parameters / 2 + 4 * shape.sizes.reduce((sum, size) => sum + size);
    this.classes = Math.max(2, shape.sizes[shape.sizes.length - 1]);
    /** Whether every layer maps the plane to a plane. */
    this.planar = carriedInto(shape) === 2;
    /** With neither 3 nor `planar`, points are drawn at their prediction. */
    this.dims = carriedInto(shape) || 2;
  }

  /**
   * Whether a layer adds its input to its output.
   * @param {number} k
   */
  skips(k) {
    const { inputs, outputs } = this.layers[k];
    return Boolean(this.shape.residual) && inputs === outputs && k < this.layers.length - 1;
  }

  /**
   * Hidden layer `k`, or the head, on points of `inputs` numbers each.
   * @param {number} k
   * @param {Float64Array} values
   */
  layer(k, values) {
    const { inputs, outputs, weights, biases } = this.layers[k];
    const activate = ACTIVATIONS[k === this.layers.length - 1 ? "linear" : this.shape.activation];
    const skips = this.skips(k);
    const result = new Float64Array((values.length / inputs) * outputs);
    for (let p = 0, at = 0; p < values.length; p += inputs) {
      for (let unit = 0; unit < outputs; unit++) {
        let sum = biases[unit];
        for (let i = 0; i < inputs; i++) sum += weights[unit * inputs + i] * values[p + i];
        result[at++] = skips ? values[p + unit] + activate(sum) : activate(sum);
      }
    }
    return result;
  }

  /**
   * x, y, x², xy, y², …: each degree's terms are the last one's times x, and its last times y.
   * @param {Float64Array} points
   */
  #features(points) {
    const { degree, sizes, features: names = "x,y" } = this.shape;
    if (this.shape.inputs === 1 && !this.shape.features) return legendre(points, degree);
    if (degree === 1 && names === "x,y") return points;
    const features = new Float64Array((points.length / 2) * sizes[0]);
    if (degree === 1) {
      const each = names.split(",").map((name) => FEATURES[name]);
      for (let p = 0, at = 0; p < points.length; p += 2)
        for (const feature of each) features[at++] = feature(points[p], points[p + 1]);
      return features;
    }
    for (let p = 0, at = 0; p < points.length; p += 2) {
      const [x, y] = [points[p] / FEATURE_UNIT, points[p + 1] / FEATURE_UNIT];
      features[at++] = x;
      features[at++] = y;
      for (let total = 2; total <= degree; total++) {
        for (let k = 0; k < total; k++, at++) features[at] = x * features[at - total];
        features[at] = y * features[at - total - 1];
        at++;
      }
    }
    return features;
  }

  /**
   * The features, each hidden layer's values, and the outputs. Each lists them point by point.
   * @param {Float64Array} points
   */
  activations(points) {
    const stages = [this.#features(points)];
    for (let k = 0; k < this.layers.length; k++) stages.push(this.layer(k, stages[k]));
    return stages;
  }

  /**
   * For each hidden layer, which units pass almost no gradient back from these points.
   * @param {Float64Array} points
   * @returns {boolean[][]}
   */
  stalled(points) {
    const { flat, share } = STALLED[this.shape.activation] ?? {};
    const stages = share ? this.activations(points) : [];
    return stages.slice(1, -1).map((sums, k) => {
      const values = this.skips(k) ? sums.map((sum, i) => sum - stages[k][i]) : sums;
      const counts = Array(this.layers[k].outputs).fill(0);
      for (let i = 0; i < values.length; i++) if (flat(values[i])) counts[i % counts.length]++;
      return counts.map((count) => count >= (share * points.length) / 2);
    });
  }

  /** @param {Float64Array} points */
  flow(points) {
    const stages = this.activations(points);
    const outputs = /** @type {Float64Array} */ (stages.pop());
    const count = points.length / 2;
    const width = outputs.length / count;
    const scores = Array.from({ length: this.classes }, (_, label) => {
      const row = label - (this.classes - width);
      return new Float64Array(count).map((_, p) => (row < 0 ? 0 : outputs[p * width + row]));
    });
    if (this.dims === 3) stages[0] = onTheFloor(points);
    const path =
      this.planar || this.dims === 3 ? stages : [points, this.#atPredictions(points, scores)];
    this.#scores.set(path[path.length - 1], scores);
    return path;
  }

  /**
   * With two classes each point rises to its probability. With more, each class has a corner, and
   * pulls the point as hard as it is likely.
   * @param {Float64Array} points
   * @param {Float64Array[]} scores
   */
  #atPredictions(points, scores) {
    const placed = new Float64Array(points.length);
    const corners = scores.map((_, label) => this.corner(label));
    for (let p = 0; p < points.length; p += 2) {
      if (this.classes === 2) {
        placed[p] = points[p];
        placed[p + 1] = CERTAINTY * Math.tanh(scores[1][p / 2] / 2);
        continue;
      }
      softmax(scores.map((row) => row[p / 2])).forEach((chance, label) => {
        placed[p] += chance * corners[label][0];
        placed[p + 1] += chance * corners[label][1];
      });
    }
    return placed;
  }

  /** @param {number} label */
  corner(label) {
    const angle = (2 * Math.PI * label) / this.classes;
    return [CERTAINTY * Math.sin(angle), -CERTAINTY * Math.cos(angle)];
  }

  /** @param {Float64Array} points */
  flowWithFolds(points) {
    return { path: this.flow(points), folds: null };
  }

  /** @param {Float64Array} moved the last positions that `flow` gave */
  scores(moved) {
    return /** @type {Float64Array[]} */ (this.#scores.get(moved));
  }

  /** @param {number} label */
  plane(label) {
    if (!this.planar && this.dims === 2) return [...this.corner(label), 0];
    const { inputs, outputs, weights, biases } = this.layers[this.layers.length - 1];
    const row = label - (this.classes - outputs);
    return row < 0
      ? Array(inputs + 1).fill(0)
      : [...weights.subarray(inputs * row, inputs * (row + 1)), biases[row]];
  }
}

/**
 * Whether it is a polynomial for regression, which is shown by its coefficients.
 * @param {LayeredShape} shape
 */
export const hasCoefficients = ({ task, features }) => task === "regress" && !features;

/**
 * Whether it is a line through points with one input, whose only parameters are w and b.
 * @param {Data} data
 */
export const isLine = ({ shape, parameters }) =>
  parameters === 2 && "sizes" in shape && hasCoefficients(shape);

/**
 * P₁ to P_degree of each point's x, by Bonnet's recursion.
 * @param {Float64Array} points
 * @param {number} degree
 */
function legendre(points, degree) {
  const features = new Float64Array((points.length / 2) * degree);
  for (let p = 0, at = 0; p < points.length; p += 2) {
    const x = points[p] / STRETCH;
    for (let n = 1, before = 1, now = x; n <= degree; n++) {
      features[at++] = now;
      const next = ((2 * n + 1) * x * now - n * before) / (n + 1);
      before = now;
      now = next;
    }
  }
  return features;
}

/**
 * Points of the plane, with z = 0.
 * @param {Float64Array} points
 */
function onTheFloor(points) {
  const at = (/** @type {number} */ i) => (i % 3 === 2 ? 0 : points[i - Math.floor(i / 3)]);
  return new Float64Array(1.5 * points.length).map((_, i) => at(i));
}
