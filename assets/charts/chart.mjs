/**
 * The chart by epoch. Plotly draws it, but takes too long to do so on every frame. So it is
 * redrawn only when the axes change or the run rests, and a canvas adds the newest stretch.
 */

import { Surface } from "../draw/panel.mjs";
import { theme } from "../draw/theme.mjs";
import { find, make } from "../shell/dom.mjs";
import { curvesOf, marksOf, scaleOf } from "./curves.mjs";
import { DASHES, figureOf } from "./figure.mjs";
import { plot } from "./plotly.mjs";

/** @import { Curve } from "./curves.mjs" */

const REPLOT_MS = 300;

export class Chart {
  #surface = new Surface(find("#chart > canvas"));
  /** An unseen slider lies over the chart, which gives rewinding to mouse, touch and keyboard. */
  #scrubber = make("input", { type: "range", className: "scrubber", ariaLabel: "Rewind to epoch" });
  /** What Plotly was last given. */
  #plotted = { key: "", until: 0, time: -Infinity, last: 1, scale: scaleOf([], "loss") };
  #outdated = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    find("#chart").append(this.#scrubber);
    this.#scrubber.addEventListener("input", () => {
      session.goTo(Math.min(this.#scrubber.valueAsNumber, Math.floor(this.#seen)));
      this.#scrubber.valueAsNumber = session.target;
    });
  }

  get #seen() {
    return Math.max(...this.session.runs.map((run) => run.seen));
  }

  /** The stylesheet gives the scrubber the same margins. The left one fits “0.000001”. */
  get #margin() {
    const { size } = theme();
    return { l: 60 * size, r: 20 * size, t: 8 * size, b: 20 * size };
  }

  get #ready() {
    return document.querySelector("#loss-chart .main-svg") !== null;
  }

  draw() {
    const { runs, epoch, target, playing, settings, display } = this.session;
    const last = Math.max(settings.stop, Math.ceil(this.#seen));
    const mayPlot = performance.now() > this.#plotted.time + REPLOT_MS;
    const sources = [0, 1].flatMap((i) => [runs[i]?.segments, runs[i]?.history.before(epoch)]);
    const due = this.#outdated && mayPlot && performance.now();
    if (!this.#surface.isStale(...sources, last, playing, display.chart, due, this.#ready)) return;

    const curves = curvesOf(runs, display.chart);
    const scale = scaleOf(curves, display.chart, this.#surface.height / theme().size);
    const marks = marksOf(runs, last);
    const { surface, size } = theme();
    const resting = !playing && curves.map(({ x, y }) => [x.at(-1), y.at(-1)]);
    const key = JSON.stringify([surface, size, last, scale, marks, curves.length, resting]);
    this.#outdated = key !== this.#plotted.key || this.#seen < this.#plotted.until;
    if (this.#outdated && mayPlot) {
      this.#outdated = false;
      this.#plotted = { key, until: curves[0].x.at(-1) ?? 0, time: performance.now(), last, scale };
      this.#plot(curves, marks);
    }
    Object.assign(this.#scrubber, { max: last, value: target });
    this.#drawNewest(curves);
  }

  /**
   * A ring on the held-out curve, where the held-out loss was lowest.
   * @param {Curve} curve
   * @param {number} x
   * @param {number} y
   */
  #ring({ color }, x, y) {
    const [{ context, height }, { size, font }] = [this.#surface, theme()];
    context.setLineDash([]);
    context.beginPath();
    context.arc(x, y, 6 * size, 0, 2 * Math.PI);
    context.stroke();
    if (height < 200) return;
    Object.assign(context, { fillStyle: color, font: `600 ${13 * size}px ${font}` });
    context.textAlign = "center";
    context.fillText("lowest", x, y + 22 * size);
  }

  /**
   * @param {Curve[]} curves
   * @param {ReturnType<typeof marksOf>} marks
   */
  #plot(curves, marks) {
    const { last, scale } = this.#plotted;
    const { data, layout } = figureOf(curves, marks, scale, last);
    plot("loss-chart", data, { ...layout, margin: { ...this.#margin, autoexpand: false } });
    const keys = curves.map(({ name, color, dash }) => {
      const swatch = make("span", { className: "swatch" });
      swatch.style.borderTop = `2px ${dash} ${color}`;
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
    const { last, scale, until } = this.#plotted;
    const { size, surface, mesh } = theme();
    const [low, high] = scale.range;
    const across = (/** @type {number} */ epoch) => l + ((width - l - r) * epoch) / last;
    const down = (/** @type {number | null} */ value) =>
      t +
      ((height - t - b) * (high - (scale.log ? Math.log10(value ?? NaN) : (value ?? NaN)))) /
        (high - low);
    context.reset();
    context.scale(canvas.width / width, canvas.height / height);
    context.rect(0, 0, width, height - b + 4);
    context.clip();

    const cursor = across(this.session.epoch);
    // What lies ahead of a rewound run is dimmed.
    Object.assign(context, { fillStyle: surface, globalAlpha: 0.6 });
    if (this.session.cursor < this.#seen) context.fillRect(cursor, 0, width, height - b + 2);
    Object.assign(context, { fillStyle: mesh, globalAlpha: 1 });
    context.fillRect(cursor - 0.5, t, 1, height - t - b);

    for (const curve of curves) {
      const { color, dash, x, y, best } = curve;
      Object.assign(context, {
        strokeStyle: color,
        fillStyle: color,
        lineWidth: 2 * size,
        lineJoin: "round",
      });
      context.setLineDash(DASHES[dash]);
      context.beginPath();
      const first = this.#ready ? x.findLastIndex((epoch) => epoch <= until) : 0;
      for (let i = Math.max(0, first); i < x.length; i++) context.lineTo(across(x[i]), down(y[i]));
      context.stroke();
      const now = x.findLastIndex((epoch) => epoch <= this.session.epoch);
      context.beginPath();
      context.arc(across(x[now]), down(y[now]), 3.5 * size, 0, 2 * Math.PI);
      context.fill();
      if (best && !find("#stopping").hidden)
        this.#ring(curve, across(best), down(y[x.indexOf(best)]));
    }
  }
}
