/** What a model predicts for a numeric target. All values are standardised. */

import { positionsAt } from "./network.mjs";

/** Targets are coloured in so many levels, whose labels follow the classes'. They span ± `reach`. */
export const LEVELS = { first: 10, count: 11, reach: 2 };

/** @param {number} target */
export function levelOf(target) {
  const share = Math.max(0, Math.min(1, (1 + target / LEVELS.reach) / 2));
  return LEVELS.first + Math.round(share * (LEVELS.count - 1));
}

/**
 * @param {Classifier} network
 * @param {Float64Array[]} path of some points through it
 */
export const predictionsAt = (network, path) => network.scores(path[path.length - 1])[1];

/**
 * Where the third panel shows points from left to right: at flow time 0 by their first input, and at 1
 * by their prediction. Between, a field's points are seen along a direction that turns from the one to w.
 * @param {Scene} scene
 * @param {Float64Array} points
 * @param {Float64Array[]} path
 * @param {number} time
 */
export function carried({ network, field }, points, path, time) {
  const predictions = predictionsAt(network, path);
  if (!field) return predictions.map((end, p) => (1 - time) * points[2 * p] + time * end);
  const [now, plane, { dims }] = [positionsAt(path, time), field.plane(1), field];
  const along = plane.map((value, d) => time * value + (d ? 0 : 1 - time));
  return predictions.map((_, p) =>
    along.reduce((sum, value, d) => sum + value * (d < dims ? now[p * dims + d] : 1), 0),
  );
}

/**
 * The root mean squared error of the best straight line, or plane, for some points.
 * @param {Float64Array} points
 * @param {Float32Array} targets
 */
export function straightError(points, targets) {
  const dot = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
    a.reduce((sum, value, i) => sum + value * b[i], 0);
  const without = (/** @type {number[]} */ column, /** @type {number[]} */ part) => {
    const share = dot(column, part) / (dot(part, part) || 1);
    return column.map((value, i) => value - share * part[i]);
  };
  const column = (/** @type {(i: number) => number} */ at) => Array.from(targets, (_, i) => at(i));
  /** @type {number[][]} The constant, the inputs and the targets, each without what the earlier ones explain. */
  const rests = [];
  for (const at of [
    () => 1,
    (/** @type {number} */ i) => points[2 * i],
    (/** @type {number} */ i) => points[2 * i + 1],
    (/** @type {number} */ i) => targets[i],
  ])
    rests.push(rests.reduce(without, column(at)));
  return Math.sqrt(dot(rests[3], rests[3]) / targets.length);
}
