/** The chart by epoch on the page, and its legend. */

import { keysOf } from "../charts/curves.mjs";
import { drawn, figureOf } from "../charts/figure.mjs";
import { theme } from "../draw/theme.mjs";
import { offered } from "../run/page.mjs";
import { say } from "../words.mjs";
import { act, html, useRoom, useSession } from "./react.mjs";

/** The stylesheet gives the scrubber the same margins. The left one fits “0.000001”. */
const MARGIN = { left: 60, right: 20, top: 8, bottom: 20 };

const seenBy = (/** @type {Session} */ { runs }) => Math.max(...runs.map((run) => run.seen));

export function Chart() {
  const [element, { width, height }] = useRoom();
  const shown = useSession((session) => {
    const { runs, run, display, settings, epoch, target } = session;
    const { size } = theme();
    const box = {
      left: MARGIN.left * size,
      right: width - MARGIN.right * size,
      top: MARGIN.top * size,
      bottom: height - MARGIN.bottom * size,
    };
    const last = Math.max(settings.stop, seenBy(session));
    const view = { last, epoch, rings: offered("tools", "early-stopping") };
    const possible = run.hasPoints && box.left < box.right && box.top < box.bottom;
    return { last, target, figure: possible && figureOf(runs, display.chart, box, view) };
  });

  const rewind = act((session, { valueAsNumber }) =>
    session.goTo(Math.min(valueAsNumber, seenBy(session))),
  );
  return html.div(
    { id: "chart", className: "chart", ref: element },
    html.svg({}, shown?.figure && drawn(shown.figure)),
    // An unseen slider lies over the chart, which gives rewinding to mouse, touch and keyboard.
    html.input({
      type: "range",
      className: "scrubber",
      "aria-label": say("chart.rewind"),
      max: shown?.last,
      value: shown?.target ?? 0,
      onInput: rewind,
    }),
  );
}

export function ChartLegend() {
  const keys = useSession(({ runs, run, display }) =>
    run.hasPoints ? keysOf(runs, display.chart).filter(({ name }) => name) : [],
  );
  const items = (keys ?? []).map(({ name, color, dash }) => {
    const swatch = html.span({ className: "swatch", style: { borderTop: `2px ${dash} ${color}` } });
    return html.span({ className: "key" }, swatch, name);
  });
  return html.div({ id: "chart-legend", className: "legend" }, ...items);
}
