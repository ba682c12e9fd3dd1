/** Panel 3: the warped grid, the moved points and the straight boundary. */

import { positionsAt } from "../model/network.mjs";
import { borders, corners, territory } from "./regions.mjs";
import { boundingBox } from "./view.mjs";

/** @import { Lattice } from "./lattice.mjs" */
/** @import { Painter } from "./panel.mjs" */
/** @import { Pen } from "./pen.mjs" */
/** @import { Scene } from "./scene.mjs" */

/** @type {Painter} */
export function paintTransformedSpace(pen, scene, look) {
  paintWarp(pen, scene, look);
  pen.axes();
}

/** @type {Painter} */
export function paintThumbnail(pen, scene, look) {
  pen.size *= 0.7;
  paintWarp(pen, scene, look);
}

/** @type {Painter} */
function paintWarp(pen, scene, { resting, flowTime }) {
  const { network } = scene;
  const box = pen.view.box(10);
  for (let label = 0; label < network.classes; label++) {
    pen.fill(
      pen.line(territory(network, label, corners(box))),
      pen.theme.classes[label],
      0.55 * pen.theme.wash,
    );
  }

  const { lattice, stride, path, folds } = scene.sheet(resting);
  const sheet = positionsAt(path, flowTime);
  if (folds) {
    const folded = pen.region(lattice, folds, sheet);
    pen.fill(folded, pen.theme.fold, 0.2);
    pen.stroke(folded, pen.theme.fold, pen.hairline);
  }
  drawGrid(pen, lattice, stride, sheet);
  pen.points(scene.data, positionsAt(scene.path, flowTime));
  for (const { ends } of borders(network, box))
    pen.stroke(pen.line(ends), pen.theme.ink, 1.8 * pen.size);
}

/**
 * What the panel frames: the data where it starts and where it lands.
 * @param {Scene} scene
 */
export function transformedBox(scene) {
  const moved = boundingBox(positionsAt(scene.path, 1));
  return {
    left: Math.min(moved.left, scene.box.left),
    right: Math.max(moved.right, scene.box.right),
    bottom: Math.min(moved.bottom, scene.box.bottom),
    top: Math.max(moved.top, scene.box.top),
  };
}

/**
 * @param {Pen} pen
 * @param {Lattice} lattice
 * @param {number} stride
 * @param {Float64Array} positions
 */
export function drawGrid(pen, { columns: side }, stride, positions) {
  const { view } = pen;
  const grid = new Path2D();
  for (const [between, along] of [
    [side, 1],
    [1, side],
  ]) {
    for (let line = 0; line < side; line += stride) {
      for (let n = 0; n < side; n++) {
        const i = 2 * (line * between + n * along);
        if (n) grid.lineTo(view.x(positions[i]), view.y(positions[i + 1]));
        else grid.moveTo(view.x(positions[i]), view.y(positions[i + 1]));
      }
    }
  }
  pen.stroke(grid, pen.theme.mesh, pen.hairline);
}
