/** The sweep's chart: each measure against the swept setting. */

import { taskOf } from "../config.mjs";
import { channels, theme } from "../draw/theme.mjs";
import { describe, find } from "../shell/dom.mjs";
import { equation, fourDigits, heldOutScore, valueText } from "../shell/format.mjs";
import { say } from "../words.mjs";
import { plot } from "./plotly.mjs";

/**
 * @typedef {object} Plot
 * @property {string} title its key in the catalogue
 * @property {(values: number[]) => object} scale its vertical axis
 * @property {((frame: Frame) => number | null)[]} measures
 * @property {(settings: Settings) => boolean} [applies]
 */

const scored = (/** @type {string} */ score) => (/** @type {Settings} */ settings) =>
  taskOf(settings).scores.includes(score);

/** @type {Plot[]} Shares get a range of their own: Plotly would widen equal ones by ±100%. */
const PLOTS = [
  {
    title: "chart.names.loss",
    scale: sizes,
    measures: [(f) => f.train_loss, (f) => f.test_loss],
  },
  {
    title: "chart.names.accuracy",
    scale: (values) => shares(Math.min(0.92, ...values) - 0.02, 1),
    measures: [(f) => f.train_accuracy, (f) => f.test_accuracy],
    applies: scored("test_accuracy"),
  },
  {
    title: "chart.names.error",
    scale: sizes,
    measures: [(f) => f.train_error, (f) => f.test_error],
    applies: scored("test_error"),
  },
  {
    title: "chart.names.vote",
    scale: (values) => shares(Math.min(0.5, ...values), Math.max(0.6, ...values) + 0.02),
    measures: [(f) => f.vote],
    applies: scored("vote"),
  },
  {
    title: "chart.names.copies",
    scale: (values) => shares(0, Math.max(0.2, ...values) + 0.02),
    measures: [(f) => f.copies],
    applies: scored("copies"),
  },
  {
    title: "chart.names.folded",
    scale: (values) => shares(0, Math.max(0.04, ...values) + 0.01),
    measures: [(f) => f.folded],
    applies: (settings) => settings.model === "vfnn" && scored("folded")(settings),
  },
  {
    title: "sweep.field_size",
    scale: () => ({ rangemode: "tozero" }),
    measures: [(f) => Math.sqrt(f.field_size)],
    applies: ({ model }) => model === "vfnn",
  },
];

const CLEAR = "rgba(0,0,0,0)";

/**
 * A log axis has no place for 0, and no ticks in a narrow range. An exact fit's training error is
 * 0 but for rounding, so the axis ends a hundred times below the next lowest.
 * @param {number[]} values
 */
function sizes(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(low > 0 && high > 5 * low))
    return { type: "linear", rangemode: "tozero", tickformat: "~g" };
  const floor = Math.max(low, Math.min(...values.filter((value) => value > 1e-6)) / 100);
  const range = [Math.log10(Math.min(floor, high / 5)) - 0.1, Math.log10(high) + 0.1];
  return {
    type: "log",
    range,
    dtick: range[1] - range[0] > 4 ? undefined : "D2",
    tickformat: "~g",
  };
}

/** @param {object} options */
function axis(options) {
  return { gridcolor: theme().line, zeroline: false, fixedrange: true, ...options };
}

/**
 * @param {number} low
 * @param {number} high
 */
function shares(low, high) {
  return { tickformat: ".1~%", range: [Math.max(0, low), Math.min(1, high)] };
}

/**
 * @param {Setting} setting
 * @param {(Frame | null)[]} results
 */
function inWords(setting, results) {
  const lines = results.flatMap((frame, index) => {
    if (!frame) return [];
    const figures = say("sweep.figures", {
      loss: fourDigits(frame.test_loss),
      score: heldOutScore(frame),
    });
    return `${equation(setting, setting.sweep[index])}: ${figures}.`;
  });
  return [say("sweep.described"), ...lines].join(" ");
}

/**
 * The values stand evenly spaced, which gives λ = 0 a place beside the logarithmic rest.
 * @param {Setting} setting
 * @param {{results: (Frame | null)[], repeats: Frame[][], best: number}} found each value's figures, the runs that
 *   they sum up, and the index of the lowest held-out loss, or −1
 * @param {Settings} settings
 * @param {(index: number) => void} onClick
 */
