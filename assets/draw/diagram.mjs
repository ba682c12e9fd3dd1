/** Panel 2 for the earlier models: each unit as a picture, each weight as a line. */

import { say } from "../words.mjs";
import { Arrows } from "./arrows.mjs";
import { drawGradients } from "./gradients.mjs";
import { Lattice } from "./lattice.mjs";
import { isSilenced } from "./noise.mjs";
import { fixed } from "./numbers.mjs";
import { Pen } from "./pen.mjs";
import { colouring, drawPictures, stalledIn, valuesOf } from "./units.mjs";
import { boundingBox, View } from "./view.mjs";
import { featureName, inputsOf, wiringOf } from "./wiring.mjs";

/** @import { LayeredNetwork } from "../model/layered.mjs" */
/** @import { Unit } from "./wiring.mjs" */
/** @typedef {ReturnType<typeof wiringOf>} Wiring */

/** Layer by layer, arrows are drawn at this share of the real move. */
const ARROW_SCALE = 0.25;
/** Weights are drawn in so many thicknesses. A weight of `FULL` has three quarters of the greatest. */
const [LEVELS, FULL] = [8, 3];

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {LayeredNetwork} network
 * @param {Look} look
 */
export function paintDiagram(pen, scene, network, look) {
  const wiring = wiringOf(network.shape, pen.view, pen.theme.size, Boolean(look.spare));
  const hidden = network.layers.length - 1;
  if (wiring.moving)
    drawMovement(
      pen,
      scene,
      network,
      Math.max(0, Math.ceil(look.flowTime * hidden) - 1),
      wiring.height,
    );
  // Dropout silences the hidden units or, where there are none, the inputs.
  const silenced = (/** @type {Unit} */ { layer, index }) =>
    (hidden ? layer > 0 && layer <= hidden : !layer) && isSilenced(look, 100 * layer + index);
  drawWeights(pen, network, wiring, silenced, look.part);
  const lit = wiring.columns.flatMap(({ used }) => used).filter((unit) => !silenced(unit));
  const off = wiring.columns[0].units.filter(({ index }) => index < 0);
  drawPictures(pen, scene, network, [...lit, ...off], look.resting);
  const stalled = stalledIn(scene, network);
  drawFrames(pen, wiring, lit, stalled, network.shape.activation === "relu");
  drawSkips(pen, network, wiring);
  const { columns, spacing, height } = wiring;
  const between = (/** @type {number} */ k) => columns[k].units[0].x + spacing / 2;
  if (look.gradients)
    drawGradients(pen, look.gradients, between, spacing, height - 34 * pen.theme.size);
  drawNames(pen, network, wiring);
  writeCounts(pen, network, wiring, stalled.flat().filter(Boolean).length, look);
}

/**
 * A line is as thick as its weight is large. A negative one is dashed, and one of 0 is left out.
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {Wiring} wiring
 * @param {(unit: Unit) => boolean} silenced
 * @param {Look["part"]} part the lines into it stand out
 */
function drawWeights(pen, { layers }, { columns }, silenced, part) {
  const { context, theme } = pen;
  /** @type {Map<number, Path2D>} One stroke for each sign and thickness, since there may be thousands. */
  const strokes = new Map();
  const chosen = new Path2D();
  let count = 0;
  layers.forEach(({ inputs, weights }, k) => {
    for (const from of columns[k].used.filter((unit) => !silenced(unit))) {
      for (const to of columns[k + 1].used) {
        const weight = weights[to.index * inputs + from.index];
        if (!weight) continue;
        const level = Math.sign(weight) * Math.ceil(LEVELS * Math.tanh(Math.abs(weight) / FULL));
        if (!strokes.has(level)) strokes.set(level, new Path2D());
        const picked =
          part?.layer === k + 1 &&
          part.index === to.index &&
          (part.input ?? from.index) === from.index;
        for (const path of picked ? [strokes.get(level), chosen] : [strokes.get(level)]) {
          path?.moveTo(from.x + from.side / 2, from.y);
          path?.lineTo(to.x - to.side / 2, to.y);
        }
        count++;
      }
    }
  });
  const thickest = count > 100 ? 0 : (count > 30 ? 3.5 : 6) * pen.size;
  pen.stroke(chosen, theme.line, thickest + 5 * pen.size);
  for (const [level, path] of strokes) {
    const share = Math.abs(level) / LEVELS;
    context.setLineDash(level < 0 ? [6 * pen.size, 4 * pen.size] : []);
    const width = Math.max(pen.hairline, share * thickest);
    pen.stroke(path, level > 0 ? theme.accent : theme.stream, width, 0.25 + 0.75 * share);
  }
  context.setLineDash([]);
}

/**
 * A thick line into each unit of a residual layer, from the unit whose value it adds to its own.
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {Wiring} wiring
 */
function drawSkips(pen, network, { columns }) {
  const lines = new Path2D();
  network.layers.forEach((_, k) => {
    for (const to of network.skips(k) ? columns[k + 1].used : []) {
      const from = columns[k].used[to.index];
      if (!from) continue;
      lines.moveTo(from.x + from.side / 2, from.y);
      lines.lineTo(to.x - to.side / 2, to.y);
    }
  });
  pen.stroke(lines, pen.theme.surface, 4 * pen.size);
  pen.stroke(lines, pen.theme.ink, 2 * pen.size);
}

