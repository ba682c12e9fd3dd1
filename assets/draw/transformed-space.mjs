/** Panel 3: the warped grid, the moved points and the straight boundary. */

import { positionsAt } from "../model/network.mjs";
import { territory } from "./regions.mjs";
import { boundingBox } from "./view.mjs";

/** @import { Lattice } from "./lattice.mjs" */
/** @import { Painter } from "./panel.mjs" */
/** @import { Pen } from "./pen.mjs" */
/** @import { Scene } from "./scene.mjs" */

/** @type {Painter} */
export function paintTransformedSpace(pen, scene, { resting, flowTime }) {
  const { left, right, bottom, top } = pen.view.box(10);
  const frame = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  const regions = Array.from({ length: scene.network.classes }, (_, label) => {
    const region = pen.line(territory(scene.network, label, frame));
    region.closePath();
    pen.fill(region, pen.theme.classes[label], 0.55 * pen.theme.wash);
    return region;
  });

  const { lattice, stride, path } = scene.sheet(resting);
  drawGrid(pen, lattice, stride, positionsAt(path, flowTime));
  pen.points(scene.data, positionsAt(scene.path, flowTime));
  for (const region of regions.slice(1)) pen.stroke(region, pen.theme.ink, 1.8 * pen.size);
  pen.axes();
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
