/** A landscape's contours, and the paths on it. */

import { contours } from "../draw/fit.mjs";
import { pick, ramp, refine, shade } from "../draw/shading.mjs";
import { threeDigits } from "../shell/format.mjs";
import { say } from "../words.mjs";

/** Each contour is twice as far above the minimum as the one inside it. */
const CONTOURS = 11;
/** So many updates are each marked with a dot. Of a longer, noisy path, only the latest are drawn in full. */
const [DOTS, RECENT] = [150, 40];
/** A path that diverges goes where the canvas cannot draw. */
const FAR = 1e4;

/**
 * The lower, the stronger its colour.
 * @param {Pen} pen
 * @param {{lattice: Lattice, values: Float64Array}} heights
 * @param {number} lowest
 */
export function paintHeights(pen, { lattice, values }, lowest) {
  const typical = values.toSorted()[Math.floor(0.8 * values.length)] - lowest;
  if (!(typical > 0)) return;
  const innermost = typical / 2 ** (CONTOURS - 2);
  const levels = values.map((value) => Math.log2(Math.max(0, value - lowest) / innermost + 0.5));
  const finer = Math.max(2, Math.round(pen.view.width / 2 / lattice.columns));
  const [colours, fine] = [
    ramp(pen.theme.stream, (share) => 0.55 * share),
    refine(lattice, levels, finer),
  ];
  pen.image(
    shade(lattice, finer, (i) => pick(colours, Math.max(0, 1 - (fine[i] + 1) / (CONTOURS + 1)))),
    lattice,
  );
  const lines = contours(
    pen,
    lattice,
    levels,
    Array.from({ length: CONTOURS }, (_, level) => level),
  );
  pen.stroke(lines, pen.theme.muted, pen.hairline, 0.7);
}

/**
 * @param {Pen} pen
 * @param {number[]} spot
 * @param {number} value of the objective there
 */
export function paintMinimum(pen, [w, b], value) {
  const { view, size, theme } = pen;
  const arm = (6 * size) / view.scale;
  const cross = new Path2D();
  for (const rise of [arm, -arm])
    pen.line(
      [
        [w - arm, b - rise],
        [w + arm, b + rise],
      ],
      cross,
    );
  pen.stroke(cross, theme.surface, 4.5 * size);
  pen.stroke(cross, theme.fold, 2.2 * size);
  if (view.width < 225 * theme.size || view.height < 185 * theme.size) return; // it would cover the valley
  pen.label(
    say("landscape.minimum", { value: threeDigits(Math.max(0, value)) }),
    ...view.pointAt(14 * theme.size, view.height - 12 * theme.size),
  );
}

/**
 * @param {Pen} pen
 * @param {number[][]} stops so far
 * @param {string} color
 * @param {boolean} own the other run's is thinner, and dashed
 * @param {boolean} smooth each update uses all the points
 */
export function paintPath(pen, stops, color, own, smooth) {
  const { size, theme, context } = pen;
  const near = stops.map((stop) => stop.map((value) => Math.max(-FAR, Math.min(FAR, value))));
  const recent = near.length > DOTS ? near.slice(-RECENT) : near;
  const [dots, [start], end] = [new Path2D(), near, near[near.length - 1]];
  if (own && recent !== near) pen.stroke(pen.line(near), color, pen.hairline, 0.3);
  context.setLineDash(own ? [] : [4 * size, 3 * size]);
  pen.stroke(pen.line(smooth ? near : recent), color, (own ? 1.8 : 1.3) * size);
  context.setLineDash([]);
  for (const [x, y] of own && !(smooth && recent !== near) ? recent : [])
    pen.circle(x, y, 2 * size, dots);
  pen.fill(dots, color);
  for (const [[x, y], fill] of /** @type {const} */ ([
    [start, theme.surface],
    [end, color],
  ])) {
    const disc = pen.circle(x, y, (own ? 5 : 3.5) * size);
    pen.fill(disc, fill);
    pen.stroke(disc, fill === color ? theme.surface : color, 1.8 * size);
  }
}
