/** What can be dragged in a panel, and how each drag changes the parameters. */

import { borders, divide } from "../draw/regions.mjs";
import { VECTOR_SCALE } from "../draw/vector-field.mjs";
import { Network } from "../model/network.mjs";

/**
 * @typedef {object} Handle
 * @property {string} name
 * @property {number[]} at
 * @property {boolean} [drawn] the picture shows it already
 * @property {number[][]} [along] two ends of a line that may be grabbed instead
 * @property {(to: number[]) => Float32Array} move the state with the handle at another point
 */

/** A short vector's handle stands this far off, so that its centre can be grabbed too. */
const STAND_OFF_PIXELS = 14;

/**
 * @param {Network} network
 * @param {(copy: Network) => void} change
 */
function changed(network, change) {
  const copy = new Network(network.shape, Float32Array.from(network.state));
  change(copy);
  return Float32Array.from(copy.state);
}

/**
 * @param {Network} network
 * @param {View} view
 * @returns {Handle[]}
 */
export function gaussianHandles(network, view) {
  const { gaussians, dims } = network.shape;
  return Array.from({ length: gaussians }, (_, index) => {
    const i = index * dims;
    const [x, y] = network.centers.subarray(i);
    const [dx, dy] = network.vectors.subarray(i);
    const length = Math.max(VECTOR_SCALE * Math.hypot(dx, dy), STAND_OFF_PIXELS / view.scale);
    const angle = Math.atan2(dy, dx);
    const tip = [x + length * Math.cos(angle), y + length * Math.sin(angle)];
    const vector = (/** @type {number[]} */ to) => [
      (to[0] - x) / VECTOR_SCALE,
      (to[1] - y) / VECTOR_SCALE,
    ];
    /** @type {Handle[]} */
    const pair = [
      {
        name: `Centre ${index + 1}`,
        at: [x, y],
        drawn: true,
        move: (to) => changed(network, (copy) => copy.centers.set(to, i)),
      },
      {
        name: `Vector ${index + 1}`,
        at: tip,
        move: (to) => changed(network, (copy) => copy.vectors.set(vector(to), i)),
      },
    ];
    return pair;
  }).flat();
}

/**
 * For each stretch of boundary, one handle that slides it and one that turns it.
 * @param {Network} network
 * @param {View} view
 * @returns {Handle[]}
 */
export function boundaryHandles(network, view) {
  if (network.shape.dims === 3) return []; // a drag turns that view
  return borders(network, view.box()).flatMap(({ label, other, ends }) => {
    const between = (/** @type {number} */ share) =>
      ends[0].map((from, d) => from + share * (ends[1][d] - from));
    const [middle, outer] = [between(0.5), between(0.82)];
    const plane = divide(network, label, other);

    // The class's own score takes the whole change, and keeps its steepness.
    const through = (/** @type {number[]} */ [x, y], /** @type {number} */ turn) =>
      changed(network, (copy) => {
        const a = plane[0] * Math.cos(turn) - plane[1] * Math.sin(turn);
        const b = plane[0] * Math.sin(turn) + plane[1] * Math.cos(turn);
        const row = label - (network.classes - network.shape.outputs);
        copy.weights[2 * row] += a - plane[0];
        copy.weights[2 * row + 1] += b - plane[1];
        copy.bias[row] += -(a * x + b * y) - plane[2];
      });
    const bearing = (/** @type {number[]} */ [x, y]) => Math.atan2(y - middle[1], x - middle[0]);
    return [
      { name: "Slide the boundary", at: middle, along: ends, move: (to) => through(to, 0) },
      {
        name: "Turn the boundary",
        at: outer,
        move: (to) => through(middle, bearing(to) - bearing(outer)),
      },
    ];
  });
}
