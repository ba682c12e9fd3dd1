/** Several models' predictions for the same points, and the split of their mean squared error. */

import { softmax } from "./classifier.mjs";

/**
 * Each class's probability at each point.
 * @param {Float64Array[]} scores
 * @param {boolean} certain the model only says yes or no
 */
export function probabilities(scores, certain) {
  const rows = scores.map((row) => new Float64Array(row.length));
  for (let p = 0; p < rows[0].length; p++) {
    const chances = softmax(scores.map((row) => (certain ? 1e9 : 1) * row[p]));
    for (let label = 0; label < rows.length; label++) rows[label][p] = chances[label];
  }
  return rows;
}

/** @param {Float64Array[][]} each model's probabilities */
export function average(each) {
  return each[0].map((row, label) =>
    row.map((_, p) => each.reduce((sum, rows) => sum + rows[label][p], 0) / each.length),
  );
}

/**
 * The models' mean squared error is exactly `bias` + `variance`: that of their average, which
 * includes the noise in the labels, and their spread about it. Both are means over the classes.
 * @param {Float64Array[][]} each model's probabilities
 * @param {(row: number, point: number) => number} truthAt
 */
export function decompose(each, truthAt) {
  const mean = average(each);
  let [bias, variance] = [0, 0];
  mean.forEach((row, label) => {
    row.forEach((chance, p) => {
      bias += (chance - truthAt(label, p)) ** 2;
      for (const rows of each) variance += (rows[label][p] - chance) ** 2 / each.length;
    });
  });
  const count = mean.length * mean[0].length;
  return { bias: bias / count, variance: variance / count };
}
