/** Each gaussian's centre, with a glyph for its push, its source or sink, and its vortex. */

import { Arrows } from "./arrows.mjs";
import { isSilenced } from "./noise.mjs";

/** At full length, trained vectors cross the whole panel. The legend says that they are halved. */
export const VECTOR_SCALE = 0.5;
/** A source's arrows are as long as half its speed this far from the centre. */
export const SOURCE_SCALE = 0.3 * VECTOR_SCALE;
const WEAK = 0.1;

/**
 * How far from its centre a vortex's arc runs and a source's arrows start, in the plane's units.
 * @param {Shape} shape
 * @param {View} view
 */
export function glyphRadius({ gaussians }, view) {
  const share = gaussians <= 4 ? 0.065 : gaussians <= 32 ? 0.032 : 0.02;
  return Math.max(7, share * Math.min(view.width, view.height)) / view.scale;
}

/**
 * A point on a vortex's arc, from its centre. The arc starts to the right, and widens as it turns
 * so that a second lap shows.
 * @param {number} radius
 * @param {number} angle
 */
export function onArc(radius, angle) {
  const out = radius * (1 + 0.04 * Math.abs(angle));
  return [out * Math.cos(angle), out * Math.sin(angle)];
}

/**
 * One that L1 has put out, or dropout silenced, is a grey ring.
 * @param {Pen} pen
 * @param {Network} network
 * @param {Look} look
 */
export function drawGaussians(pen, network, look) {
  const { centers, shape, dims } = network;
  const size = pen.size * (shape.gaussians > 32 ? 0.7 : 1);
  const radius = glyphRadius(shape, pen.view);
  const [arrows, rings, unlit] = [new Arrows(pen), new Path2D(), new Path2D()];
  const tracks = new Path2D();
  network.strengthsAt(network.timeAt(look.flowTime)).forEach((strengths, index) => {
    const [x, y] = centers.subarray(index * dims);
    const out = typeof look.active === "number" && !strengths.some(Boolean);
    const lit = !out && !isSilenced(look, index * dims);
    pen.circle(x, y, (lit ? 3.6 : 2.6) * size, lit ? rings : unlit);
    if (!lit) return;
    const [a, c] = strengths.subarray(dims);
    arrows.add(x, y, VECTOR_SCALE * strengths[0], VECTOR_SCALE * strengths[1], 9 * size);
    // A weak source still shows which kind it is, and a weak vortex's stub has a ring to sit on.
    const least = Math.abs(a) > WEAK ? (7 * size) / pen.view.scale : 0;
    const length = Math.sign(a) * Math.max(least, SOURCE_SCALE * Math.abs(a));
    if (a) addSource(arrows, [x, y], radius, length, 7 * size);
    if (Math.abs(c) > WEAK) pen.circle(x, y, radius * pen.view.scale, tracks);
    if (c) addVortex(arrows, [x, y], radius, VECTOR_SCALE * c, 8 * size);
  });
  pen.stroke(tracks, pen.theme.accent, size, 0.45);
  pen.stroke(unlit, pen.theme.mesh, 1.2 * size);
  const few = shape.gaussians <= 4; // these lie on plain points, and are there to be dragged
  if (few) arrows.draw(pen.theme.surface, 5.5 * size);
  arrows.draw(pen.theme.accent, (few ? 2.4 : 1.8) * size);
  pen.fill(rings, pen.theme.surface);
  pen.stroke(rings, pen.theme.accent, 1.8 * size);
}

/**
 * Four arrows on the diagonals: outwards for a source, inwards for a sink.
 * @param {Arrows} arrows
 * @param {number[]} center
 * @param {number} radius
 * @param {number} length
 * @param {number} head
 */
function addSource(arrows, [x, y], radius, length, head) {
  const from = radius - Math.min(0, length);
  for (const dx of [-Math.SQRT1_2, Math.SQRT1_2])
    for (const dy of [-Math.SQRT1_2, Math.SQRT1_2])
      arrows.add(x + from * dx, y + from * dy, length * dx, length * dy, head);
}

/**
 * An arrow that curls round the centre.
 * @param {Arrows} arrows
 * @param {number[]} center
 * @param {number} radius
 * @param {number} angle
 * @param {number} head
 */
function addVortex(arrows, [x, y], radius, angle, head) {
  const headAngle = Math.min(0.6 * Math.abs(angle), head / arrows.pen.view.scale / radius);
  const shaft = angle - Math.sign(angle) * headAngle;
  const count = Math.min(200, Math.ceil(5 * Math.abs(shaft)));
  const stops = [...Array.from({ length: count + 1 }, (_, n) => (shaft * n) / count), angle];
  const points = stops.map((stop) => onArc(radius, stop)).map(([dx, dy]) => [x + dx, y + dy]);
  arrows.addBent(points);
}
