/** The chart by epoch as a Plotly figure. */

import { theme } from "../draw/theme.mjs";
import { axis } from "./plotly.mjs";

/** @import { Curve, marksOf, Scale } from "./curves.mjs" */

export const DASHES = { solid: [], dashed: [5, 3], dotted: [2, 3] };

/**
 * @param {Curve[]} curves
 * @param {ReturnType<typeof marksOf>} marks
 * @param {Scale} scale
 * @param {number} last the last epoch
 */
export function figureOf(curves, marks, scale, last) {
  const { size, muted } = theme();
  const data = curves.map(({ name, color, dash, x, y }) => ({
    name,
    x,
    y,
    mode: "lines",
    hoverinfo: "skip",
    line: {
      color,
      width: 2 * size,
      dash: DASHES[dash].map((length) => `${length}px`).join() || "solid",
    },
  }));
  const layout = {
    xaxis: axis({ range: [0, last], showgrid: false, tickformat: "d", tickangle: 0 }),
    yaxis: axis({
      type: scale.log ? "log" : "linear",
      range: scale.range,
      tickvals: scale.ticks,
      ticktext: scale.labels,
      ticklabelstandoff: 4,
    }),
    shapes: marks.map(({ x }) => ({
      type: "line",
      x0: x,
      x1: x,
      yref: "paper",
      y0: 0,
      y1: 1,
      line: { color: muted, width: 1, dash: "dot" },
    })),
    annotations: marks.map(({ x, text, row }) => ({
      x,
      text,
      yref: "paper",
      y: 1 - 0.25 * row,
      yanchor: "top",
      showarrow: false,
      xanchor: x > 0.88 * last ? "right" : "left",
    })),
  };
  return { data, layout };
}
