/** Hands figures to Dash's Plotly charts, in the page's theme. */

import { theme } from "../draw/theme.mjs";

/**
 * Through Dash rather than `Plotly.react`, whose changes Dash would undo.
 * @param {string} id of a `dcc.Graph`
 * @param {object[]} data
 * @param {object} layout
 */
export function plot(id, data, layout) {
  const { font, muted, size, surface, ink, line } = theme();
  const clear = "rgba(0,0,0,0)";
  const themed = {
    font: { family: font, color: muted, size: 11 * size },
    hoverlabel: { bgcolor: surface, bordercolor: line, font: { color: ink } },
    paper_bgcolor: clear,
    plot_bgcolor: clear,
    showlegend: false,
    ...layout,
  };
  /** @type {any} */ (window).dash_clientside.set_props(id, { figure: { data, layout: themed } });
}

/** @param {object} options */
export function axis(options) {
  return { gridcolor: theme().line, zeroline: false, fixedrange: true, ...options };
}
