/** Dropout and jitter while a run plays: draws like training's, at a pace that the eye can follow. */

/**
 * From 0 to 1, and always the same for the same numbers.
 * @param {number} beat
 * @param {number} index
 */
function uniform(beat, index) {
  const value = 43758.5453 * Math.sin(12.9898 * (beat % 1000) + 78.233 * index);
  return value - Math.floor(value);
}

/**
 * @param {Look} look
 * @param {number} unit
 */
export function isSilenced({ beat = 0, dropout = 0 }, unit) {
  return beat > 0 && uniform(beat, unit) < dropout;
}

/**
 * The data's points, with normal noise on those that train.
 * @param {Data} data
 * @param {Look} look
 */
export function shaken({ points, training }, { beat = 0, jitter = 0 }) {
  if (!beat || !jitter) return points;
  const noise = (/** @type {number} */ i) =>
    Math.sqrt(-2 * Math.log(1 - uniform(beat, 2 * i))) *
    Math.cos(2 * Math.PI * uniform(beat, 2 * i + 1));
  return points.map((value, i) => (i < 2 * training ? value + jitter * noise(i) : value));
}
