/** Where a network's units stand in its diagram. The canvas and the buttons over it both follow this. */

import { carriedInto, FEATURE_UNIT, FEATURES } from "../model/layered.mjs";
import { page } from "../run/page.mjs";
import { say } from "../words.mjs";
import { GRADIENT_ROOM } from "./gradients.mjs";

/** @import { LayeredShape } from "../model/layered.mjs" */

/**
 * @typedef {object} Unit A square, by its middle, in pixels.
 * @property {number} layer 0 for the inputs
 * @property {number} index in its layer, or −1 for a feature that is switched off
 * @property {string} [feature]
 * @property {number} x
 * @property {number} y
 * @property {number} side
 */

const SIDE = { least: 15, most: 64 };
/** Above the units for the buttons, and below them for two lines of text. */
const MARGIN = { top: 26, bottom: 38, left: 40, right: 12 };
/** Of the panel, where the rest shows how a layer moves the plane. */
const BESIDE_MOVEMENT = 0.5;
const POWERS = ["", "", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰"];

/**
 * Each input's name, and the factor by which training's own input is smaller than that.
 * @param {LayeredShape} shape
 */
export function inputsOf({ degree, inputs, features = inputs === 1 ? "" : "x,y" }) {
  const subscript = (/** @type {number} */ n) =>
    `${n}`.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit]);
  if (!features)
    return Array.from({ length: degree }, (_, k) => ({ name: `P${subscript(k + 1)}`, unit: 1 }));
  if (degree === 1)
    return features.split(",").map((name) => ({ name: featureName(name), unit: 1 }));
  const power = (/** @type {string} */ name, /** @type {number} */ n) =>
    n ? name + POWERS[n] : "";
  return Array.from({ length: degree }, (_, below) =>
    Array.from({ length: below + 2 }, (_, k) => ({
      name: power("x", below + 1 - k) + power("y", k),
      unit: FEATURE_UNIT ** (below + 1),
    })),
  ).flat();
}

/** @param {string} name */
export const featureName = (name) => say(`settings.features.choices.${name}`);

/**
 * @param {LayeredShape} shape
 * @param {{layer?: number, index: number}} unit
 */
export function unitName(shape, { layer = 0, index }) {
  if (!layer) return say("diagram.input", { name: inputsOf(shape)[index].name });
  if (layer < shape.sizes.length - 1) return say("diagram.unit", { number: index + 1, layer });
  return shape.sizes[layer] > 1
    ? say("diagram.output_of", { label: index })
    : say("diagram.output");
}

/**
 * A layer that is too wide to picture shows its first units.
 * @param {LayeredShape} shape
 * @param {{width: number, height: number}} panel
 * @param {number} size of the text, against the usual
 * @param {boolean} spare whether the features that are off are shown too, if there is room
 */
export function wiringOf(shape, panel, size, spare) {
  const { sizes, features } = shape;
  const moving = carriedInto(shape) === 2 && sizes.length > 2;
  const height = panel.height * (moving ? BESIDE_MOVEMENT : 1);
  const [top, bottom, left, right] = Object.values(MARGIN).map((length) => length * size);
  const bars = page.session?.display.chart === "gradients" ? GRADIENT_ROOM * size : 0;
  const [room, across] = [Math.max(1, height - top - bottom - bars), panel.width - left - right];
  const most = Math.max(2, Math.floor(room / (SIDE.least * size + 2)));
  const widest = Math.min(SIDE.most * size, (0.6 * across) / sizes.length);

  const all = Object.keys(FEATURES).filter((name) => shape.inputs !== 1 || !name.includes("y"));
  const switches = Boolean(spare && features) && room + bottom > all.length * 13 * size;
  const on = features?.split(",") ?? [];
  const spacing = (across - widest) / (sizes.length - 1);
  const columns = sizes.map((count, layer) => {
    const names = layer ? [] : switches ? all : on;
    const shown = names.length || Math.min(count, most);
    // The features that can be switched have a column of their own, to the panel's foot.
    const pitch = Math.min(
      1.3 * widest,
      (moving && names.length > 2 ? room + bottom : room) / shown,
    );
    const middle = top + Math.max(room, pitch * shown) / 2;
    /** @type {Unit[]} */
    const units = Array.from({ length: shown }, (_, k) => ({
      layer,
      index: names.length ? on.indexOf(names[k]) : k,
      feature: names[k],
      x: Math.round(left + widest / 2 + spacing * layer),
      y: Math.round(middle + pitch * (k - (shown - 1) / 2)),
      side: 2 * Math.floor(Math.min(widest, 0.88 * pitch) / 2),
    }));
    return { count, units, used: units.filter(({ index }) => index >= 0) };
  });
  return { columns, height, spacing, moving, switches };
}
