/** Panel 2: the field as arrows and streamlines, and the gaussians that it is made of. */

import { Arrows } from "./arrows.mjs";
import { isSilenced } from "./chance.mjs";
import { paintDiagram } from "./diagram.mjs";
import { Lattice } from "./lattice.mjs";
import { drawOverlay, tintOf } from "./overlays.mjs";
import { prominence, Streamlines } from "./streamlines.mjs";

/** At full length, trained vectors cross the whole panel. The legend says that they are halved. */
export const VECTOR_SCALE = 0.5;

/** @type {Painter} */
export function paintVectorField(pen, scene, look) {
  const { overlay, resting } = look;
  const { field, layered } = scene;
  if (layered) paintDiagram(pen, scene, layered, look);
  if (!field) return;
  const tint = tintOf(scene, overlay);
  const drawScale = tint ? drawOverlay(pen, field, tint, resting) : null;
  drawData(pen, scene.data, field);
  streamlines(pen, scene)?.draw(pen);
  drawArrows(pen, field);
  drawGaussians(pen, field, look);
  pen.axes(scene.data.axes);
  drawScale?.();
  if (typeof look.active === "number")
    pen.label(`${look.active} of ${field.shape.gaussians} left`, ...pen.view.pointAt(20, 36));
  if (scene.network.dims === 3)
    pen.label("slice z = 0", ...pen.view.pointAt(8, pen.view.height - 52 * pen.theme.size));
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function streamlines({ view, size }, scene) {
  const trace = () => scene.field && new Streamlines(scene.field.fieldInPlane, view, size);
  return scene.part("streamlines", `${view.key} ${size}`, trace);
}

/**
 * Plain behind a few gaussians, which are placed by it, and faint behind many, which it would hide.
 * @param {Pen} pen
 * @param {Data} data
 * @param {Network} network
 */
function drawData(pen, data, { shape }) {
  pen.context.globalAlpha = Math.max(0.28, 1 - shape.gaussians / 10);
  pen.points(data, data.points, (index) => index < Math.min(data.training, 400));
  pen.context.globalAlpha = 1;
}

/**
 * Arrows on a grid. Their length grows with the field's speed, but never past their spacing.
 * @param {Pen} pen
 * @param {Network} network
 */
function drawArrows(pen, network) {
  const { view } = pen;
  const spacing = Math.max(27 * pen.size, Math.sqrt((view.width * view.height) / 500));
  const { points } = Lattice.of(
    view.box(-0.75 * spacing),
    (view.width * view.height) / spacing ** 2,
  );
  const field = network.fieldInPlane(points);
  const arrows = new Arrows(pen);
  for (let i = 0; i < points.length; i += 2) {
    const speed = Math.hypot(field[i], field[i + 1]);
    const pixels = 0.8 * spacing * prominence(speed);
    if (pixels < 1.5) continue;
    const half = pixels / 2 / view.scale / speed;
    const [dx, dy] = [half * field[i], half * field[i + 1]];
    arrows.add(points[i] - dx, points[i + 1] - dy, 2 * dx, 2 * dy, 5 * pen.size);
  }
  arrows.draw(pen.theme.muted, pen.hairline);
}

/**
 * Each centre μ with its vector V. One that L1 has put out, or dropout silenced, is a grey ring.
 * @param {Pen} pen
 * @param {Network} network
 * @param {Look} look
 */
function drawGaussians(pen, { centers, vectors, shape }, look) {
  const size = pen.size * (shape.gaussians > 32 ? 0.7 : 1);
  const [arrows, rings, unlit] = [new Arrows(pen), new Path2D(), new Path2D()];
  for (let i = 0; i < centers.length; i += shape.dims) {
    const out =
      typeof look.active === "number" && !vectors.subarray(i, i + shape.dims).some(Boolean);
    const lit = !out && !isSilenced(look, i);
    const [dx, dy] = [VECTOR_SCALE * vectors[i], VECTOR_SCALE * vectors[i + 1]];
    if (lit) arrows.add(centers[i], centers[i + 1], dx, dy, 9 * size);
    pen.circle(centers[i], centers[i + 1], (lit ? 3.6 : 2.6) * size, lit ? rings : unlit);
  }
  pen.stroke(unlit, pen.theme.mesh, 1.2 * size);
  arrows.draw(pen.theme.accent, 1.8 * size);
  pen.fill(rings, pen.theme.surface);
  pen.stroke(rings, pen.theme.accent, 1.8 * size);
}
