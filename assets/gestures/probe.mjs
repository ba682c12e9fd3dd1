/** Follows one point through all three panels: its path, where it lands, and its probability. */

import { project } from "../draw/lifted-space.mjs";
import { fixed } from "../draw/numbers.mjs";
import { softmax } from "../model/classifier.mjs";
import { predictionsAt } from "../model/regression.mjs";
import { announce } from "../shell/dom.mjs";
import { say } from "../words.mjs";
import { ARROWS } from "./camera.mjs";

const SNAP_PIXELS = 7;
const KEY_PIXELS = 8;

export class Probe {
  /** @type {number[] | null} In the input space. */
  point = null;

  /** @param {Row[]} rows */
  constructor(rows) {
    for (const row of rows) {
      for (const panel of [row.input, row.transformed]) this.#follow(row, panel);
      row.input.canvas.addEventListener("keydown", (event) => this.#onKey(row, event));
    }
  }

  /**
   * @param {Row} row
   * @param {Panel} panel
   */
  #follow(row, panel) {
    const pointAt = (/** @type {MouseEvent} */ { offsetX, offsetY, buttons }) => {
      this.point = null;
      const { scene } = row;
      if (!scene || buttons || scene.data.generating) return;
      if (panel === row.transformed && row.landscape) return;
      const { points, numeric } = scene.data;
      const under = panel.view.pointAt(offsetX, offsetY);
      const shown = panel === row.input ? (numeric?.plotted ?? points) : row.landed;
      const index = nearest(shown, under, SNAP_PIXELS / panel.view.scale);
      if (index >= 0) this.point = [points[index], points[index + 1]];
      else if (panel === row.input) this.point = under;
    };
    panel.canvas.addEventListener("pointermove", pointAt);
    panel.canvas.addEventListener("click", pointAt);
    panel.canvas.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.point = null; // a finger's tap stays until the next
    });
    panel.canvas.addEventListener("blur", () => {
      this.point = null;
    });
  }

  /**
   * @param {Row} row
   * @param {KeyboardEvent} event
   */
  #onKey({ input: { view }, scene }, event) {
    if (scene?.data.generating) return;
    const arrow = !event.shiftKey && ARROWS[event.key];
    if (event.key === "Enter") {
      this.point = view.pointAt(view.width / 2, view.height / 2);
    } else if (this.point && arrow) {
      const [x, y] = this.point;
      this.point = view.pointAt(
        view.x(x) + KEY_PIXELS * arrow[0],
        view.y(y) + KEY_PIXELS * arrow[1],
      );
    } else if (this.point && event.key === "Escape") {
      this.point = null;
    } else return;
    event.preventDefault();
    if (!this.point || !scene) return;
    const { stops, verdict } = trace(scene, this.point);
    announce(
      say("probe.announced", {
        start: place(scene, stops[0]),
        end: place(scene, stops[stops.length - 1]),
        verdict,
      }),
    );
  }

  /**
   * @param {Pen} pen
   * @param {Scene} scene
   * @param {"start" | "path" | "end"} focus what this panel is about
   */
  draw(pen, scene, focus) {
    if (!this.point) return;
    if (scene.data.numeric && focus !== "path")
      return drawPrediction(pen, scene, this.point, focus === "end");
    const { ink, surface, classes } = pen.theme;
    const { stops: all, label, verdict } = trace(scene, this.point);
    const real = scene.field || focus === "end" ? all : all.slice(0, 1); // layers leave the input space
    const turned = focus === "end" && scene.network.dims === 3;
    const stops = turned ? real.map((stop) => [...project(stop, pen.view.turn)]) : real;
    const [start, end] = [stops[0], stops[stops.length - 1]];
    const line = pen.line(stops);
    pen.stroke(line, surface, 5 * pen.size, 0.85);
    pen.stroke(line, ink, 2 * pen.size);
    const dots = new Path2D();
    for (const [x, y] of stops) pen.circle(x, y, 2.6 * pen.size, dots);
    pen.fill(dots, ink);
    for (const [[x, y], color] of /** @type {const} */ ([
      [start, surface],
      [end, classes[label] ?? ink],
    ])) {
      const disc = pen.circle(x, y, 5.5 * pen.size);
      pen.fill(disc, color);
      pen.stroke(disc, ink, 2 * pen.size);
    }
    if (focus === "start") pen.label(verdict, start[0], start[1]);
    if (focus === "end" && scene.field)
      pen.label(say("probe.lands", { end: place(scene, real[real.length - 1]) }), end[0], end[1]);
  }
}

/**
 * @param {Scene} scene
 * @param {number[]} point
 */
function trace({ network, data, layered }, [x, y]) {
  const path = network.flow(Float64Array.of(x, data.shape.inputs === 1 ? 0 : y));
  const stops = path.map((position) => [...position]);
  if (data.numeric) {
    const [[value], { offset, scale }] = [predictionsAt(network, path), data.numeric.target];
    const verdict = say("regression.predicts", { value: inUnit(value, { offset, scale }) });
    return { stops, label: -1, verdict, value };
  }
  const probabilities = softmax(network.scores(path[path.length - 1]).map(([score]) => score));
  const label = probabilities.indexOf(Math.max(...probabilities));
  const chance =
    layered?.shape.model === "perceptron" ? "" : `, p = ${probabilities[label].toFixed(3)}`;
  const verdict = data.classes[label] + chance;
  return { stops, label, verdict, value: 0 };
}

/**
 * Marks a point's prediction on the fit, or on the straight line.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number[]} point
 * @param {boolean} carried
 */
function drawPrediction(pen, scene, point, carried) {
  const { value, verdict } = trace(scene, point);
  const [x, y] = carried
    ? [value, value]
    : [point[0], scene.data.shape.inputs === 1 ? value : point[1]];
  const disc = pen.circle(x, y, 5.5 * pen.size);
  pen.fill(disc, pen.theme.surface);
  pen.stroke(disc, pen.theme.ink, 2 * pen.size);
  if (!carried) pen.label(verdict, x, y);
}

/**
 * @param {number} value
 * @param {{offset: number, scale: number}} unit
 */
function inUnit(value, { offset, scale } = { offset: 0, scale: 1 }) {
  return fixed(
    offset + scale * value,
    Math.max(0, Math.min(20, Math.round(2 - Math.log10(scale)))),
  );
}

/**
 * In the user's own units, if the data has any.
 * @param {Scene} scene
 * @param {number[]} point
 */
export function place({ data }, point) {
  const texts = point.map((value, d) => inUnit(value, data.axes?.[d]));
  return `(${texts.join(", ")})`;
}

/**
 * The offset in `points` of the one nearest to a place and within reach of it, or −1.
 * @param {Float64Array} points
 * @param {number[]} place
 * @param {number} reach
 */
export function nearest(points, [x, y], reach) {
  let [found, least] = [-1, reach];
  for (let i = 0; i < points.length; i += 2) {
    const distance = Math.hypot(points[i] - x, points[i + 1] - y);
    if (distance < least) [found, least] = [i, distance];
  }
  return found;
}
