/** Panel 3 with an extra dimension: the lifted grid, the points and the planes between classes. */

import { positionsAt } from "../model/network.mjs";
import { visible } from "./pen.mjs";
import { clip, divide, height, territory } from "./regions.mjs";
import { drawSheet } from "./sheet.mjs";
import { boundingBox } from "./view.mjs";

const SMALLEST = { left: -0.5, right: 0.5, bottom: -0.5, top: 0.5 };

/**
 * The screen's right, its up, and the direction towards the viewer. z is upwards.
 * @param {number[]} turn bearing and elevation, in degrees
 */
function frame(turn) {
  const [[cosB, sinB], [cosE, sinE]] = turn.map((degrees) =>
    [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180)),
  );
  return [
    [cosB, -sinB, 0],
    [sinB * sinE, cosB * sinE, cosE],
    [-sinB * cosE, -cosB * cosE, sinE],
  ];
}

/**
 * A parallel projection, which keeps the scale equal along every axis.
 * @param {ArrayLike<number>} points x, y, z, x, y, z, …
 * @param {number[]} turn
 */
export function project(points, turn) {
  const [right, up] = frame(turn);
  const flat = new Float64Array(points.length / 1.5);
  for (let p = 0, i = 0; p < points.length; p += 3) {
    flat[i++] = right[0] * points[p] + right[1] * points[p + 1];
    flat[i++] = up[0] * points[p] + up[1] * points[p + 1] + up[2] * points[p + 2];
  }
  return flat;
}

/**
 * The lowest and highest x, y and z of the data, where it starts and where it lands.
 * @param {Scene} scene
 * @param {number} flowTime layers change the scale so much that the room follows them instead
 */
function roomOf(scene, flowTime) {
  const time = scene.layered ? flowTime : 1;
  return scene.part("room", `${time}`, () => {
    const { left, right, bottom, top } = scene.layered ? SMALLEST : scene.box;
    const [low, high] = [
      [left, bottom, -0.5],
      [right, top, 0.5],
    ];
    positionsAt(scene.path, time).forEach((value, i) => {
      low[i % 3] = Math.min(low[i % 3], value);
      high[i % 3] = Math.max(high[i % 3], value);
    });
    return [low, high];
  });
}

/**
 * @param {Scene} scene
 * @param {number[]} turn
 * @param {number} flowTime
 */
export function liftedBox(scene, turn, flowTime) {
  const ends = roomOf(scene, flowTime);
  const corners = Array.from(
    { length: 24 },
    (_, i) => ends[(Math.floor(i / 3) >> (i % 3)) & 1][i % 3],
  );
  return boundingBox(project(corners, turn));
}

/** @type {Painter} */
export function paintLifted(pen, scene, look) {
  const { network, data } = scene;
  const { turn } = pen.view;
  const positions = positionsAt(scene.path, look.flowTime);
  const [flat, shown] = [project(positions, turn), visible(data, look)];
  const room = roomOf(scene, look.flowTime);
  drawAxes(pen, room);
  drawSheet(pen, scene, look, (points) => project(points, turn));

  // One plane veils the points behind it. Several go behind them all.
  const plane = divide(network, 1, 0);
  const facing = Math.sign(height([...plane.slice(0, 3), 0], frame(turn)[2]));
  const behind = data.labels.map(
    (_, i) =>
      network.classes === 2 && facing * height(plane, positions.subarray(3 * i, 3 * i + 3)) < 0,
  );
  pen.points(data, flat, (i) => shown(i) && behind[i]);
  for (let label = 1; label < network.classes; label++) {
    for (let other = 0; other < label; other++) {
      const wall = territory(network, label, section(divide(network, label, other), room), other);
      const path = pen.line(wall.map((corner) => [...project(corner, turn)]));
      path.closePath();
      pen.fill(path, pen.theme.line, network.classes === 2 ? 0.5 : 0.3);
      pen.stroke(path, pen.theme.ink, 1.4 * pen.size);
    }
  }
  pen.points(data, flat, (i) => shown(i) && !behind[i]);
}

/**
 * The polygon in which a plane cuts the room.
 * @param {number[]} plane
 * @param {number[][]} room
 */
function section(plane, [low, high]) {
  const sizes = plane.slice(0, 3).map(Math.abs);
  const solved = sizes.indexOf(Math.max(...sizes));
  if (sizes[solved] === 0) return [];
  const [u, v] = [(solved + 1) % 3, (solved + 2) % 3];
  const square = [
    [low, low],
    [high, low],
    [high, high],
    [low, high],
  ].map(([first, second]) => {
    const corner = Object.assign([0, 0, 0], { [u]: first[u], [v]: second[v] });
    corner[solved] = -height(plane, corner) / plane[solved];
    return corner;
  });
  const wall = (/** @type {number} */ sign, /** @type {number} */ at) =>
    Object.assign([0, 0, 0, -sign * at], { [solved]: sign });
  return clip(clip(square, wall(1, low[solved])), wall(-1, high[solved]));
}

/**
 * Three edges of the room, with a tick at whole numbers.
 * @param {Pen} pen
 * @param {number[][]} room
 */
function drawAxes(pen, [low, high]) {
  const { context, view, theme } = pen;
  const edges = new Path2D();
  Object.assign(context, { font: `${10.5 * theme.size}px ${theme.font}`, fillStyle: theme.muted });
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  [..."xyz"].forEach((name, axis) => {
    const at = (/** @type {number} */ value) => [...project(low.with(axis, value), view.turn)];
    const write = (/** @type {string} */ text, /** @type {number[]} */ [x, y]) =>
      context.fillText(text, view.x(x) - (axis === 2 ? 9 : 0), view.y(y) + (axis === 2 ? 0 : 10));
    const [from, to] = [at(low[axis]), at(high[axis])];
    if (view.scale * Math.hypot(to[0] - from[0], to[1] - from[1]) < 20) return; // seen end on
    pen.line([from, to], edges);
    write(name, to);
    const step = Math.ceil((high[axis] - low[axis]) / 5);
    for (
      let tick = step * Math.ceil(low[axis] / step + 0.2);
      tick < high[axis] - 0.4 * step;
      tick += step
    ) {
      const [x, y] = at(tick);
      pen.circle(x, y, 1.2, edges);
      write(`${tick}`.replace("-", "−"), [x, y]);
    }
  });
  pen.stroke(edges, theme.muted, pen.hairline, 0.7);
}
