/** A run's points, as the panels use them. */

import { levelOf } from "../model/regression.mjs";
import { say } from "../words.mjs";
import { unpack } from "./api.mjs";

/** @import { LayeredShape } from "../model/layered.mjs" */

/**
 * @typedef {object} Data
 * @property {Float64Array} points x, y, x, y, …: the training points, then the held-out ones.
 *   If there are no labels, they only frame the pictures.
 * @property {number[]} labels each one's class, or the level of its target
 * @property {number} training how many of them train
 * @property {Record<number, number>} flipped the true label of each point that has a wrong one
 * @property {number} [usualNoise]
 * @property {string[]} classes their names
 * @property {Axis[] | null} axes
 * @property {(Shape | LayeredShape) & {task?: string, inputs?: number}} shape
 * @property {Numeric} [numeric] for regression
 * @property {Generating} [generating]
 * @property {number} parameters how many numbers the model learns
 * @property {number} batches in one epoch
 */

/**
 * @typedef {object} Numeric See `components/api/numeric_points.py`.
 * @property {Float32Array} targets standardised
 * @property {Axis} target
 * @property {Float64Array} plotted where the first panel shows the points: with one input, at their targets
 * @property {Axis[]} axes of that panel
 * @property {number} [noise]
 * @property {{lattice: Float32Array, points: Float32Array}} [truth]
 */

/**
 * @typedef {object} Generating See `components/api/unlabelled_points.py`.
 * @property {Float64Array} starts the noise that becomes the samples
 * @property {Float64Array[]} pairs of one batch: their noise points, and their real points
 */

/**
 * @param {any} sent by the server
 * @returns {Data}
 */
export function dataFrom({ targets: packed, target, noise, truth, starts, pairs, ...data }) {
  const read = (/** @type {string} */ text) => Float64Array.from(unpack(text));
  const points = read(data.points);
  if (starts)
    return { ...data, points, generating: { starts: read(starts), pairs: pairs.map(read) } };
  if (!packed) return { ...data, points };
  const [targets, [across, up]] = [unpack(packed), data.axes];
  const numeric = {
    ...{ targets, target, noise, axes: [across, up ?? target] },
    plotted: up ? points : points.map((value, i) => (i % 2 ? targets[i >> 1] : value)),
    truth: truth && { lattice: unpack(truth.lattice), points: unpack(truth.points) },
  };
  const axes = [across, up ?? { name: say("regression.extra"), offset: 0, scale: 1 }];
  const labels = data.training ? Array.from(targets, levelOf) : [];
  return { ...data, points, axes, labels, classes: [], flipped: {}, numeric };
}

/**
 * Generated data, with its names in the page's language. A reply may have been stored in another.
 * @param {any} sent
 */
export const named = ({ classes, target, ...sent }) => ({
  ...sent,
  classes: classes?.map((/** @type {string} */ _, /** @type {number} */ label) =>
    say("own.class", { label }),
  ),
  target: target && { ...target, name: say("regression.target") },
});
