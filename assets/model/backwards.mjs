/**
 * Runs a flow backwards, from where the points landed and nothing else.
 *
 * A step against the field would miss by the integrator's own error. So each step is undone exactly:
 * Newton's method finds a place that the step carries to where the point is. Without folds there is
 * only one such place.
 */

import { determinant } from "./network.mjs";

const MOST_TRIES = 60;
const SOLVED = 1e-11;

/**
 * The points' positions from the end of the flow back to its start.
 * @param {Network} network
 * @param {Float64Array} landed
 */
export function flowBack(network, landed) {
  const path = [landed];
  for (let n = network.shape.steps - 1; n >= 0; n--) {
    const points = path[path.length - 1].slice();
    for (let p = 0; p < points.length; p += network.dims)
      points.set(undoStep(network, n, points.slice(p, p + network.dims)), p);
    path.push(points);
  }
  return path;
}

/**
 * @param {Network} network
 * @param {number} n which step
 * @param {Float64Array} goal where it ended
 */
function undoStep(network, n, goal) {
  const { dims } = network;
  let [best, move, least, share] = [goal, goal.map(() => 0), Infinity, 1];
  for (let tries = 0; tries < MOST_TRIES && least > SOLVED && share > 1e-3; tries++) {
    const guess = best.map((value, d) => value + share * move[d]);
    const after = network.stepWithJacobian(n, guess);
    const miss = goal.map((value, d) => value - after[d]);
    const error = Math.hypot(...miss);
    if (error < least)
      [best, move, least, share] = [guess, solve(after.slice(dims), miss), error, 1];
    else share /= 2;
  }
  return best;
}

/**
 * Cramer's rule.
 * @param {Float64Array} matrix row by row
 * @param {Float64Array} right
 */
function solve(matrix, right) {
  const n = right.length;
  return right.map((_, column) => {
    const replaced = matrix.map((value, i) => (i % n === column ? right[(i - column) / n] : value));
    return determinant(replaced, 0, n) / determinant(matrix, 0, n);
  });
}
