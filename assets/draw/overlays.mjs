/** Tints the field panel by the field's speed, divergence or curl. */

import { say } from "../words.mjs";
import { Lattice } from "./lattice.mjs";
import { pick, ramp, refine, shade } from "./shading.mjs";

const STRENGTH = 0.55;

/**
 * Each reads K and the rows of DK, for a field in n dimensions.
 * @type {Record<string, (d: Float64Array, n: number) => number>}
 */
export const OVERLAYS = {
  speed: (d, n) => Math.hypot(...d.subarray(0, n)),
  divergence: (d, n) => d[n] + d[2 * n + 1] + (n === 3 ? d[11] : 0),
  curl: (d, n) => d[2 * n] - d[n + 1],
  lift: (d) => d[2],
};

/**
 * With an extra dimension and no overlay chosen, the tint shows the part that arrows cannot.
 * @param {Scene} scene
 * @param {string} overlay
 */
export function tintOf({ network }, overlay) {
  if (overlay !== "none") return overlay;
  return network.dims === 3 ? "lift" : null;
}

/**
 * Returns the function that draws the colour scale, which belongs on top of everything else.
 * @param {Pen} pen
 * @param {Network} network
 * @param {string} name
 * @param {boolean} resting
 * @param {number} time
 */
export function drawOverlay(pen, network, name, resting, time) {
  const measure = OVERLAYS[name];
  const [low, high, zero] = ["low", "high", "zero"].map((part) =>
    say(`overlay.scales.${name}.${part}`),
  );
  const { dims } = network.shape;
  const lattice = Lattice.of(pen.view.box(4), resting ? 8000 : 1200);
  const derivatives = network.derivatives(lattice.points, time);
  const width = dims + dims * dims;
  const values = new Float64Array(derivatives.length / width).map((_, p) =>
    measure(derivatives.subarray(p * width, (p + 1) * width), dims),
  );
  const peak = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (peak < 1e-9) return () => drawScale(pen, [zero], [pen.theme.surface]);
  const largest = Math.max(peak, 0.1);
  const power = 10 ** Math.floor(Math.log10(largest));
  const limit = power * ([1, 2, 3, 5].find((factor) => factor * power >= largest) ?? 10);

  const signed = name !== "speed";
  const colors = [pen.theme.sink, pen.theme.source];
  const [below, above] = colors.map((color) => ramp(color, (share) => STRENGTH * share));
  const fine = refine(lattice, values, 3);
  const image = shade(lattice, 3, (i) =>
    pick(fine[i] < 0 ? below : above, Math.abs(fine[i]) / limit),
  );
  pen.image(image, lattice);
  const top = Number(limit.toPrecision(1));
  const labels = [`${signed ? `−${top}` : 0} ${low}`, `${high} ${top}`];
  return () => drawScale(pen, labels, signed ? colors : colors.slice(1));
}

/**
 * @param {Pen} pen
 * @param {string[]} labels
 * @param {string[]} colors of the negative end, if there is one, and of the positive end
 */
function drawScale(pen, labels, colors) {
  const { context, theme } = pen;
  const { size } = theme;
  const [edge, top, outer] = scalePlate(pen);
  const [left, width] = [edge + 8 * size, outer - 16 * size];
  const plate = new Path2D();
  plate.roundRect(...scalePlate(pen), 6 * size);
  pen.fill(plate, theme.surface);
  pen.stroke(plate, theme.line, 1);

  const gradient = context.createLinearGradient(left, 0, left + width, 0);
  const stops = [...colors.slice(0, -1), theme.surface, colors[colors.length - 1]];
  for (const [i, color] of stops.entries()) gradient.addColorStop(i / (stops.length - 1), color);
  Object.assign(context, { fillStyle: gradient, globalAlpha: STRENGTH });
  context.fillRect(left, top + 6 * size, width, 8 * size);
  Object.assign(context, { fillStyle: theme.ink, globalAlpha: 1, textBaseline: "top" });
  context.font = `${10.5 * size}px ${theme.font}`;
  labels.forEach((label, end) => {
    context.textAlign = end ? "right" : "left";
    context.fillText(label, left + end * width, top + 19 * size);
  });
}

/**
 * Where the colour scale stands: left, top, width and height.
 * @param {Pen} pen
 * @returns {[number, number, number, number]}
 */
export function scalePlate({ view, theme: { size } }) {
  return [view.width - 182 * size, view.height - 56 * size, 176 * size, 34 * size];
}
