/** Panel 1: the data, the probability map, the folds and the curved boundary. */

import { drawBatch } from "./batch.mjs";
import { contours, curve, curveOf, drawFit, drawTargets } from "./fit.mjs";
import { paintPairs } from "./generation.mjs";
import { shaken } from "./noise.mjs";
import { gaussianCaption, paintGaussian, paintUnit } from "./parts.mjs";
import { visible } from "./pen.mjs";
import { probabilityImage } from "./shading.mjs";

/** @type {Painter} */
export function paintInputSpace(pen, scene, look) {
  const { data } = scene;
  if (data.generating) paintPairs(pen, data, data.generating, look);
  else paintPredictor(pen, scene, look);
  drawBatch(pen, data, look);
}

/** @type {Painter} */
function paintPredictor(pen, scene, look) {
  const caption = look.part && paintPart(pen, scene, look.part, look.resting);
  if (!caption) paintPrediction(pen, scene, look.resting, look.folds);
  const { data } = scene;
  if (data.numeric) drawTargets(pen, data, data.numeric, look);
  else {
    pen.points(data, shaken(data, look), visible(data, look));
    pen.axes(data.axes);
  }
  if (caption) pen.label(caption, ...pen.view.pointAt(20, 36));
}

/**
 * Returns its caption, or nothing if the model has no such part.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {import("../run/page.mjs").Part} part
 * @param {boolean} resting
 */
function paintPart(pen, scene, part, resting) {
  const [{ field, layered }, { layer, index, input }] = [scene, part];
  if (layered && layer !== undefined && input === undefined && index < layered.shape.sizes[layer])
    return paintUnit(pen, scene, layered, part, resting);
  if (!field || layer !== undefined || index >= field.shape.gaussians) return "";
  const without = paintGaussian(pen, scene, field, index);
  for (const each of [scene, without]) {
    pen.context.setLineDash(each === scene ? [] : [7 * pen.size, 4 * pen.size]);
    const [color, width] = each === scene ? [pen.theme.muted, 1.2] : [pen.theme.ink, 2.2];
    drawOutline(pen, each, resting, color, width);
  }
  pen.context.setLineDash([]);
  return gaussianCaption(scene, without, index);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {boolean} resting
 */
export function paintPrediction(pen, scene, resting, hatched = true) {
  if (scene.data.numeric) return drawFit(pen, scene, resting);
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
 * What a model predicts, as lines alone: its boundary, its curve, or the contour of its surface at the mean.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {boolean} resting
 * @param {string} color
 * @param {number} width
 */
export function drawOutline(pen, scene, resting, color, width, opacity = 1) {
  const { numeric, shape } = scene.data;
  if (shape.inputs === 1) {
    const { xs, ys } = curveOf(scene, pen.view);
    return pen.stroke(curve(pen, xs, ys), color, width * pen.size, opacity);
  }
  const { lattice, scores } = scene.map(pen.view, resting);
  if (numeric) pen.stroke(contours(pen, lattice, scores[1], [0]), color, width * pen.size, opacity);
  else drawBoundary(pen, lattice, scores, color, width, opacity);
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
