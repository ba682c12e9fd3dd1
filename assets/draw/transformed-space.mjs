/** Panel 3: the warped grid, the moved points and the straight boundary. */

import { positionsAt } from "../model/network.mjs";
import { liftedBox, paintLifted } from "./lifted-space.mjs";
import { borders, corners, territory } from "./regions.mjs";
import { drawSheet } from "./sheet.mjs";
import { boundingBox } from "./view.mjs";

/** @import { Painter } from "./panel.mjs" */
/** @import { Camera } from "./view.mjs" */
/** @import { Scene } from "./scene.mjs" */

/** @type {Painter} */
export function paintTransformedSpace(pen, scene, look) {
  paintWarp(pen, scene, look);
  if (scene.network.shape.dims === 2) pen.axes(scene.data.axes);
}

/** @type {Painter} */
export function paintThumbnail(pen, scene, look) {
  pen.size *= 0.7;
  paintWarp(pen, scene, look);
}

/** @type {Painter} */
function paintWarp(pen, scene, look) {
  const { network } = scene;
  if (network.shape.dims === 3) {
    paintLifted(pen, scene, look);
    return;
  }
  const box = pen.view.box(10);
  for (let label = 0; label < network.classes; label++) {
    pen.fill(
      pen.line(territory(network, label, corners(box))),
      pen.theme.classes[label],
      0.55 * pen.theme.wash,
    );
  }

  drawSheet(pen, scene, look);
  pen.points(scene.data, positionsAt(scene.path, look.flowTime));
  for (const { ends } of borders(network, box))
    pen.stroke(pen.line(ends), pen.theme.ink, 1.8 * pen.size);
}

/**
 * What the panel frames: the data where it starts and where it lands.
 * @param {Scene} scene
 * @param {Camera} camera
 */
export function transformedBox(scene, camera) {
  if (scene.network.shape.dims === 3) return liftedBox(scene, camera.turn);
  const moved = boundingBox(positionsAt(scene.path, 1));
  return {
    left: Math.min(moved.left, scene.box.left),
    right: Math.max(moved.right, scene.box.right),
    bottom: Math.min(moved.bottom, scene.box.bottom),
    top: Math.max(moved.top, scene.box.top),
  };
}
