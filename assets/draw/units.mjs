/** Pictures of what a network's units give, all over the input plane. */

import { softmax } from "../model/classifier.mjs";
import { FEATURES } from "../model/layered.mjs";
import { LEVELS } from "../model/regression.mjs";
import { Lattice } from "./lattice.mjs";
import { pick, ramp } from "./shading.mjs";
import { theme } from "./theme.mjs";

/** @import { LayeredNetwork } from "../model/layered.mjs" */
/** @import { Unit } from "./wiring.mjs" */

/** Multiplications that all the pictures may take, and the samples along a picture's side. */
const BUDGET = { moving: 150_000, resting: 20_000_000 };
const SAMPLES = { fewest: 10, moving: 20, resting: 96 };
/** The opacity of a feature that is not in use. */
const SWITCHED_OFF = 0.22;

/** @type {HTMLCanvasElement | undefined} All the pictures in a row. */
let strip;
/** @type {WeakMap<object, Map<string, Uint32Array>>} By the theme. */
const ramps = new WeakMap();

/** @param {string} color */
function rampTo(color) {
  const known = ramps.get(theme()) ?? new Map();
  ramps.set(theme(), known);
  if (!known.has(color))
    known.set(
      color,
      ramp(color, (share) => 0.8 * share),
    );
  return /** @type {Uint32Array} */ (known.get(color));
}

/**
 * One unit's value at each point. An output gives its class's probability.
 * @param {LayeredNetwork} network
 * @param {Float64Array[]} activations
 * @param {{layer?: number, index: number}} unit
 */
export function valuesOf({ shape }, activations, { layer = 0, index }) {
  const [all, width] = [activations[layer], shape.sizes[layer]];
  const values = new Float64Array(all.length / width);
  for (let p = 0; p < values.length; p++) values[p] = all[p * width + index];
  if (layer < shape.sizes.length - 1 || shape.task === "regress") return values;
  const steep = shape.model === "perceptron" ? 1e9 : 1;
  if (width === 1) return values.map((score) => 1 / (1 + Math.exp(-steep * score)));
  return values.map(
    (_, p) =>
      softmax(Array.from(all.subarray(p * width, (p + 1) * width), (score) => steep * score))[
        index
      ],
  );
}

/**
 * From a unit's value to its pixel. The colour is full at ±1, or at its largest value if that is more.
 * @param {LayeredNetwork} network
 * @param {{layer?: number, index: number}} unit
 * @param {Float64Array} values
 * @returns {(value: number) => number}
 */
export function colouring({ shape: { sizes, task } }, { layer, index }, values) {
  const { accent, stream, classes } = theme();
  if (layer === sizes.length - 1) {
    if (sizes[layer] > 1) return (chance) => pick(rampTo(classes[index]), chance);
    const [no, yes] = classes.slice(0, 2).map(rampTo);
    if (task === "regress")
      return (value) => pick(value < 0 ? no : yes, Math.abs(value) / LEVELS.reach);
    return (chance) => pick(chance < 0.5 ? no : yes, Math.abs(2 * chance - 1));
  }
  const [negative, positive] = [stream, accent].map(rampTo);
  const full = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  return (value) => pick(value < 0 ? negative : positive, Math.abs(value) / full);
}

/**
 * The square of the plane that every picture shows.
 * @param {Scene} scene
 */
export function picturedBox({ box: { left, right, bottom, top } }) {
  const [x, y, half] = [
    (left + right) / 2,
    (bottom + top) / 2,
    Math.max(right - left, top - bottom) / 2,
  ];
  return { left: x - half, right: x + half, bottom: y - half, top: y + half };
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {LayeredNetwork} network
 * @param {Unit[]} units
 * @param {boolean} resting
 */
export function drawPictures({ context }, scene, network, units, resting) {
  const pace = resting ? "resting" : "moving";
  const affordable = Math.floor(Math.sqrt(BUDGET[pace] / network.parameters));
  const n = Math.max(SAMPLES.fewest, Math.min(SAMPLES[pace], affordable));
  const { points } = new Lattice(picturedBox(scene), n, n);
  const activations = network.activations(points);
  const image = new ImageData(n, n * units.length);
  const pixels = new Uint32Array(image.data.buffer);
  units.forEach((unit, k) => {
    const values =
      unit.index < 0 ? featureAt(points, unit.feature) : valuesOf(network, activations, unit);
    const pixelOf = colouring(network, unit, values);
    for (let i = 0; i < values.length; i++) pixels[k * n * n + i] = pixelOf(values[i]);
  });
  strip ??= document.createElement("canvas");
  if (strip.width !== n || strip.height !== image.height)
    Object.assign(strip, { width: n, height: image.height });
  strip.getContext("2d")?.putImageData(image, 0, 0);
  // From the middle of the first sample to that of the last, which is just the box.
  for (const [k, { x, y, side, index }] of units.entries()) {
    context.globalAlpha = index < 0 ? SWITCHED_OFF : 1;
    context.drawImage(
      strip,
      0.5,
      k * n + 0.5,
      n - 1,
      n - 1,
      x - side / 2,
      y - side / 2,
      side,
      side,
    );
  }
  context.globalAlpha = 1;
}

/**
 * @param {Float64Array} points
 * @param {string} [name]
 */
function featureAt(points, name = "") {
  return new Float64Array(points.length / 2).map((_, p) =>
    FEATURES[name](points[2 * p], points[2 * p + 1]),
  );
}

/**
 * Which hidden units are dead or saturated on the training points, by layer from 1.
 * @param {Scene} scene
 * @param {LayeredNetwork} network
 */
export function stalledIn(scene, network) {
  const { points, training } = scene.data;
  return scene.part("stalled", "", () => [
    [],
    ...network.stalled(points.subarray(0, 2 * training)),
  ]);
}
