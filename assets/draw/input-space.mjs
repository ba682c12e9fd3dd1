/** Panel 1: the data, the probability map, the folds and the curved boundary. */

import { shaken } from "./noise.mjs";
import { visible } from "./pen.mjs";
import { probabilityImage } from "./shading.mjs";

/** @type {Painter} */
export function paintInputSpace(pen, scene, look) {
  paintPrediction(pen, scene, look.resting, look.folds);
  pen.points(scene.data, shaken(scene.data, look), visible(scene.data, look));
  pen.axes(scene.data.axes);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {boolean} resting
 */
export function paintPrediction(pen, scene, resting, hatched = true) {
  const { lattice, scores, folds } = scene.map(pen.view, resting);
  const finer = Math.max(2, Math.round(pen.view.width / 3 / lattice.columns));
  pen.image(
    probabilityImage(lattice, scores, finer, scene.layered?.shape.model === "perceptron"),
    lattice,
  );
  if (hatched && folds?.some((fold) => fold > 0)) hatch(pen, pen.region(lattice, folds));
  drawBoundary(pen, lattice, scores, pen.theme.ink, 1.8);
}

/**
 * @param {Pen} pen
 * @param {import("./lattice.mjs").Lattice} lattice
 * @param {Float64Array[]} scores
 * @param {string} color
 * @param {number} width
 */
export function drawBoundary(pen, lattice, scores, color, width, opacity = 1) {
  // The last class's region is bounded by the others'.
  for (let label = 0; label < scores.length - 1; label++)
    pen.stroke(pen.region(lattice, lead(scores, label)), color, width * pen.size, opacity);
}

/**
 * @param {Pen} pen
 * @param {Path2D} region
 */
function hatch(pen, region) {
  const { width, height } = pen.view;
  const lines = new Path2D();
  for (let x = 0; x < width + height; x += 7 * pen.size) {
    lines.moveTo(x, 0);
    lines.lineTo(x - height, height);
  }
  pen.context.save();
  pen.context.clip(region);
  pen.stroke(lines, pen.theme.fold, pen.hairline, 0.75);
  pen.context.restore();
  pen.stroke(region, pen.theme.fold, pen.hairline);
}

/**
 * How far a class's score is ahead of the best of the others.
 * @param {Float64Array[]} scores
 * @param {number} label
 */
function lead(scores, label) {
  const leads = new Float64Array(scores[label].length).fill(Infinity);
  for (const other of scores.filter((_, index) => index !== label)) {
    for (let i = 0; i < leads.length; i++)
      leads[i] = Math.min(leads[i], scores[label][i] - other[i]);
  }
  return leads;
}
