/** The sweep's chart: four measures against the swept setting. */

import { theme } from "../draw/theme.mjs";
import { describe, find } from "../shell/dom.mjs";
import { equation, fourDigits, percent, plain } from "../shell/format.mjs";
import { axis, plot } from "./plotly.mjs";

/** @type {{title: string, scale: object, measures: ((frame: Frame) => number | null)[]}[]} */
const PLOTS = [
  {
    title: "Loss",
    scale: { type: "log", dtick: "D2", tickformat: "~g" },
    measures: [(f) => f.train_loss, (f) => f.test_loss],
  },
  {
    title: "Accuracy",
    scale: { tickformat: ".1~%", autorangeoptions: { include: [0.9, 1] } },
    measures: [(f) => f.train_accuracy, (f) => f.test_accuracy],
  },
  {
    title: "Folded share",
    scale: {
      tickformat: ".1~%",
      rangemode: "nonnegative",
      autorangeoptions: { include: [0, 0.05] },
    },
    measures: [(f) => f.folded],
  },
  {
    title: "Field size ‖V‖",
    scale: { rangemode: "tozero" },
    measures: [(f) => Math.sqrt(f.field_size)],
  },
];

/**
 * @param {Setting} setting
 * @param {(Frame | null)[]} results
 */
function inWords(setting, results) {
  const lines = results.flatMap((frame, index) => {
    if (!frame) return [];
    const figures = `loss ${fourDigits(frame.test_loss)}, accuracy ${percent(frame.test_accuracy)}`;
    return `${equation(setting, setting.sweep[index])}: ${figures}.`;
  });
  return ["Chart of the results. On the held-out points:", ...lines].join(" ");
}

/**
 * The values stand evenly spaced, which gives λ = 0 a place beside the logarithmic rest.
 * @param {Setting} setting
 * @param {(Frame | null)[]} results
 */
export function plotSweep(setting, results) {
  const { ink, accent, size } = theme();
  const x = setting.sweep.map(plain);
  const number = (/** @type {number} */ index) => (index ? index + 1 : "");
  const traces = PLOTS.flatMap(({ title, measures }, index) =>
    measures.map((measure, kind) => ({
      x,
      y: results.map((frame) => frame && measure(frame)),
      name: measures.length > 1 ? ["training", "held out"][kind] : title,
      showlegend: index === 0,
      xaxis: `x${number(index)}`,
      yaxis: `y${number(index)}`,
      mode: "lines+markers",
      line: { color: kind ? accent : ink, width: 2 * size, dash: kind ? "5px,3px" : "solid" },
      cliponaxis: false,
      hovertemplate: `${setting.symbol} = %{x}: %{y}<extra></extra>`,
    })),
  );
  const axes = PLOTS.flatMap(({ scale }, index) => [
    [
      `xaxis${number(index)}`,
      axis({
        type: "category",
        categoryarray: x,
        range: [-0.4, x.length - 0.6],
        showgrid: false,
        tickangle: -45,
        dtick: 1,
        title: { text: `${setting.label} ${setting.symbol}`, standoff: 4 },
        automargin: true,
      }),
    ],
    [`yaxis${number(index)}`, axis({ ...scale, ticklabelstandoff: 4 })],
  ]);
  describe(find("#sweep-plots"), inWords(setting, results));
  const narrow = innerWidth < 800;
  plot("sweep-chart", traces, {
    ...Object.fromEntries(axes),
    grid: {
      rows: narrow ? 4 : 1,
      columns: narrow ? 1 : 4,
      pattern: "independent",
      xgap: 0.28,
      ygap: 0.5,
    },
    margin: { l: 50 * size, r: 10 * size, t: 34 * size, b: 60 * size },
    showlegend: true,
    legend: {
      orientation: "h",
      x: 0.5,
      xanchor: "center",
      yref: "container",
      y: 0,
      yanchor: "bottom",
    },
    annotations: PLOTS.map(({ title }, index) => ({
      text: `<b>${title}</b>`,
      font: { color: ink, size: 13 * size },
      showarrow: false,
      xref: `x${number(index)} domain`,
      yref: `y${number(index)} domain`,
      x: 0,
      y: 1.03,
      xanchor: "left",
      yanchor: "bottom",
    })),
  });
}
