/** The chart by epoch as an SVG file, with a title, a legend and the names of its axes. */

import { theme } from "../draw/theme.mjs";
import { say } from "../words.mjs";
import { drawn, figureOf, h, stroke } from "./figure.mjs";

const [WIDTH, HEIGHT, TITLE_LINE] = [720, 420, 17];

/**
 * @param {Run[]} runs
 * @param {string} metric
 * @param {string} measure its name
 * @param {string[]} titles one for each line
 */
export function printed(runs, metric, measure, titles) {
  const { size, font, muted, surface } = theme();
  const [width, height, top] = [WIDTH, HEIGHT, 30 + TITLE_LINE * titles.length].map(
    (n) => n * size,
  );
  const box = { left: 85 * size, right: width - 125 * size, top, bottom: height - 50 * size };
  const last = Math.max(1, ...runs.map(({ frames }) => frames.at(-1)?.epoch ?? 0));
  const figure = figureOf(runs, metric, box, { last, rings: true });

  const lines = titles.map((text, i) => {
    const fontSize = size * Math.min(13, (1.7 * WIDTH) / text.length); // a long one shrinks to fit
    return h("text", { x: width / 2, y: (25 + TITLE_LINE * i) * size, fontSize }, text);
  });
  const keys = figure.curves
    .filter(({ name }) => name)
    .map((curve, i) =>
      h(
        "g",
        { transform: `translate(${box.right + 14 * size} ${top + (8 + 19 * i) * size})` },
        h("path", { d: `M0 0H${26 * size}`, ...stroke(curve, size) }),
        h("text", { x: 32 * size, y: 4 * size }, curve.name),
      ),
    );
  const upright = `translate(${20 * size} ${(top + box.bottom) / 2}) rotate(-90)`;
  const svg = h(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, fontFamily: font, fill: muted },
    h("rect", { width, height, fill: surface }),
    drawn(figure),
    h(
      "g",
      { fontSize: 13 * size, textAnchor: "middle" },
      ...lines,
      h("text", { x: (box.left + box.right) / 2, y: height - 14 * size }, say("toolbar.epoch")),
      h("text", { transform: upright }, measure),
    ),
    h("g", { fontSize: 11 * size }, ...keys),
  );

  const { createRoot, flushSync } = /** @type {any} */ (window).ReactDOM;
  const holder = document.createElement("div");
  flushSync(() => createRoot(holder).render(svg));
  return new XMLSerializer().serializeToString(holder.children[0]);
}
