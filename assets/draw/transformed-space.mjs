/** Panel 3: the warped grid, the moved points and the straight boundary. */

import { CERTAINTY } from "../model/layered.mjs";
import { positionsAt } from "../model/network.mjs";
import { say } from "../words.mjs";
import { paintStraightening } from "./fit.mjs";
import { paintSamples } from "./generation.mjs";
import { liftedBox, paintLifted } from "./lifted-space.mjs";
import { fixed } from "./numbers.mjs";
import { visible } from "./pen.mjs";
import { borders, corners, territory } from "./regions.mjs";
import { drawSheet } from "./sheet.mjs";
import { boundingBox } from "./view.mjs";

/** @type {Painter} */
export function paintTransformedSpace(pen, scene, look) {
  paintWarp(pen, scene, look);
  const { layered, network, data } = scene;
  if (data.numeric || data.generating) return;
  if (scene.field?.shape.elements === "vortex" && look.resting) drawAreas(pen, scene);
  if (network.dims === 3) return;
  if (!layered || (layered.layers.length === 1 && layered.planar)) pen.axes(data.axes);
  else if (layered.planar) pen.axes(null);
  else if (network.classes === 2) drawProbabilities(pen);
}

/**
 * Vortices keep areas, but only as well as the steps follow them. det J says how well.
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawAreas(pen, scene) {
  const folds = scene.sheet(true).folds?.toSorted() ?? [];
  const [least, most] = [folds[folds.length - 1], folds[0]].map((fold) =>
    fixed(-fold, Math.abs(fold) < 10 ? 2 : 0),
  );
  const range = least === most ? least : say("field.range", { least, most });
  pen.label(say("field.areas", { range }), ...pen.view.pointAt(20, 36));
}

/**
 * The vertical axis, in the margin that the points leave free.
 * @param {Pen} pen
 */
function drawProbabilities({ context, view, theme }) {
  Object.assign(context, {
    font: `600 ${11.5 * theme.size}px ${theme.font}`,
    fillStyle: theme.ink,
  });
  Object.assign(context, { textAlign: "left", textBaseline: "bottom" });
  context.fillText("p = 1", 4, view.y(CERTAINTY) - 6 * theme.size);
  context.fillText("½", 4, view.y(0) - 2);
  context.textBaseline = "top";
  context.fillText("p = 0", 4, view.y(-CERTAINTY) + 6 * theme.size);
}

/** @type {Painter} */
export function paintThumbnail(pen, scene, look) {
  pen.size *= 0.7;
  paintWarp(pen, scene, look);
}

/** @type {Painter} */
function paintWarp(pen, scene, look) {
  const { network, data } = scene;
  if (data.generating) return paintSamples(pen, scene, look);
  if (data.numeric) return paintStraightening(pen, scene, data.numeric, look);
  if (network.dims === 3) {
    paintLifted(pen, scene, look);
    return;
  }
  // Four or more corners leave no place where one class's lead ends in a straight line.
  if (scene.layered?.planar === false && network.classes > 3) {
    pen.points(scene.data, positionsAt(scene.path, look.flowTime), visible(scene.data, look));
    return;
  }
  const box = pen.view.box(10);
  const divided = look.line !== false;
  for (let label = 0; divided && label < network.classes; label++) {
    const region = pen.line(territory(network, label, corners(box)));
    pen.fill(region, pen.theme.classes[label], 0.55 * pen.theme.wash);
  }

  if (scene.layered?.planar !== false) drawSheet(pen, scene, look);
  pen.points(scene.data, positionsAt(scene.path, look.flowTime), visible(scene.data, look));
  for (const { ends } of divided ? borders(network, box) : [])
    pen.stroke(pen.line(ends), pen.theme.ink, 1.8 * pen.size);
}

/**
 * What the panel frames: the data where it starts and where it lands.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {number} flowTime layers change the scale so much that the frame follows them instead
 */
export function transformedBox(scene, camera, flowTime = 1) {
  const { numeric, points, generating } = scene.data;
  if (generating) return scene.box;
  if (numeric) {
    const [{ left, right }, { left: low, right: high }] = [
      boundingBox(points),
      boundingBox(numeric.targets, 1),
    ];
    return {
      left: Math.min(left, low),
      right: Math.max(right, high),
      bottom: low - 0.1,
      top: high + 0.1,
    };
  }
  if (scene.layered?.planar && scene.path.length > 1) {
    const { left, right, bottom, top } = boundingBox(positionsAt(scene.path, flowTime));
    return { left: left - 0.1, right: right + 0.1, bottom: bottom - 0.1, top: top + 0.1 };
  }
  if (scene.network.dims === 3) return liftedBox(scene, camera.turn, flowTime);
  if (scene.layered?.planar === false && scene.network.classes === 2) {
    const { left, right, bottom, top } = scene.box;
    const reach = CERTAINTY + 0.4; // with room for the axis's labels
    return { left: left - 0.3, right, bottom: Math.min(bottom, -reach), top: Math.max(top, reach) };
  }
  const moved = boundingBox(positionsAt(scene.path, 1));
  return {
    left: Math.min(moved.left, scene.box.left),
    right: Math.max(moved.right, scene.box.right),
    bottom: Math.min(moved.bottom, scene.box.bottom),
    top: Math.max(moved.top, scene.box.top),
  };
}
