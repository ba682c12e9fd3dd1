/** What the chart by epoch shows: its curves, its scale, and the marks where a run was changed. */

import { config, liveChanges, matters } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { equation, percent, plain } from "../shell/format.mjs";

/** @typedef {"solid" | "dashed" | "dotted"} Dash */
/** @typedef {{name: string, color: string, dash: Dash, x: number[], y: (number | null)[], best: number | null}} Curve */
/** @typedef {{log: boolean, range: number[], ticks: number[], labels: string[]}} Scale */

const LOWEST_LOSS = 1e-6;

/** @type {Record<string, [string, Dash, (frame: Frame, run: Run) => number | null][]>} */
const METRICS = {
  loss: [
    ["training", "solid", (frame) => Math.max(frame.train_loss, LOWEST_LOSS)],
    ["held out", "dashed", (frame) => Math.max(frame.test_loss, LOWEST_LOSS)],
    ["penalty", "dotted", (frame, run) => run.penaltyAt(frame) || null],
  ],
  accuracy: [
    ["training", "solid", (frame) => frame.train_accuracy],
    ["held out", "dashed", (frame) => frame.test_accuracy],
  ],
  folded: [["folded", "solid", (frame) => frame.folded]],
};

/**
 * A lone run's curves differ in colour and dash; in Compare the colour says which run.
 * @param {Run[]} runs
 * @param {string} metric
 * @returns {Curve[]}
 */
export function curvesOf(runs, metric) {
  const { ink, accent, stream } = theme();
  return runs.flatMap((run, index) => {
    const { frames } = run;
    const x = frames.map(({ epoch }) => epoch);
    const penalised = matters("l2", run.settings) && run.segments.some(({ l2, l1 }) => l2 || l1);
    const shown = METRICS[metric].filter(([, dash]) => penalised || dash !== "dotted");
    return shown.map(([name, dash, value], kind) => ({
      name: runs.length > 1 ? `${"AB"[index]} ${name}` : name,
      color: [ink, accent, stream][runs.length > 1 ? index : kind],
      dash,
      x,
      y: frames.map((frame) => value(frame, run)),
      best: dash === "dashed" ? run.bestEpoch : null,
    }));
  });
}

/**
 * The range moves in coarse steps, since each change means a replot.
 * @param {Curve[]} curves
 * @param {string} metric
 * @param {number} height of the chart, which limits the ticks
 * @returns {Scale}
 */
export function scaleOf(curves, metric, height = Infinity) {
  const values = (/** @type {Curve[]} */ some) =>
    some.flatMap(({ y }) => y.filter((value) => value !== null));
  const highest = Math.max(0, ...values(curves));
  if (metric !== "loss") {
    const low = metric === "accuracy" && Math.min(...values(curves)) >= 0.4 ? 0.4 : 0;
    const high = metric === "accuracy" ? 1 : Math.max(0.2, Math.ceil(5 * highest) / 5);
    const ticks = [low, (low + high) / 2, high];
    const margin = 0.05 * (high - low);
    return { log: false, range: [low - margin, high + margin], ticks, labels: ticks.map(percent) };
  }
  // The penalty starts from nothing, so only its latest value is kept in view.
  const kept = curves.map((curve) =>
    curve.dash === "dotted" ? { ...curve, y: curve.y.slice(-1) } : curve,
  );
  const low = Math.floor(Math.log10(Math.max(LOWEST_LOSS, Math.min(0.05, ...values(kept)))));
  const high = Math.max(0.3, Math.ceil(3 * Math.log10(highest)) / 3);
  const decades = Array.from({ length: Math.floor(high) - low + 1 }, (_, i) =>
    Number(`1e${low + i}`),
  );
  const every = Math.max(1, Math.ceil((12 * (high - low)) / Math.max(12, height - 28)));
  const ticks = decades.filter((_, i) => (decades.length - 1 - i) % every === 0);
  return { log: true, range: [low, high], ticks, labels: ticks.map(plain) };
}

/**
 * Where a run was changed or edited. Of marks close together, only the last is labelled.
 * @param {Run[]} runs
 * @param {number} last the chart's last epoch
 */
export function marksOf(runs, last) {
  return runs.flatMap(({ segments }, row) => {
    let [labelled] = segments;
    return segments.flatMap((segment, i) => {
      if (i === 0 && !segment.state) return [];
      if (segments[i + 1]?.start - segment.start < 0.08 * last)
        return { x: segment.start, text: "", row };
      const names = liveChanges(segment, labelled);
      labelled = segment;
      const parts = names.map((name) => equation(config.settings[name], segment[name]));
      if (segment.state) parts.push("edited");
      const which = runs.length > 1 ? `${"AB"[row]}: ` : "";
      return { x: segment.start, text: which + parts.join(", "), row };
    });
  });
}
