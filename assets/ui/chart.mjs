/**
 * The chart by epoch. Plotly draws it, but takes too long to do so on every frame. So it is
 * redrawn only when the axes change or the run rests, and a canvas adds the newest stretch.
 */

import { config } from "../config.mjs";
import { Surface } from "../draw/panel.mjs";
import { theme } from "../draw/theme.mjs";
import { find, make } from "./dom.mjs";
import { equation, plain } from "./format.mjs";
import { axis, plot } from "./plotly.mjs";

/** @import { Run } from "../run/run.mjs" */
/** @import { Session } from "../run/session.mjs" */

/** @typedef {{name: string, color: string, dashed: boolean, x: number[], y: number[]}} Curve */

const REPLOT_MS = 250;
const LOWEST_LOSS = 1e-6;

export class Chart {
  #surface = new Surface(find("#chart > canvas"));
  /** What Plotly was last given. */
  #plotted = { key: "", until: 0, time: -Infinity, last: 1, range: [-1, 0] };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get #margin() {
    const { size } = theme();
    return { l: 48 * size, r: 20 * size, t: 8 * size, b: 20 * size };
  }

  /** @returns {Curve[]} */
  #curves() {
    const { ink, accent } = theme();
    const [run] = this.session.runs;
    const frames = run.history.frames.filter(({ epoch }) => epoch <= run.seen);
    const x = frames.map(({ epoch }) => epoch);
    const values = (/** @type {"train_loss" | "test_loss"} */ name) =>
      frames.map((frame) => Math.max(frame[name], LOWEST_LOSS));
    return [
      { name: "training", color: ink, dashed: false, x, y: values("train_loss") },
      { name: "held out", color: accent, dashed: true, x, y: values("test_loss") },
    ];
  }

  draw() {
    const { runs, epoch, playing, settings } = this.session;
    const seen = Math.max(...runs.map((run) => run.seen));
    const last = Math.max(settings.stop, Math.ceil(seen));
    const pending = this.#plotted.key === "" && performance.now() > this.#plotted.time + REPLOT_MS;
    const inputs = [runs, runs[0].segments, runs[0].history.head < 0, epoch, last, playing];
    if (!this.#surface.isStale(...inputs, this.#plotted.time, pending, this.#ready)) return;

    const curves = this.#curves();
    const values = curves.flatMap(({ y }) => y);
    const range = [
      Math.floor(Math.log10(Math.min(0.5, ...values))),
      Math.max(0.3, Math.log10(Math.max(1, ...values))),
    ];
    const { surface, size } = theme();
    const key = JSON.stringify([surface, size, last, range, runs.map((run) => run.segments)]);
    const behind = seen < this.#plotted.until || (!playing && seen > this.#plotted.until);
    if (key !== this.#plotted.key || behind) {
      if (performance.now() < this.#plotted.time + REPLOT_MS) {
        this.#plotted.key = "";
      } else {
        this.#plotted = { key, until: seen, time: performance.now(), last, range };
        this.#plot(curves);
      }
    }
    this.#drawNewest(curves);
  }

  get #ready() {
    return document.querySelector("#loss-chart .main-svg") !== null;
  }

  /** @param {Curve[]} curves */
  #plot(curves) {
    const { size, muted } = theme();
    const { last, range } = this.#plotted;
    const decades = Array.from(
      { length: Math.floor(range[1]) - range[0] + 1 },
      (_, i) => 10 ** (range[0] + i),
    );
    const ticks = decades.filter((_, i) => decades.length < 6 || i % 2 === 0);
    const marks = changeMarks(this.session.runs[0], last);
    const traces = curves.map(({ name, color, dashed, x, y }) => ({
      name,
      x,
      y,
      mode: "lines",
      hoverinfo: "skip",
      line: { color, width: 2 * size, dash: dashed ? "5px,3px" : "solid" },
    }));
    plot("loss-chart", traces, {
      margin: this.#margin,
      xaxis: axis({ range: [0, last], showgrid: false, tickformat: "d" }),
      yaxis: axis({
        type: "log",
        range,
        tickvals: ticks,
        ticktext: ticks.map(plain),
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
      annotations: marks.map(({ x, text }) => ({
        x,
        text,
        yref: "paper",
        y: 1,
        yanchor: "top",
        showarrow: false,
        xanchor: x > 0.88 * last ? "right" : "left",
      })),
    });
    const keys = curves.map(({ name, color, dashed }) => {
      const swatch = make("span", { className: `swatch ${dashed ? "dashed" : "boundary"}` });
      swatch.style.color = color;
      return make("span", { className: "key" }, swatch, name);
    });
    find("#chart-legend").replaceChildren(...keys);
  }

  /**
   * The curves from where Plotly's end, and a dot on each at the epoch on screen.
   * @param {Curve[]} curves
   */
  #drawNewest(curves) {
    const { context, width, height, canvas } = this.#surface;
    const { l, r, t, b } = this.#margin;
    const { last, range, until } = this.#plotted;
    const { size } = theme();
    const across = (/** @type {number} */ epoch) => l + ((width - l - r) * epoch) / last;
    const down = (/** @type {number} */ value) =>
      t + ((height - t - b) * (range[1] - Math.log10(value))) / (range[1] - range[0]);
    context.reset();
    context.scale(canvas.width / width, canvas.height / height);
    for (const { color, dashed, x, y } of curves) {
      Object.assign(context, {
        strokeStyle: color,
        fillStyle: color,
        lineWidth: 2 * size,
        lineJoin: "round",
      });
      context.setLineDash(dashed ? [5, 3] : []);
      context.beginPath();
      const first = this.#ready ? x.findLastIndex((epoch) => epoch <= until) : 0;
      for (let i = Math.max(0, first); i < x.length; i++) context.lineTo(across(x[i]), down(y[i]));
      context.stroke();
      const now = x.findLastIndex((epoch) => epoch <= this.session.epoch);
      context.beginPath();
      context.arc(across(x[now]), down(y[now]), 3.5 * size, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/**
 * Where λ or the learning rate changed. Of changes close together, only the last is labelled.
 * @param {Run} run
 * @param {number} last the chart's last epoch
 */
function changeMarks({ segments }, last) {
  let [labelled] = segments;
  return segments.slice(1).map((segment, i) => {
    if (segments[i + 2]?.start - segment.start < 0.08 * last) return { x: segment.start, text: "" };
    const names = /** @type {const} */ (["l2", "lr"]).filter(
      (name) => segment[name] !== labelled[name],
    );
    labelled = segment;
    const text = names.map((name) => equation(config.settings[name], segment[name])).join(", ");
    return { x: segment.start, text };
  });
}
