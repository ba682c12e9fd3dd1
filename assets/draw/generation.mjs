/** A generator's first and third panels: the training pairs, and the samples or their density. */

import { positionsAt } from "../model/network.mjs";
import { copies } from "../model/sampling.mjs";
import { say } from "../words.mjs";
import { Arrows } from "./arrows.mjs";
import { Lattice } from "./lattice.mjs";
import { shaken } from "./noise.mjs";
import { pick, ramp, refine, shade } from "./shading.mjs";

/** The classes whose markers they take. A real point has the first's. */
export const [SAMPLE, COPY] = [1, 2];
const TRAILS = 90;
/** Among more training points, a sample that is near to one says little. */
export const FEW_POINTS = 100;
/** The points and the steps of the density's picture. */
const DETAIL = { moving: [1300, 4], resting: [9000, 14] };

/**
 * @param {Pen} pen
 * @param {Float64Array} positions
 * @param {number} radius in pixels, at the usual size
 * @param {boolean[]} [copied]
 */
export function drawSamples(pen, positions, radius, copied = []) {
  const labels = Array.from({ length: positions.length / 2 }, (_, i) =>
    copied[i] ? COPY : SAMPLE,
  );
  pen.points(
    { points: new Float64Array(), labels, training: labels.length },
    positions,
    undefined,
    radius,
  );
}

/**
 * A line along each of the first so many paths.
 * @param {Pen} pen
 * @param {Float64Array[]} path
 * @param {number} count
 */
function lines({ view }, path, count) {
  const drawn = new Path2D();
  for (let p = 0; p < Math.min(2 * count, path[0].length); p += 2) {
    drawn.moveTo(view.x(path[0][p]), view.y(path[0][p + 1]));
    for (const stop of path) drawn.lineTo(view.x(stop[p]), view.y(stop[p + 1]));
  }
  return drawn;
}

/**
 * Rings where the first so many paths start.
 * @param {Pen} pen
 * @param {Float64Array} starts
 * @param {number} count
 */
function drawStarts(pen, starts, count) {
  const rings = new Path2D();
  for (let p = 0; p < Math.min(2 * count, starts.length); p += 2)
    pen.circle(starts[p], starts[p + 1], 1.9 * pen.size, rings);
  pen.stroke(rings, pen.theme.muted, pen.hairline);
}

/**
 * @param {Pen} pen
 * @param {Data} data
 * @param {Generating} generating
 * @param {Look} look
 */
export function paintPairs(pen, data, { pairs }, look) {
  pen.axes(data.axes);
  if (!data.training) return;
  const [moving, now] = [look.flowTime < 1, positionsAt(pairs, look.flowTime)];
  pen.stroke(lines(pen, pairs, Infinity), pen.theme.muted, pen.hairline, 0.45);
  drawStarts(pen, pairs[0], Infinity);
  pen.context.globalAlpha = moving ? 0.35 : 1;
  pen.points(data, shaken(data, look), (index) => index < data.training, realSize(data));
  pen.context.globalAlpha = 1;
  const alone = now.length === 2;
  if (alone) {
    const ends = pairs.map((end) => [...end]);
    drawFollowed(pen, ends, [...now], "x₀", true);
    pen.label("x₁", ends[1][0], ends[1][1]);
  } else if (moving) drawSamples(pen, now, 2.8);
}

/** @param {Data} data */
const realSize = ({ training }) => (training <= 30 ? 5 : 2.8);

/** @type {Painter} */
export function paintSamples(pen, scene, { flowTime, resting, training: changing, density }) {
  const { data } = scene;
  if (density) return paintDensity(pen, scene, flowTime, resting);
  const path = changing && !resting ? scene.changingPath : scene.path;
  const now = positionsAt(path, flowTime);
  const behind = [...path.slice(0, Math.floor(flowTime * (path.length - 1)) + 1), now];
  pen.stroke(lines(pen, behind, TRAILS), pen.theme.muted, pen.hairline, 0.45);
  drawStarts(pen, path[0], TRAILS);
  const few = data.training > 0 && data.training <= FEW_POINTS;
  const real = () => {
    const dots = new Path2D();
    for (let p = 0; p < 2 * Math.min(data.training, 400); p += 2)
      pen.circle(data.points[p], data.points[p + 1], 0.85 * realSize(data) * pen.size, dots);
    pen.fill(dots, pen.theme.classes[0], few ? 1 : 0.55);
    if (few) pen.stroke(dots, pen.theme.surface, pen.size);
  };
  if (!few) real();
  const training = data.points.subarray(0, 2 * data.training);
  drawSamples(pen, now, 1.5, few && flowTime === 1 ? copies(now, training) : []);
  if (few) real();
  pen.axes(data.axes);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} time
 * @param {boolean} resting
 */
function paintDensity(pen, scene, time, resting) {
  const [points, steps] = DETAIL[resting ? "resting" : "moving"];
  const lattice = Lattice.of(pen.view.box(4), scene.effort * points);
  const values = scene.sampler.density(lattice.points, time, steps);
  // A few sharp peaks would leave all the rest pale.
  const high = values.toSorted()[Math.floor(0.995 * values.length)];
  const full = Number(Math.max(0.1, high).toPrecision(1));
  const [colours, fine] = [
    ramp(pen.theme.classes[SAMPLE], (share) => share),
    refine(lattice, values, 3),
  ];
  pen.image(
    shade(lattice, 3, (i) => pick(colours, fine[i] / full)),
    lattice,
  );
  const { axes } = scene.data;
  pen.axes(axes);
  const area = (axes?.[0].scale ?? 1) * (axes?.[1].scale ?? 1);
  const value = Number((full / area).toPrecision(2));
  pen.label(say("generation.peak", { value }), ...pen.view.pointAt(20, 36 + (axes ? 20 : 0)));
}

/**
 * Picks out one pair or one sample, with its path.
 * @param {Pen} pen
 * @param {number[][]} stops
 * @param {number[]} now where it is at this flow time
 * @param {string} text
 * @param {boolean} withVelocity of a pair
 */
export function drawFollowed(pen, stops, now, text, withVelocity) {
  const [{ ink, surface, classes }, [start], end] = [pen.theme, stops, stops[stops.length - 1]];
  pen.stroke(pen.line(stops), surface, 5 * pen.size, 0.85);
  pen.stroke(pen.line(stops), ink, 2 * pen.size);
  for (const [[x, y], color] of /** @type {const} */ ([
    [start, surface],
    [now, classes[SAMPLE]],
  ])) {
    pen.fill(pen.circle(x, y, 5 * pen.size), color);
    pen.stroke(pen.circle(x, y, 5 * pen.size), ink, 2 * pen.size);
  }
  const arrow = new Arrows(pen);
  if (withVelocity)
    arrow.add(start[0], start[1], end[0] - start[0], end[1] - start[1], 14 * pen.size);
  arrow.draw(ink, 2 * pen.size);
  pen.label(text, start[0], start[1]);
}
