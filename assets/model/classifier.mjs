/** What every model offers the panels. */

/**
 * @typedef {object} Classifier
 * @property {number} classes
 * @property {number} dims of the space that the third panel shows
 * @property {number} cost of one point, in planar gaussians
 * @property {(points: Float64Array) => Float64Array[]} flow
 * @property {(points: Float64Array) => {path: Float64Array[], folds: Float64Array | null}} flowWithFolds
 * @property {(moved: Float64Array) => Float64Array[]} scores of each class, at the end of a flow
 * @property {(label: number) => number[]} plane [w…, b] of a class, in the third panel
 */

/** @param {number[]} scores */
export function softmax(scores) {
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

/** @typedef {Record<string, number[]>} Layout Where each block of parameters starts and ends. */

/**
 * Each block by its name, as a view into `state`.
 * @param {Layout} layout
 * @param {Float64Array} state
 */
export function unpackBlocks(layout, state) {
  const views = Object.entries(layout).map(([name, span]) => [name, state.subarray(...span)]);
  return /** @type {Record<string, Float64Array>} */ (Object.fromEntries(views));
}
