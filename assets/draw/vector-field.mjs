/** Panel 2: the field as arrows and streamlines, and the gaussians that it is made of. */

import { hasCoefficients } from "../model/layered.mjs";
import { flatten, positionsAt } from "../model/network.mjs";
import { say } from "../words.mjs";
import { Arrows } from "./arrows.mjs";
import { paintCoefficients } from "./coefficients.mjs";
import { paintDiagram } from "./diagram.mjs";
import { drawGaussians } from "./gaussians.mjs";
import { drawGradients } from "./gradients.mjs";
import { Lattice } from "./lattice.mjs";
import { drawOverlay, tintOf } from "./overlays.mjs";
import { prominence, Streamlines } from "./streamlines.mjs";

/** @type {Painter} */
export function paintVectorField(pen, scene, look) {
  const { overlay, resting } = look;
  const { field, layered } = scene;
  if (layered && hasCoefficients(layered.shape)) paintCoefficients(pen, layered, look);
  else if (layered) paintDiagram(pen, scene, layered, look);
  if (!field) return;
  const tint = tintOf(scene, overlay);
  const time = field.timeAt(look.flowTime);
  const drawScale = tint ? drawOverlay(pen, field, tint, resting, time) : null;
  if (look.data !== false) drawData(pen, scene, field, look);
  streamlines(pen, scene, look)?.draw(pen);
  drawArrows(pen, field, time);
  drawGaussians(pen, field, look);
  pen.axes(scene.data.axes);
  drawScale?.();
  if (look.gradients?.length) {
    const [{ width, height }, { size }] = [pen.view, pen.theme];
    const spacing = Math.min(44 * size, (width - 50 * size) / look.gradients.length);
    drawGradients(
      pen,
      look.gradients,
      (n) => 30 * size + spacing * (n + 0.5),
      spacing,
      height - 22 * size,
    );
  }
  const facts = [
    field.shape.knots > 1 &&
      say(time < look.flowTime ? "field.last_step" : "field.time", { time: time.toFixed(2) }),
    typeof look.active === "number" &&
      say("field.left", { active: look.active, total: field.shape.gaussians }),
  ].filter(Boolean);
  if (facts.length)
    pen.label(facts.join(" · "), ...pen.view.pointAt(20, scene.data.axes ? 56 : 36));
  if (scene.network.dims === 3)
    pen.label(say("field.slice"), ...pen.view.pointAt(8, pen.view.height - 52 * pen.theme.size));
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Look} look
 */
export function streamlines({ view, size }, scene, { flowTime }) {
  const { field } = scene;
  if (!field) return null;
  const time = field.timeAt(flowTime);
  const trace = () => new Streamlines((points) => field.fieldInPlane(points, time), view, size);
  return scene.part("streamlines", `${view.key} ${size} ${time}`, trace);
}

/**
 * Whether the points move with the flow time. Those of one input start on a line, which tells little.
 * @param {Scene} scene
 */
export function ridesOn({ field, data }) {
  return Boolean(field && (field.shape.knots > 1 || data.shape.inputs === 1));
}

/**
 * Plain behind a few gaussians, which are placed by it, and faint behind many, which it would hide.
 * On a field that changes, the points ride along.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Network} network
 * @param {Look} look
 */
function drawData(pen, scene, { shape, dims }, { flowTime }) {
  const [{ data }, riding] = [scene, ridesOn(scene)];
  if (data.generating) return; // they would hide its many arrows
  const positions = riding ? flatten(positionsAt(scene.path, flowTime), dims) : data.points;
  pen.context.globalAlpha = Math.max(riding ? 0.6 : 0.28, 1 - shape.gaussians / 10);
  pen.points(data, positions, (index) => index < Math.min(data.training, 400));
  pen.context.globalAlpha = 1;
}

/**
 * Arrows on a grid. Their length grows with the field's speed, but never past their spacing.
 * @param {Pen} pen
 * @param {Network} network
 * @param {number} time
 */
function drawArrows(pen, network, time) {
  const { view } = pen;
  const spacing = Math.max(27 * pen.size, Math.sqrt((view.width * view.height) / 500));
  const { points } = Lattice.of(
    view.box(-0.75 * spacing),
    (view.width * view.height) / spacing ** 2,
  );
  const field = network.fieldInPlane(points, time);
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
