/** One unit or one gaussian, shown large in the input space. */

import { Network } from "../model/network.mjs";
import { say } from "../words.mjs";
import { Lattice } from "./lattice.mjs";
import { Scene } from "./scene.mjs";
import { pick, ramp, refine, shade } from "./shading.mjs";
import { colouring, valuesOf } from "./units.mjs";
import { unitName } from "./wiring.mjs";

/** @import { LayeredNetwork } from "../model/layered.mjs" */
/** @import { Part } from "../run/page.mjs" */

const FINER = 3;

/**
 * Its values in the colours of its small picture, and the line on which its weighted sum is 0.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {LayeredNetwork} network
 * @param {Part} unit
 * @param {boolean} resting
 */
export function paintUnit(pen, scene, network, unit, resting) {
  const { lattice } = scene.map(pen.view, resting);
  const values = valuesOf(network, network.activations(lattice.points), unit);
  const [pixelOf, fine] = [colouring(network, unit, values), refine(lattice, values, FINER)];
  pen.image(
    shade(lattice, FINER, (i) => pixelOf(fine[i])),
    lattice,
  );
  pen.fill(pen.line(corners(lattice)), pen.theme.surface, 0.45); // so that the points stand out
  const output = unit.layer === network.layers.length;
  const middle =
    (output && !scene.data.numeric) || (unit.layer && network.shape.activation === "sigmoid")
      ? 0.5
      : 0;
  pen.stroke(
    pen.region(
      lattice,
      values.map((value) => value - middle),
    ),
    pen.theme.ink,
    1.5 * pen.size,
  );
  return unitName(network.shape, unit);
}

/** @param {Lattice} lattice */
const corners = ({ box: { left, right, bottom, top } }) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/**
 * Tints where a gaussian acts. Returns the scene in which its vector is 0.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Network} field
 * @param {number} index
 */
export function paintGaussian(pen, scene, field, index) {
  const { shape, dims, centers } = field;
  const [x, y] = centers.subarray(index * dims);
  const lattice = Lattice.of(pen.view.box(4), 1500);
  const { points } = lattice;
  const strengths = new Float64Array(points.length / 2).map((_, p) =>
    Math.exp(-shape.gamma * ((points[2 * p] - x) ** 2 + (points[2 * p + 1] - y) ** 2)),
  );
  const [colours, fine] = [
    ramp(pen.theme.accent, (share) => 0.6 * share),
    refine(lattice, strengths, FINER),
  ];
  pen.image(
    shade(lattice, FINER, (i) => pick(colours, fine[i])),
    lattice,
  );

  return scene.part("without", `${index}`, () => {
    const without = new Network(shape, Float32Array.from(field.state));
    const width = shape.columns[1] - shape.columns[0];
    for (let at = index * width; at < without.vectors.length; at += shape.gaussians * width)
      without.vectors.fill(0, at, at + width);
    return new Scene(scene.data, Float32Array.from(without.state), {
      effort: scene.effort,
      folded: false,
    });
  });
}

/**
 * @param {Scene} scene
 * @param {Scene} without
 * @param {number} index
 */
export function gaussianCaption({ data }, without, index) {
  if (!data.training) return say("field.without", { number: index + 1 });
  const value = without.heldOutScore;
  const score = data.numeric ? value.toPrecision(3) : `${Number((100 * value).toFixed(1))}%`;
  return say("field.without_scored", { number: index + 1, score });
}
