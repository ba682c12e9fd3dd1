/** Regression's first and third panels: the fit over the points, and the points carried until a line fits them. */

import { hasCoefficients, STRETCH } from "../model/layered.mjs";
import { carried, LEVELS, predictionsAt } from "../model/regression.mjs";
import { say } from "../words.mjs";
import { Lattice } from "./lattice.mjs";
import { shaken } from "./noise.mjs";
import { visible } from "./pen.mjs";
import { pick, ramp, refine, shade } from "./shading.mjs";

/** A polynomial may reach millions, which the canvas cannot draw. */
const FAR = 200;
/** So few training points are ringed, or the eye would lose them among the held-out ones. */
const FEW = 40;
const CONTOURS = [-1.5, -0.75, 0, 0.75, 1.5];
const DASHES = [7, 4];

/**
 * Spots along the one input. They crowd towards its ends, as a polynomial's turns do.
 * @param {Scene} scene
 * @param {View} view
 */
export function curveOf(scene, view) {
  const { left, right } = view.box();
  return scene.part("curve", `${left} ${right}`, () => {
    const count = Math.max(120, 8 * (scene.layered?.shape.degree ?? 0));
    const inner = Array.from(
      { length: count + 1 },
      (_, k) => -STRETCH * Math.cos((Math.PI * k) / count),
    );
    const outer = Array.from({ length: 81 }, (_, k) => left + ((right - left) * k) / 80);
    // Past its ends, a polynomial leaves the picture at once.
    const polynomial = scene.layered && hasCoefficients(scene.layered.shape);
    const xs = [...inner, ...(polynomial ? [] : outer)].sort((a, b) => a - b);
    const points = Float64Array.from(xs.flatMap((x) => [x, 0]));
    const path = scene.network.flow(points);
    return { xs, points, path, ys: predictionsAt(scene.network, path) };
  });
}

/**
 * @param {Pen} pen
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 */
export function curve(pen, xs, ys) {
  const near = (/** @type {number} */ value) => Math.max(-FAR, Math.min(FAR, value));
  return pen.line(Array.from(xs, (x, i) => [near(x), near(ys[i])]));
}

/**
 * Lines of equal value.
 * @param {Pen} pen
 * @param {Lattice} lattice
 * @param {ArrayLike<number>} values
 */
export function contours(pen, lattice, values, levels = CONTOURS) {
  const path = new Path2D();
  for (const level of levels)
    path.addPath(
      pen.region(
        lattice,
        Float64Array.from(values, (value) => value - level),
      ),
    );
  return path;
}

/**
 * The function that made the points, dashed.
 * @param {Pen} pen
 * @param {Data} data
 */
export function drawTruth(pen, { numeric, shape }, levels = CONTOURS) {
  const values = numeric?.truth?.lattice;
  if (!values) return;
  const [side, edges] = [
    Math.sqrt(values.length),
    { left: -STRETCH, right: STRETCH, bottom: -STRETCH, top: STRETCH },
  ];
  const xs = Array.from(values, (_, i) => STRETCH * ((2 * i) / (values.length - 1) - 1));
  const { context, view, size, theme } = pen;
  context.save();
  context.setLineDash(DASHES.map((length) => length * size));
  if (shape.inputs === 1) pen.stroke(curve(pen, xs, values), theme.sink, 2.2 * size);
  else {
    // Its outlines are closed along its edges, which are no contours.
    const [inside, inset] = [new Path2D(), 2 / view.scale - STRETCH];
    inside.rect(view.x(inset), view.y(-inset), -2 * inset * view.scale, -2 * inset * view.scale);
    context.clip(inside);
    pen.stroke(
      contours(pen, new Lattice(edges, side, side), values, levels),
      theme.sink,
      1.5 * size,
    );
  }
  context.restore();
}

/**
 * Tints the plane as the points with these targets are coloured.
 * @param {Pen} pen
 * @param {Lattice} lattice
 * @param {Float64Array} values
 */
export function drawSurface(pen, lattice, values) {
  const finer = Math.max(2, Math.round(pen.view.width / 3 / lattice.columns));
  const [low, high] = pen.theme.classes
    .slice(0, 2)
    .map((color) => ramp(color, (share) => 2.4 * pen.theme.wash * share));
  const fine = refine(lattice, values, finer);
  pen.image(
    shade(lattice, finer, (i) => pick(fine[i] < 0 ? low : high, Math.abs(fine[i]) / LEVELS.reach)),
    lattice,
  );
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {boolean} resting
 */
export function drawFit(pen, scene, resting) {
  if (scene.data.shape.inputs === 1) {
    const { xs, ys } = curveOf(scene, pen.view);
    drawTruth(pen, scene.data);
    pen.stroke(curve(pen, xs, ys), pen.theme.ink, 2.4 * pen.size);
    return;
  }
  const { lattice, scores } = scene.map(pen.view, resting);
  drawSurface(pen, lattice, scores[1]);
  drawTruth(pen, scene.data);
  pen.stroke(contours(pen, lattice, scores[1]), pen.theme.ink, 1.2 * pen.size);
}

/**
 * Which points are drawn. Hundreds of held-out points would hide a few training points, and the curve.
 * @param {Data} data
 * @param {Look} look
 * @returns {(index: number) => boolean}
 */
function thinned(data, look) {
  const shown = visible(data, look);
  return (index) => shown(index) && index < data.training + Math.max(100, data.training);
}

/**
 * @param {Pen} pen
 * @param {Data} data
 * @param {Numeric} numeric
 * @param {Look} look
 */
export function drawTargets(pen, data, { plotted, axes }, look) {
  const moved = shaken(data, look);
  const flat = data.shape.inputs === 1;
  const positions =
    moved === data.points ? plotted : moved.map((value, i) => (flat && i % 2 ? plotted[i] : value));
  pen.points(data, positions, thinned(data, look));
  if (data.training <= FEW) {
    const rings = new Path2D();
    for (let i = 0; i < data.training; i++)
      pen.circle(positions[2 * i], positions[2 * i + 1], 4.4 * pen.size, rings);
    pen.stroke(rings, pen.theme.ink, 1.3 * pen.size);
  }
  pen.axes(axes);
}

/**
 * Where the third panel shows the points.
 * @param {Scene} scene
 * @param {Numeric} numeric
 * @param {number} time
 */
export function straightened(scene, { targets }, time) {
  const across = carried(scene, scene.data.points, scene.path, time);
  return scene.data.points.map((_, i) => (i % 2 ? targets : across)[i >> 1]);
}

/**
 * Each point's target is its height throughout. Its distance from the line at the end is its error.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Numeric} numeric
 * @param {Look} look
 */
export function paintStraightening(pen, scene, numeric, look) {
  const [{ data }, { flowTime: time }, { ink, mesh }] = [scene, look, pen.theme];
  const flat = data.shape.inputs === 1;
  const positions = straightened(scene, numeric, time);
  pen.stroke(
    pen.line([
      [-FAR, -FAR],
      [FAR, FAR],
    ]),
    flat ? mesh : ink,
    (flat ? 1 : 2.4) * pen.size,
    time,
  );
  pen.points(data, positions, thinned(data, look));
  if (flat) {
    const { points, path, ys } = curveOf(scene, pen.view);
    pen.stroke(curve(pen, carried(scene, points, path, time), ys), ink, 2.4 * pen.size);
  }
  const { target, axes } = numeric;
  const between = { name: say("regression.carried"), offset: 0, scale: 1 };
  pen.axes([
    time === 0 ? axes[0] : time < 1 ? between : { ...target, name: say("regression.prediction") },
    target,
  ]);
}
