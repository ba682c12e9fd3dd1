/** The chart by epoch as SVG, for the page and for its file. `figureOf` places what `drawn` draws. */

import { ticks } from "../draw/pen.mjs";
import { theme } from "../draw/theme.mjs";
import { say } from "../words.mjs";
import { curvesOf, marksOf } from "./curves.mjs";
import { scaleOf } from "./scale.mjs";

/** @import { Curve, Key } from "./curves.mjs" */
/** @typedef {ReturnType<typeof figureOf>} Figure */

/** @type {typeof import("react")} */
export const { createElement: h } = /** @type {any} */ (window).React;

const DASHES = { solid: undefined, dashed: "5 3", dotted: "2 3" };
/** In CSS pixels at the usual size of text. */
const [FONT, LINE, TICK_GAP, TALL] = [11, 12, 60, 170];

const round = (/** @type {number} */ pixels) => Math.round(100 * pixels) / 100;

/**
 * Where everything goes, in pixels.
 * @param {Run[]} runs
 * @param {string} metric
 * @param {Box} box of the plot, without its labels
 * @param {{last: number, epoch?: number, rings: boolean}} view the last epoch, the one on screen,
 *   and whether the lowest held-out loss is ringed
 */
export function figureOf(runs, metric, box, { last, epoch, rings }) {
  const { size, font, muted, line, mesh, surface } = theme();
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const curves = curvesOf(runs, metric);
  const scale = scaleOf(
    curves,
    runs[0].samples && metric === "loss" ? "floored" : metric,
    height / (LINE * size),
  );
  const across = (/** @type {number} */ at) => round(box.left + (width * at) / last);
  const down = (/** @type {number} */ value) => round(box.bottom - height * scale.share(value));
  const gap = Math.max(1, (last * Math.max(TICK_GAP * size, width / 10)) / width);

  const place = (/** @type {Curve} */ { x, y, best, ...key }) => {
    const points = y.map((value, i) => (value === null ? null : [across(x[i]), down(value)]));
    const path = points.map((at, i) => (at ? `${points[i - 1] ? "L" : "M"}${at[0]} ${at[1]}` : ""));
    return {
      ...key,
      path: path.join(""),
      dot: points[x.findLastIndex((at) => at <= (epoch ?? -1))],
      ring: rings && best ? points[x.indexOf(best)] : null,
    };
  };
  return {
    box,
    look: { size, font, muted, line, mesh, surface },
    xTicks: ticks(0, last + 0.5, gap).map(({ at, text }) => ({ x: across(at), text })),
    yTicks: scale.ticks.map(({ value, text }) => ({ y: down(value), text })),
    marks: marksOf(runs, last).map((mark) => ({ ...mark, x: across(mark.x) })),
    curves: curves.map(place),
    cursor: epoch === undefined ? null : across(epoch),
    rewound: curves.some(({ x }) => (x.at(-1) ?? 0) > (epoch ?? Infinity)),
  };
}

/**
 * The attributes of a curve's line.
 * @param {Omit<Key, "name">} key
 * @param {number} size
 */
export function stroke({ color, dash }, size) {
  return { stroke: color, strokeWidth: 2 * size, strokeDasharray: DASHES[dash], fill: "none" };
}

/** @param {Figure} figure */
export function drawn(figure) {
  const { box, look, cursor, rewound } = figure;
  const { size, font, muted, mesh, surface } = look;
  const [top, edge] = [box.top - 8 * size, box.bottom + 2 * size];
  const area = { y: top, width: "100%", height: edge - top };
  const traces = figure.curves.map((curve) =>
    h("path", {
      className: "trace",
      "data-name": curve.name,
      d: curve.path,
      ...stroke(curve, size),
    }),
  );
  return h(
    "g",
    { fontFamily: font, fontSize: FONT * size, fill: muted, strokeLinejoin: "round" },
    h("clipPath", { id: "plot-area" }, h("rect", area)),
    axes(figure),
    h("g", { clipPath: "url(#plot-area)" }, ...traces),
    // What lies ahead of a rewound run is dimmed.
    rewound && h("rect", { ...area, x: cursor, fill: surface, opacity: 0.6 }),
    cursor !== null && h("path", { d: `M${cursor} ${box.top}V${box.bottom}`, stroke: mesh }),
    h("g", {}, ...figure.marks.map((each) => mark(figure, each))),
    h("g", {}, ...figure.curves.map((curve) => dotAndRing(figure, curve))),
  );
}

/** @param {Figure} figure */
function axes({ box, look: { size, line }, xTicks, yTicks }) {
  const grid = yTicks.map(({ y }) => `M${box.left} ${y}H${box.right}`).join("");
  const below = { className: "xtick", y: box.bottom + 14 * size, textAnchor: "middle" };
  const beside = { className: "ytick", x: box.left - 5 * size, dy: 4 * size, textAnchor: "end" };
  return h(
    "g",
    {},
    h("path", { d: grid, stroke: line, shapeRendering: "crispEdges" }),
    h("g", {}, ...xTicks.map(({ x, text }) => h("text", { ...below, x }, text))),
    h("g", {}, ...yTicks.map(({ y, text }) => h("text", { ...beside, y }, text))),
  );
}

/**
 * A line where a run was changed. Its words go on whichever side has room for them.
 * @param {Figure} figure
 * @param {Figure["marks"][number]} mark
 */
function mark({ box, look: { size, muted, surface } }, { x, text, row }) {
  const length = 0.6 * FONT * size * text.length;
  const left = x + length > box.right && x - box.left > box.right - x;
  const words = {
    x: x + (left ? -4 : 4) * size,
    y: box.top + (10 + 14 * row) * size,
    textAnchor: left ? "end" : "start",
    // An outline keeps them legible over a curve.
    style: { stroke: surface, strokeWidth: 3 * size, paintOrder: "stroke" },
  };
  const dotted = { x1: x, x2: x, y1: box.top, y2: box.bottom, strokeDasharray: "3 3" };
  return h(
    "g",
    { className: "mark" },
    h("line", { ...dotted, stroke: muted }),
    h("text", words, text),
  );
}

/**
 * A dot at the epoch on screen, and a ring where the held-out loss was lowest.
 * @param {Figure} figure
 * @param {Figure["curves"][number]} curve
 */
function dotAndRing({ box, look: { size } }, { color, dot, ring }) {
  const outline = { className: "ring", r: 6 * size, ...stroke({ color, dash: "solid" }, size) };
  const bold = { fontSize: 13 * size, fontWeight: 600, textAnchor: "middle" };
  const tall = box.bottom - box.top > TALL;
  return h(
    "g",
    { fill: color },
    dot && dot[1] <= box.bottom && h("circle", { cx: dot[0], cy: dot[1], r: 3.5 * size }),
    ring && h("circle", { cx: ring[0], cy: ring[1], ...outline }),
    ring && tall && h("text", { x: ring[0], y: ring[1] + 22 * size, ...bold }, say("chart.lowest")),
  );
}
