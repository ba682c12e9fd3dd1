/** The head's straight-sided class regions in the transformed space. */

/**
 * The part of a convex polygon, in any dimension, where a·x + b ≥ 0.
 * @param {number[][]} polygon
 * @param {number[]} plane [a…, b]
 */
export function clip(polygon, plane) {
  const sides = polygon.map((corner) => height(plane, corner));
  return polygon.flatMap((corner, i) => {
    const j = (i + 1) % polygon.length;
    const kept = sides[i] >= 0 ? [corner] : [];
    if (sides[i] >= 0 === sides[j] >= 0) return kept;
    const share = sides[i] / (sides[i] - sides[j]);
    return [...kept, corner.map((value, d) => value + share * (polygon[j][d] - value))];
  });
}

/**
 * a·x + b
 * @param {number[]} plane [a…, b]
 * @param {ArrayLike<number>} point
 */
export function height(plane, point) {
  return plane.reduce((sum, a, d) => sum + a * (d < point.length ? point[d] : 1), 0);
}

/**
 * The plane on whose positive side one class outscores another.
 * @param {Classifier} network
 * @param {number} label
 * @param {number} other
 */
export function divide(network, label, other) {
  const theirs = network.plane(other);
  return network.plane(label).map((value, d) => value - theirs[d]);
}

/**
 * The part of a convex polygon where a class outscores every other but `except`.
 * @param {Classifier} network
 * @param {number} label
 * @param {number[][]} polygon
 */
export function territory(network, label, polygon, except = label) {
  let left = polygon;
  for (let other = 0; other < network.classes; other++) {
    if (other !== label && other !== except) left = clip(left, divide(network, label, other));
  }
  return left;
}

/** @param {Box} box */
export function corners({ left, right, bottom, top }) {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/**
 * The stretches of boundary inside a box, each with the two classes that it divides.
 * @param {Classifier} network
 * @param {Box} box
 */
export function borders(network, box) {
  const found = [];
  for (let label = 1; label < network.classes; label++) {
    const region = territory(network, label, corners(box));
    for (let other = 0; other < label; other++) {
      const plane = divide(network, label, other);
      const slack = 1e-7 * Math.hypot(...plane);
      const ends = region.filter((corner) => Math.abs(height(plane, corner)) < slack);
      if (ends.length === 2) found.push({ label, other, ends });
    }
  }
  return found;
}