export function plotSweep(setting, { results, repeats, best }, settings, onClick) {
  const plots = PLOTS.filter(({ applies }) => applies?.(settings) ?? true).slice(
    0,
    setting.curves ? 2 : undefined,
  );
  const frames = repeats.flat();
  const { ink, accent, size, font, muted, surface, line } = theme();
  const x = setting.sweep.map((value) => valueText(setting, value));
  const number = (/** @type {number} */ index) => (index ? index + 1 : "");
  const traces = plots.flatMap(({ title, measures }, index) =>
    measures.map((measure, kind) => ({
      x,
      y: results.map((frame) => frame && measure(frame)),
      name:
        measures.length > 1
          ? say(kind ? "chart.curves.held_out" : "chart.curves.training")
          : say(title),
      showlegend: index === 0,
      xaxis: `x${number(index)}`,
      yaxis: `y${number(index)}`,
      mode: "lines+markers",
      line: { color: kind ? accent : ink, width: 2 * size, dash: kind ? "5px,3px" : "solid" },
      cliponaxis: settings.model === "exact",
      marker: { size: x.map((_, i) => (kind && !index && i === best ? 14 : 6) * size), opacity: 1 },
      hovertemplate: `${setting.symbol || setting.label} = %{x}: %{y}<extra></extra>`,
    })),
  );
  // From each value's lowest result to its highest.
  const banded = x.flatMap((_, i) => (repeats[i].length > 1 ? [i] : []));
  const bands = plots.flatMap(({ measures }, index) =>
    measures.map((measure, kind) => {
      const edge = (/** @type {typeof Math.min} */ outermost) =>
        banded.map((i) => outermost(...repeats[i].map((frame) => measure(frame) ?? 0)));
      return {
        ...{
          x: [...banded, ...banded.toReversed()].map((i) => x[i]),
          y: [...edge(Math.min), ...edge(Math.max).reverse()],
        },
        ...{
          xaxis: `x${number(index)}`,
          yaxis: `y${number(index)}`,
          mode: "none",
          fill: "toself",
          hoverinfo: "skip",
          showlegend: false,
        },
        fillcolor: `rgba(${channels(kind ? accent : ink)},0.15)`,
      };
    }),
  );
  const axes = plots.flatMap(({ scale, measures }, index) => [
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
    [
      `yaxis${number(index)}`,
      axis({
        ...scale(measures.flatMap((measure) => frames.flatMap((frame) => measure(frame) ?? []))),
        ticklabelstandoff: 4,
      }),
    ],
  ]);
  const width = find("#sweep-plots").clientWidth;
  const lowest = width < 730 || width > 1000 * size ? say("sweep.lowest") : say("sweep.best");
  const verdict = best < 0 ? "" : `${lowest}: ${equation(setting, setting.sweep[best])}`;
  describe(find("#sweep-plots"), `${inWords(setting, results)} ${verdict}`);
  find("#sweep-plots").style.setProperty("--plots", `${plots.length}`);
  const narrow = find("#sweep-plots").classList.toggle(
    "stacked",
    width < Math.min(730, 240 * plots.length),
  );
  const layout = {
    font: { family: font, color: muted, size: 11 * size },
    hoverlabel: { bgcolor: surface, bordercolor: line, font: { color: ink } },
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
    ...Object.fromEntries(axes),
    grid: {
      rows: narrow ? plots.length : 1,
      columns: narrow ? 1 : plots.length,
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
    annotations: plots.map(({ title }, index) => ({
      text: `<b>${say(title)}</b>${index || !verdict ? "" : `  <span style="color:${accent}">${verdict}</span>`}`,
      font: { color: ink, size: 13 * size },
      showarrow: false,
      xref: `x${number(index)} domain`,
      yref: `y${number(index)} domain`,
      x: 0,
      y: 1.03,
      xanchor: "left",
      yanchor: "bottom",
    })),
  };
  plot(
    find("#sweep-chart"),
    { data: banded.length ? [...traces, ...bands] : traces, layout },
    onClick,
  );
}
