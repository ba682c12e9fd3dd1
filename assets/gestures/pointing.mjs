/** Pointing at a gaussian's centre, or at a weight's line, in the second panel. */

import { theme } from "../draw/theme.mjs";
import { wiringOf } from "../draw/wiring.mjs";
import { hasCoefficients } from "../model/layered.mjs";
import { offered, page } from "../run/page.mjs";

/** @import { Part } from "../run/page.mjs" */

const REACH_PIXELS = { center: 10, line: 5, touch: 18 };

/** @param {Part | null} part */
export function pointAt(part) {
  if (JSON.stringify(part) !== JSON.stringify(page.pointed)) page.pointed = part;
}

/**
 * @template T
 * @param {[T, number][]} candidates each with its distance
 * @param {number} reach
 */
function nearest(candidates, reach) {
  return (
    candidates.filter(([, distance]) => distance < reach).sort((a, b) => a[1] - b[1])[0]?.[0] ??
    null
  );
}

/**
 * @param {Row} row
 * @param {number} run
 */
export function bindPointing(row, run) {
  const { canvas } = row.field;
  /** @returns {Part | null} */
  const under = (/** @type {PointerEvent} */ { offsetX: x, offsetY: y, pointerType }) => {
    const [{ field, layered } = {}, { view }] = [row.scene ?? undefined, row.field];
    const reach = REACH_PIXELS[pointerType === "touch" ? "touch" : field ? "center" : "line"];
    if (field) {
      const { centers, dims, shape } = field;
      const away = (/** @type {number} */ i) =>
        Math.hypot(view.x(centers[i * dims]) - x, view.y(centers[i * dims + 1]) - y);
      return nearest(
        Array.from({ length: shape.gaussians }, (_, index) => [{ run, index }, away(index)]),
        reach,
      );
    }
    if (!layered || hasCoefficients(layered.shape)) return null;
    const { columns } = wiringOf(
      layered.shape,
      view,
      theme().size,
      offered("controls", "features"),
    );
    const layer = columns.findIndex(({ units }) => units[0].x > x);
    if (layer < 1) return null;
    /** @type {[Part, number][]} */
    const lines = columns[layer].used.flatMap((to) =>
      columns[layer - 1].used.map((from) => {
        const [left, right] = [from.x + from.side / 2, to.x - to.side / 2];
        const slope = (to.y - from.y) / (right - left);
        const distance = Math.abs(from.y + slope * (x - left) - y) / Math.hypot(1, slope);
        return /** @type {[Part, number]} */ ([
          { run, layer, index: to.index, input: from.index },
          x < left || x > right ? Infinity : distance,
        ]);
      }),
    );
    return nearest(lines, reach);
  };
  canvas.addEventListener("pointermove", (event) => pointAt(event.buttons ? null : under(event)));
  canvas.addEventListener("pointerup", (event) => {
    const part = under(event);
    pointAt(part);
    if (row.scene?.layered) page.pinned = part;
  });
  // A finger's tap stays until the next.
  canvas.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "touch" || pointAt(null),
  );
  canvas.addEventListener("blur", () => pointAt(null));
}
