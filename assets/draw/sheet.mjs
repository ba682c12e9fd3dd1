/** The grid that the flow warps, with its folds shaded. */

import { positionsAt } from "../model/network.mjs";

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Look} look
 * @param {(points: Float64Array) => Float64Array} project onto the panel's plane
 */
export function drawSheet(
  pen,
  scene,
  { resting, flowTime, folds: marked = true },
  project = (points) => points,
) {
  const { lattice, stride, path, folds } = scene.sheet(resting);
  const positions = project(positionsAt(path, flowTime));
  if (folds && marked) {
    const folded = pen.region(lattice, folds, positions);
    pen.fill(folded, pen.theme.fold, 0.2);
    pen.stroke(folded, pen.theme.fold, pen.hairline);
  }
  drawGrid(pen, lattice, stride, positions);
}

/**
 * @param {Pen} pen
 * @param {Lattice} lattice
 * @param {number} stride
 * @param {Float64Array} positions
 */
function drawGrid(pen, { columns: side }, stride, positions) {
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
