/** A sweep's whole training curves, one over the other. */

import { theme } from "../draw/theme.mjs";
import { find } from "../shell/dom.mjs";
import { say } from "../words.mjs";
import { LOWEST_LOSS } from "./curves.mjs";
import { plot } from "./plotly.mjs";

const DASHES = ["solid", "6px,3px", "solid", "2px,4px"]; // AdamW without λ lies on Adam

/** Each run's picture is underlined in its colour. */
export const curveColors = () => theme().classes;

/**
 * @param {string[]} titles
 * @param {(Frame | null)[]} results
 */
export function plotCurves(titles, results) {
  const { ink, size, font, muted, surface, line } = theme();
  const data = results.map((result, index) => ({
    x: result?.curve?.map(([epoch]) => epoch),
    y: result?.curve?.map(([, loss]) => Math.max(loss, LOWEST_LOSS)),
    name: titles[index],
    mode: "lines",
    line: {
      color: curveColors()[index % 10],
      width: 2 * size,
      dash: DASHES[index % DASHES.length],
    },
    hovertemplate: `${titles[index]}: %{y:.4g}<extra></extra>`,
  }));
  const axis = { gridcolor: line, zeroline: false, fixedrange: true, automargin: true };
  const title = { text: `<b>${say("sweep.curves")}</b>`, font: { color: ink, size: 13 * size } };
  const layout = {
    font: { family: font, color: muted, size: 11 * size },
    hoverlabel: { bgcolor: surface, bordercolor: line, font: { color: ink } },
    ...{ paper_bgcolor: "transparent", plot_bgcolor: "transparent" },
    title: { ...title, x: 0, xref: "paper" },
    margin: { l: 50 * size, r: 0, t: 34 * size, b: 40 * size },
    xaxis: { ...axis, title: { text: say("toolbar.epoch"), standoff: 4 } },
    yaxis: { ...axis, type: "log", tickformat: "~g" },
    legend: { font: { size: 10 * size }, tracegroupgap: 0 },
  };
  plot(find("#sweep-curves > .graph"), { data, layout });
}
