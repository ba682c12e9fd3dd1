/** Hands figures to Dash's Plotly charts, in the page's theme. */

import { theme } from "../draw/theme.mjs";
import { setProps } from "../shell/dash.mjs";

/**
 * Through Dash rather than `Plotly.react`, whose changes Dash would undo.
 * @param {string} id of a `dcc.Graph`
 * @param {object[]} data
 * @param {object} layout
 */
export function plot(id, data, layout) {
  setProps(id, { figure: { data, layout: themed(layout) } });
}

/**
 * @param {object[]} data
 * @param {{width: number, height: number}} layout
 */
export async function toSvg(data, layout) {
  const page = /** @type {any} */ (window);
  await page.Plotly; // a promise, until the library takes its place
  const { width, height } = layout;
  const figure = { data, layout: themed({ paper_bgcolor: theme().surface, ...layout }) };
  const options = { format: "svg", width, height, imageDataOnly: true };
  return new Blob([await page.Plotly.toImage(figure, options)], { type: "image/svg+xml" });
}

/** @param {object} layout */
function themed(layout) {
  const { font, muted, size, surface, ink, line } = theme();
  const clear = "rgba(0,0,0,0)";
  return {
    font: { family: font, color: muted, size: 11 * size },
    hoverlabel: { bgcolor: surface, bordercolor: line, font: { color: ink } },
    paper_bgcolor: clear,
    plot_bgcolor: clear,
    showlegend: false,
    ...layout,
  };
}

/** @param {object} options */
export function axis(options) {
  return { gridcolor: theme().line, zeroline: false, fixedrange: true, ...options };
}

const listening = new WeakSet();

/**
 * Calls `handler` with the index of a point that is clicked. Plotly loads late, so call this until
 * it has; the handler is added only once.
 * @param {string} id of a `dcc.Graph`
 * @param {(index: number) => void} handler
 */
export function onPointClick(id, handler) {
  const graph = /** @type {any} */ (document.querySelector(`#${id} .js-plotly-plot`));
  if (!graph?.on || listening.has(graph)) return;
  listening.add(graph);
  graph.on("plotly_click", (/** @type {any} */ { points }) => handler(points[0].pointIndex));
}
