/** Turns values on a lattice into an image. */

import { channels, theme } from "./theme.mjs";

/** @type {HTMLCanvasElement | undefined} */
let canvas;
const LEVELS = 256;

/**
 * Colours from the surface's to `strength` of the way to `color`, as packed pixels.
 * @param {string} color
 * @param {(share: number) => number} strength
 */
export function ramp(color, strength) {
  const [from, to] = [channels(theme().surface), channels(color)];
  const bytes = new Uint8ClampedArray(4 * LEVELS).fill(255);
  for (let level = 0; level < LEVELS; level++) {
    const share = strength(level / (LEVELS - 1));
    for (let c = 0; c < 3; c++) bytes[4 * level + c] = from[c] + share * (to[c] - from[c]);
  }
  return new Uint32Array(bytes.buffer);
}

/**
 * @param {Uint32Array} colors a ramp
 * @param {number} share from 0; anything past 1 gets the last colour
 */
export function pick(colors, share) {
  return colors[Math.min(LEVELS - 1, share * LEVELS) | 0];
}

/**
 * A lattice's values at each pixel of an image `finer` times as fine. Interpolating values, not
 * colours, keeps a sharp edge from showing the lattice.
 * @param {Lattice} lattice
 * @param {Float64Array} values
 * @param {number} finer
 */
export function refine({ columns, rows }, values, finer) {
  const fine = new Float32Array((columns - 1) * (rows - 1) * finer * finer);
  for (let y = 0, i = 0; y < (rows - 1) * finer; y++) {
    const down = ((y % finer) + 0.5) / finer;
    let at = Math.floor(y / finer) * columns;
    let left = values[at] + down * (values[at + columns] - values[at]);
    for (let column = 1; column < columns; column++) {
      at++;
      const right = values[at] + down * (values[at + columns] - values[at]);
      const rise = (right - left) / finer;
      for (let n = 0; n < finer; n++) fine[i++] = left + (n + 0.5) * rise;
      left = right;
    }
  }
  return fine;
}

/**
 * The image that goes with `refine`. It is overwritten by the next call.
 * @param {Lattice} lattice
 * @param {number} finer
 * @param {(index: number) => number} pixelAt
 */
export function shade(lattice, finer, pixelAt) {
  const [width, height] = [(lattice.columns - 1) * finer, (lattice.rows - 1) * finer];
  canvas ??= document.createElement("canvas");
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = pixelAt(i);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** A lead in score of this much is as good as certain. */
const CERTAIN = 8;

/**
 * The likeliest class's colour, as strong as the model is sure: 2p − 1, against the runner-up.
 * @param {Lattice} lattice
 * @param {Float64Array[]} scores
 * @param {number} finer
 * @param {boolean} certain the model only says yes or no
 */
export function probabilityImage(lattice, scores, finer, certain) {
  const { classes, wash } = theme();
  const sureness = (/** @type {number} */ share) =>
    wash * (certain ? 1 : Math.tanh((share * CERTAIN) / 2));
  const ramps = scores.map((_, label) => ramp(classes[label], sureness));
  const fine = scores.map((values) => refine(lattice, values, finer));
  return shade(lattice, finer, (i) => {
    let winner = 0;
    let best = -Infinity;
    let second = -Infinity;
    for (let label = 0; label < scores.length; label++) {
      const score = fine[label][i];
      if (score > best) {
        second = best;
        best = score;
        winner = label;
      } else if (score > second) second = score;
    }
    return pick(ramps[winner], (best - second) / CERTAIN);
  });
}
