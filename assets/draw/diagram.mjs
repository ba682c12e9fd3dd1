/** Panel 2 for the earlier models: the network with its live weights, and how a layer moves the plane. */

import { FEATURE_UNIT } from "../model/layered.mjs";
import { say } from "../words.mjs";
import { Arrows } from "./arrows.mjs";
import { Lattice } from "./lattice.mjs";
import { isSilenced } from "./noise.mjs";
import { fixed } from "./numbers.mjs";
import { Pen } from "./pen.mjs";
import { boundingBox, View } from "./view.mjs";

/** @import { LayeredNetwork } from "../model/layered.mjs" */

const POWERS = ["", "", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰"];
/** Layer by layer, arrows are drawn at this share of the real move. */
const ARROW_SCALE = 0.25;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {LayeredNetwork} network
 * @param {Look} look
 */
export function paintDiagram(pen, scene, network, look) {
  const hidden = network.layers.length - 1;
  const moving = network.planar && hidden > 0;
  const layer = moving ? Math.max(0, Math.ceil(look.flowTime * hidden) - 1) : -1;
  const height = pen.view.height * (moving ? 0.36 : 1);
  if (moving) drawMovement(pen, scene, network, layer, height);
  drawNetwork(pen, network, height, layer, look);
}

/** @param {number} degree */
function featureNames(degree) {
  const power = (/** @type {string} */ name, /** @type {number} */ n) =>
    n ? name + POWERS[n] : "";
  return Array.from({ length: degree }, (_, below) =>
    Array.from({ length: below + 2 }, (_, k) => power("x", below + 1 - k) + power("y", k)),
  ).flat();
}

/**
 * A line is as thick as its weight is large; its colour is the sign.
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {number} height
 * @param {number} marked the hidden layer whose movement is shown, or −1
 * @param {Look} look
 */
function drawNetwork(pen, { shape, layers, parameters }, height, marked, look) {
  const { context, view, theme } = pen;
  const { sizes } = shape;
  const room = height - 52 * theme.size;
  const gap = (/** @type {number} */ count) => Math.min(110, room / count);
  const radius = (/** @type {number} */ count) =>
    Math.min(15 * theme.size, 0.42 * gap(count), (0.24 * view.width) / sizes.length);
  const at = (/** @type {number} */ column, /** @type {number} */ unit) => [
    view.width * (0.14 + (0.72 * column) / (sizes.length - 1)),
    height / 2 + gap(sizes[column]) * (unit - (sizes[column] - 1) / 2),
  ];
  const write = (/** @type {string} */ text, /** @type {number[]} */ [x, y], color = theme.ink) => {
    context.fillStyle = color;
    context.fillText(text, x, y, view.width - 8);
  };
  Object.assign(context, {
    font: `${12 * theme.size}px ${theme.font}`,
    textAlign: "center",
    textBaseline: "middle",
  });

  layers.forEach(({ inputs, weights }, k) => {
    // One stroke for each sign and thickness: a wide network has thousands of weights.
    /** @type {Map<number, Path2D>} */
    const strokes = new Map();
    weights.forEach((weight, i) => {
      const silenced = (k > 0 || layers.length === 1) && isSilenced(look, 100 * k + (i % inputs));
      if (!weight || silenced) return;
      const [from, to] = [at(k, i % inputs), at(k + 1, Math.floor(i / inputs))];
      const level = Math.sign(weight) * Math.ceil(12 * Math.tanh(Math.abs(weight) / 3));
      const path = strokes.get(level) ?? new Path2D();
      strokes.set(level, path);
      path.moveTo(from[0], from[1]);
      path.lineTo(to[0], to[1]);
    });
    const thickest = weights.length > 40 ? 1 : 6 * pen.size;
    for (const [level, path] of strokes) {
      const share = Math.abs(level) / 12;
      const width = Math.max(pen.hairline, share * thickest);
      const color = level > 0 ? theme.accent : theme.stream;
      pen.stroke(path, color, thickest > 1 ? width : pen.hairline, 0.25 + 0.7 * share);
    }
  });

  if (layers.length === 1 && sizes[1] === 1 && parameters <= 6) {
    const [{ weights, biases }, to] = [layers[0], at(1, 0)];
    weights.forEach((weight, i) => {
      const [x, y] = at(0, i).map((from, d) => 0.7 * from + 0.3 * to[d]);
      context.fillStyle = theme.surface;
      context.fillRect(x - 21 * theme.size, y - 9 * theme.size, 42 * theme.size, 18 * theme.size);
      // As the weight of the feature that the diagram names, whatever unit training uses.
      const unit = shape.degree > 1 ? FEATURE_UNIT ** (i < 2 ? 1 : 2) : 1;
      write(fixed(weight / unit, 2), [x, y]);
    });
    write(`b = ${fixed(biases[0], 2)}`, [to[0] - 4, to[1] + 30 * theme.size]);
  }

  const names = featureNames(shape.degree);
  sizes.forEach((count, column) => {
    const units = new Path2D();
    const places = Array.from({ length: count }, (_, unit) => at(column, unit));
    for (const [x, y] of places) {
      units.moveTo(x + radius(count), y);
      units.arc(x, y, radius(count), 0, 2 * Math.PI);
    }
    pen.fill(units, column === marked + 1 && marked >= 0 ? theme.line : theme.surface);
    pen.stroke(units, theme.ink, Math.min(1.5, radius(count) / 3));
    if (column > 0 || gap(count) < 12) return;
    const inside = radius(count) > (shape.degree > 1 ? 11 : 6);
    for (const [unit, [x, y]] of places.entries()) write(names[unit], [inside ? x : x - 24, y]);
  });

  const hidden = sizes.length - 2;
  const inputs =
    shape.degree > 1 ? say("diagram.features", { features: sizes[0] }) : say("diagram.inputs");
  const [middle, top] = [view.width / 2, 14 * theme.size];
  const activation = say(`settings.activation.choices.${shape.activation}`);
  const kind = view.width < 260 * theme.size ? activation : say("diagram.hidden", { activation });
  write(inputs, [at(0, 0)[0], top], theme.muted);
  write(say("diagram.output"), [at(hidden + 1, 0)[0], top], theme.muted);
  if (hidden) write(kind, [middle, top], theme.muted);
  const total = layers.reduce((sum, { weights }) => sum + weights.length, 0);
  const thinned = typeof look.active === "number";
  const count = thinned
    ? say("diagram.left", { active: look.active, total })
    : say("diagram.parameters", { parameters });
  if (marked < 0 || thinned)
    write(count, [middle, height - top], thinned ? theme.ink : theme.muted);
}

/**
 * An arrow from each point of the plane towards where one layer sends it.
 * @param {Pen} whole
 * @param {Scene} scene
 * @param {LayeredNetwork} network
 * @param {number} layer
 * @param {number} top of the part of the panel to draw in
 */
function drawMovement(whole, scene, network, layer, top) {
  const { left, right, bottom, top: high } = boundingBox(scene.path[layer]);
  const box = { left: left - 0.3, right: right + 0.3, bottom: bottom - 0.3, top: high + 0.3 };
  const view = new View(whole.view.width, whole.view.height - top, box);
  Object.assign(view, { height: whole.view.height, originY: view.originY + top });
  const pen = new Pen(whole.context, view);
  const { context } = pen;
  context.save();
  context.beginPath();
  context.rect(0, top, view.width, view.height);
  context.clip();
  context.globalAlpha = 0.35;
  pen.points(scene.data, scene.path[layer].slice(), (index) => index < scene.data.training);
  const { points } = Lattice.of(view.box(-12), 170);
  const moved = network.layer(layer, points);
  const arrows = new Arrows(pen);
  for (let i = 0; i < points.length; i += 2) {
    const [dx, dy] = [moved[i] - points[i], moved[i + 1] - points[i + 1]];
    arrows.add(points[i], points[i + 1], ARROW_SCALE * dx, ARROW_SCALE * dy, 6 * pen.size);
  }
  arrows.draw(pen.theme.muted, pen.hairline);
  pen.axes(null);
  context.restore();
  context.fillStyle = pen.theme.line;
  context.fillRect(0, top, view.width, 1);
  pen.label(
    say("diagram.movement", { layer: layer + 1 }),
    ...view.pointAt(12, top + 36 * pen.theme.size),
  );
}