/**
 * A unit without a picture is faint. A dead one is crossed out, and a saturated one has a heavy frame.
 * @param {Pen} pen
 * @param {Wiring} wiring
 * @param {Unit[]} lit
 * @param {boolean[][]} stalled
 * @param {boolean} dead whether stalled units are dead, rather than saturated
 */
function drawFrames(pen, { columns }, lit, stalled, dead) {
  const [frames, faint, marks] = [new Path2D(), new Path2D(), new Path2D()];
  for (const unit of columns.flatMap(({ units }) => units)) {
    const [left, top, side] = [unit.x - unit.side / 2, unit.y - unit.side / 2, unit.side];
    (lit.includes(unit) ? frames : faint).rect(left - 0.5, top - 0.5, side + 1, side + 1);
    if (!stalled[unit.layer]?.[unit.index]) continue;
    if (!dead) marks.rect(left, top, side, side);
    for (const [from, to] of dead
      ? [
          [top, top + side],
          [top + side, top],
        ]
      : []) {
      marks.moveTo(left, from);
      marks.lineTo(left + side, to);
    }
  }
  pen.stroke(frames, pen.theme.muted, pen.hairline);
  pen.stroke(faint, pen.theme.mesh, pen.hairline, 0.6);
  pen.stroke(marks, pen.theme.fold, (dead ? 1.5 : 3) * pen.size);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number[]} at
 * @param {string} color
 * @param {CanvasTextAlign} textAlign
 */
function write(
  { context, theme, view },
  text,
  [x, y],
  color,
  textAlign = "center",
  room = view.width - 8,
) {
  const font = `${11.5 * theme.size}px ${theme.font}`;
  if (context.font !== font) context.font = font;
  Object.assign(context, { textAlign, textBaseline: "middle", fillStyle: color });
  context.fillText(text, x, y, room);
}

/**
 * The inputs' names, the layers' widths and, for a lone neuron, its weights.
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {Wiring} wiring
 */
function drawNames(pen, { shape, layers, parameters }, { columns, height, spacing }) {
  const [{ size, ink, muted, surface }, inputs] = [pen.theme, inputsOf(shape)];
  for (const { index, feature, x, y, side } of columns[0].units) {
    const name = feature ? featureName(feature) : inputs[index].name;
    write(pen, name, [x - side / 2 - 4, y], index < 0 ? muted : ink, "right", x - side / 2 - 6);
  }
  columns.forEach(({ count, used, units: [{ x }] }, layer) => {
    const kind = layer === columns.length - 1 ? say("diagram.output") : layer ? `${count}` : "";
    const whole =
      spacing > 70 * size
        ? say("diagram.sample", { shown: used.length, count })
        : `${used.length}/${count}`;
    const sampled = used.length < count && spacing > 30 * size && whole;
    write(pen, sampled || kind, [x, height - 27 * size], muted, "center", spacing - 2);
  });
  if (layers.length > 1 || shape.sizes[1] > 1 || parameters > 8) return;
  const [{ weights, biases }, [to]] = [layers[0], columns[1].used];
  for (const from of columns[0].used) {
    const [x, y] = [0.65 * from.x + 0.35 * to.x, 0.65 * from.y + 0.35 * to.y];
    pen.context.fillStyle = surface;
    pen.context.fillRect(x - 19 * size, y - 8 * size, 38 * size, 16 * size);
    write(pen, fixed(weights[from.index] / inputs[from.index].unit, 2), [x, y], ink);
  }
  write(
    pen,
    `b = ${fixed(biases[0], 2)}`,
    [to.x + to.side / 2, to.y + to.side / 2 + 12 * size],
    ink,
    "right",
  );
}

/**
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {Wiring} wiring
 * @param {number} stalled
 * @param {Look} look
 */
function writeCounts(pen, { shape, layers, parameters }, { height }, stalled, { active }) {
  const total = layers.reduce((sum, { weights }) => sum + weights.length, 0);
  const facts = [
    layers.length > 1 && say(`settings.activation.choices.${shape.activation}`),
    typeof active === "number"
      ? say("diagram.left", { active, total })
      : say("diagram.parameters", { parameters }),
    stalled > 0 &&
      say(shape.activation === "relu" ? "diagram.dead" : "diagram.saturated", { count: stalled }),
  ];
  write(
    pen,
    facts.filter(Boolean).join("  ·  "),
    [pen.view.width / 2, height - 10 * pen.theme.size],
    pen.theme.ink,
  );
}

/**
 * Lights each unit with its value at one point of the plane.
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {number[]} point
 * @param {boolean} spare
 */
export function drawValuesAt(pen, network, point, spare) {
  const { context, theme } = pen;
  const activations = network.activations(Float64Array.from(point));
  for (const unit of wiringOf(network.shape, pen.view, theme.size, spare).columns.flatMap(
    ({ used }) => used,
  )) {
    const [{ x, y, side }, values] = [unit, valuesOf(network, activations, unit)];
    const pixel = colouring(network, unit, values)(values[0]);
    context.fillStyle = `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255})`;
    context.fillRect(x - side / 2, y - side / 2, side, side);
    if (side < 20 * theme.size) continue;
    context.fillStyle = theme.surface;
    context.fillRect(x - side / 2, y - 6 * theme.size, side, 12 * theme.size);
    write(
      pen,
      fixed(values[0], Math.abs(values[0]) < 10 ? 2 : 0),
      [x, y + 1],
      theme.ink,
      "center",
      side - 2,
    );
  }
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
