/** The plane through a path's end that holds as much of the path as any can. */

const ROUNDS = 40;
/** So many of a path's stops are enough to find its directions. */
const MOST_STOPS = 150;

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b at least as long
 */
function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * @param {Float64Array} vector it loses its parts along the `axes`, and gets the length 1 unless nothing is left
 * @param {Float64Array[]} axes
 */
function normalise(vector, axes) {
  const before = dot(vector, vector);
  for (const axis of axes) {
    const along = dot(vector, axis);
    for (let i = 0; i < vector.length; i++) vector[i] -= along * axis[i];
  }
  const left = dot(vector, vector);
  return left > 1e-12 * before ? vector.map((value) => value / Math.sqrt(left)) : null;
}

export class Plane {
  /** @type {Float64Array[]} Its two principal directions, found by power iteration. */
  axes = [];

  /**
   * @param {Float32Array} origin
   * @param {Float32Array[]} stops
   */
  constructor(origin, stops) {
    this.origin = origin;
    const some = stops.filter((_, i) => i % Math.ceil(stops.length / MOST_STOPS) === 0);
    const moves = some.map((stop) => Float64Array.from(origin, (value, i) => stop[i] - value));
    for (const turn of [1, 2]) {
      const any = Float64Array.from(origin, (_, i) => Math.sin(turn * (i + 1)));
      let axis = normalise(any, this.axes) ?? any;
      for (let round = 0; round < ROUNDS; round++) {
        const pulled = new Float64Array(origin.length);
        for (const move of moves) {
          const along = dot(move, axis);
          for (let i = 0; i < move.length; i++) pulled[i] += along * move[i];
        }
        axis = normalise(pulled, this.axes) ?? axis;
      }
      // The path starts at the upper left.
      const sign = (dot(moves[0], axis) < 0 ? 1 : -1) * (turn === 1 ? 1 : -1);
      this.axes.push(axis.map((value) => sign * value));
    }
    const total = moves.reduce((sum, move) => sum + dot(move, move), 0);
    const held = moves.reduce(
      (sum, move) => sum + dot(move, this.axes[0]) ** 2 + dot(move, this.axes[1]) ** 2,
      0,
    );
    /** Of the path's squared distances from its end. NaN if it does not move. */
    this.share = held / total;
  }

  /** @param {Float32Array} state */
  project(state) {
    return this.axes.map((axis) => dot(axis, state) - dot(axis, this.origin));
  }
}
