/** What can be dragged in a panel, and how each drag changes the parameters. */

import { glyphRadius, onArc, SOURCE_SCALE, VECTOR_SCALE } from "../draw/gaussians.mjs";
import { borders, divide } from "../draw/regions.mjs";
import { Network } from "../model/network.mjs";
import { say } from "../words.mjs";

/**
 * @typedef {object} Handle
 * @property {string} name
 * @property {number[]} at
 * @property {number} [gaussian] that it is the centre of. The picture shows that already
 * @property {number[][]} [along] two ends of a line that may be grabbed instead
 * @property {(to: number[]) => Float32Array} move the state with the handle at another point
 */

/** A short vector's handle stands this far off, so that its centre can be grabbed too. */
const STAND_OFF_PIXELS = 14;

/**
 * @param {Network} network
 * @param {(copy: Network) => void} change
 */
function changed(network, change) {
  const copy = new Network(network.shape, Float32Array.from(network.state));
  change(copy);
  return Float32Array.from(copy.state);
}

/**
 * The state in which some of a gaussian's strengths [V…, a, c] have new values at a flow time. The
 * knots on either side move alike or, under a limit on their change, all of them.
 * @param {Network} network
 * @param {number} time
 * @param {number} index of the gaussian
 * @param {number} column of the first value
 * @param {number[]} values
 */
function strengthened(network, time, index, column, values) {
  const { gaussians, columns, change } = network.shape;
  const [now, width] = [network.strengthsAt(time)[index], columns[1] - columns[0]];
  return changed(network, ({ vectors }) => {
    network.knotShares(time).forEach((share, knot) => {
      if (share < 1e-9 && change === null) return;
      const at = (knot * gaussians + index) * width + column - columns[0];
      for (const [d, value] of values.entries()) vectors[at + d] += value - now[column + d];
    });
  });
}

/**
 * Each centre, and a knob on each of its glyphs.
 * @param {Network} network
 * @param {View} view
 * @param {number} flowTime
 * @returns {Handle[]}
 */
export function gaussianHandles(network, view, flowTime) {
  const { shape, dims } = network;
  const [time, radius] = [network.timeAt(flowTime), glyphRadius(shape, view)];
  return network.strengthsAt(time).flatMap((strengths, index) => {
    const [x, y] = network.centers.subarray(index * dims);
    const knobs = [
      pushKnob(strengths, STAND_OFF_PIXELS / view.scale + (shape.elements === "all" ? radius : 0)),
      sourceKnob(strengths[dims], radius),
      vortexKnob(strengths[dims + 1], radius),
    ];
    /** @type {Handle[]} */
    const handles = knobs.flatMap(({ name, offset, values }, i) => {
      const column = i && dims + i - 1;
      if (column < shape.columns[0] || column >= shape.columns[1]) return [];
      return {
        name: say(name, { number: index + 1 }),
        at: [x + offset[0], y + offset[1]],
        move: (to) => strengthened(network, time, index, column, values(to[0] - x, to[1] - y)),
      };
    });
    const move = (/** @type {number[]} */ to) =>
      changed(network, (copy) => copy.centers.set(to, index * dims));
    return [
      { name: say("handles.centre", { number: index + 1 }), at: [x, y], gaussian: index, move },
      ...handles,
    ];
  });
}

/**
 * Its key in the catalogue, where it stands from its centre, and the strengths that it sets from another offset.
 * @typedef {{name: string, offset: number[], values: (dx: number, dy: number) => number[]}} Knob
 */

/**
 * @param {Float64Array} vector
 * @param {number} least how far off it stands
 * @returns {Knob}
 */
function pushKnob([x, y], least) {
  const [length, angle] = [Math.max(VECTOR_SCALE * Math.hypot(x, y), least), Math.atan2(y, x)];
  return {
    name: "handles.vector",
    offset: [length * Math.cos(angle), length * Math.sin(angle)],
    values: (dx, dy) => [dx / VECTOR_SCALE, dy / VECTOR_SCALE],
  };
}

/**
 * It slides along a diagonal: up and to the right for a source, the other way for a sink.
 * @param {number} a
 * @param {number} radius
 * @returns {Knob}
 */
function sourceKnob(a, radius) {
  const out = Math.SQRT1_2 * (SOURCE_SCALE * a + (a < 0 ? -radius : radius));
  return {
    name: a < 0 ? "handles.sink" : "handles.source",
    offset: [out, out],
    values(dx, dy) {
      const along = Math.SQRT1_2 * (dx + dy);
      return [(Math.sign(along) * Math.max(0, Math.abs(along) - radius)) / SOURCE_SCALE];
    },
  };
}

/**
 * It winds round the centre, any number of times.
 * @param {number} c
 * @param {number} radius
 * @returns {Knob}
 */
function vortexKnob(c, radius) {
  let angle = VECTOR_SCALE * c;
  return {
    name: "handles.vortex",
    offset: onArc(radius, angle),
    values(dx, dy) {
      const turn = Math.atan2(dy, dx) - angle;
      angle += Math.atan2(Math.sin(turn), Math.cos(turn));
      return [angle / VECTOR_SCALE];
    },
  };
}

/**
 * For each stretch of boundary, one handle that slides it and one that turns it.
 * @param {Network} network
 * @param {View} view
 * @returns {Handle[]}
 */
export function boundaryHandles(network, view) {
  if (network.shape.dims === 3) return []; // a drag turns that view
  return borders(network, view.box()).flatMap(({ label, other, ends }) => {
    const between = (/** @type {number} */ share) =>
      ends[0].map((from, d) => from + share * (ends[1][d] - from));
    const [middle, outer] = [between(0.5), between(0.82)];
    const plane = divide(network, label, other);

    // The class's own score takes the whole change, and keeps its steepness.
    const through = (/** @type {number[]} */ [x, y], /** @type {number} */ turn) =>
      changed(network, (copy) => {
        const a = plane[0] * Math.cos(turn) - plane[1] * Math.sin(turn);
        const b = plane[0] * Math.sin(turn) + plane[1] * Math.cos(turn);
        const row = label - (network.classes - network.shape.outputs);
        copy.weights[2 * row] += a - plane[0];
        copy.weights[2 * row + 1] += b - plane[1];
        copy.bias[row] += -(a * x + b * y) - plane[2];
      });
    const bearing = (/** @type {number[]} */ [x, y]) => Math.atan2(y - middle[1], x - middle[0]);
    return [
      { name: say("handles.slide"), at: middle, along: ends, move: (to) => through(to, 0) },
      {
        name: say("handles.turn"),
        at: outer,
        move: (to) => through(middle, bearing(to) - bearing(outer)),
      },
    ];
  });
}
