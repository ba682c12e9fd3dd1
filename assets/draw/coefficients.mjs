/** Panel 2 for a polynomial in regression: a bar for each coefficient. */

import { say } from "../words.mjs";
import { isSilenced } from "./noise.mjs";
import { inputsOf } from "./wiring.mjs";

/** @import { LayeredNetwork } from "../model/layered.mjs" */

const MARGIN = { top: 44, bottom: 40, side: 16 };

/**
 * The longest bar fills the panel, unless it is shorter than 1.
 * @param {Pen} pen
 * @param {LayeredNetwork} network
 * @param {Look} look
 */
export function paintCoefficients(pen, { shape, layers: [{ weights }] }, look) {
  const { context, view, theme } = pen;
  const [top, bottom, side] = Object.values(MARGIN).map((length) => length * theme.size);
  const [middle, reach] = [(top + view.height - bottom) / 2, (view.height - top - bottom) / 2];
  const [largest, pitch] = [
    Math.max(...weights.map(Math.abs)),
    (view.width - 2 * side) / weights.length,
  ];
  const [above, below, zeros] = [new Path2D(), new Path2D(), new Path2D()];
  const names = inputsOf(shape).map(({ name }) => name);
  Object.assign(context, {
    font: `${11 * theme.size}px ${theme.font}`,
    textAlign: "center",
    textBaseline: "top",
  });
  const every = Math.ceil((30 * theme.size) / pitch);
  weights.forEach((weight, k) => {
    const [x, width] = [side + pitch * (k + 0.5), Math.min(0.75 * pitch, 30 * theme.size)];
    const height = Math.max(1, (reach * Math.abs(weight)) / Math.max(1, largest));
    if (!weight)
      zeros.ellipse(x, middle, Math.min(3, pitch / 3), Math.min(3, pitch / 3), 0, 0, 2 * Math.PI);
    else if (!isSilenced(look, k))
      (weight > 0 ? above : below).rect(
        x - width / 2,
        middle,
        width,
        weight > 0 ? -height : height,
      );
    zeros.closePath();
    context.fillStyle = theme.muted;
    if (k % every === 0) context.fillText(names[k], x, view.height - bottom + 6 * theme.size);
  });
  context.fillStyle = theme.line;
  context.fillRect(side, middle, view.width - 2 * side, 1);
  pen.fill(above, theme.accent);
  pen.fill(below, theme.stream);
  pen.fill(zeros, theme.mesh);
  const facts = [
    say("regression.largest", {
      size: Number(largest.toPrecision(3)).toLocaleString("en", { maximumSignificantDigits: 3 }),
    }),
    typeof look.active === "number" &&
      say("diagram.left", { active: weights.filter(Boolean).length, total: weights.length }),
  ];
  pen.label(facts.filter(Boolean).join(" · "), ...view.pointAt(4, 36));
}
