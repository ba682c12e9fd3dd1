/** What the chart by epoch shows: its curves, and the marks where a run was changed. */

import { config, liveChanges, matters } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { equation } from "../shell/format.mjs";
import { letter, say } from "../words.mjs";

/** @typedef {"solid" | "dashed" | "dotted"} Dash */
/** @typedef {{name: string, color: string, dash: Dash}} Key */
/** @typedef {Key & {x: number[], y: (number | null)[], best: number | null}} Curve */

export const LOWEST_LOSS = 1e-6;

/** @type {Record<string, [string, Dash, (frame: Frame, run: Run) => number | null][]>} */
const METRICS = {
  loss: [
    ["chart.curves.training", "solid", (frame) => Math.max(frame.train_loss, LOWEST_LOSS)],
    ["chart.curves.held_out", "dashed", (frame) => Math.max(frame.test_loss, LOWEST_LOSS)],
    ["chart.curves.penalty", "dotted", (frame, run) => run.penaltyAt(frame) || null],
  ],
  accuracy: [
    ["chart.curves.training", "solid", (frame) => frame.train_accuracy],
    ["chart.curves.held_out", "dashed", (frame) => frame.test_accuracy],
  ],
  error: [
    ["chart.curves.training", "solid", (frame) => Math.max(frame.train_error, LOWEST_LOSS)],
    ["chart.curves.held_out", "dashed", (frame) => Math.max(frame.test_error, LOWEST_LOSS)],
    ["readouts.noise", "dotted", (_, run) => run.data?.numeric?.noise || null],
  ],
  folded: [["chart.curves.folded", "solid", (frame) => frame.folded]],
};

/**
 * A lone run's curves differ in colour and dash; in Compare the colour says which run.
 * @param {Run[]} runs
 * @param {string} metric
 */
export function keysOf(runs, metric) {
  const { ink, accent, stream } = theme();
  return runs.flatMap((run, index) => {
    const penalised = Object.keys(run.history.frames.at(-1)?.penalties ?? {}).some(
      (name) => matters(name, run.settings) && run.segments.some((live) => live[name]),
    );
    const shown = METRICS[metric].filter(
      ([, dash]) => dash !== "dotted" || (metric === "loss" ? penalised : run.data?.numeric?.noise),
    );
    return shown.map(([name, dash, value], kind) => ({
      name: runs.length > 1 ? `${letter(index)} ${say(name)}` : say(name),
      color: [ink, accent, stream][runs.length > 1 ? index : kind],
      dash,
      index,
      value,
    }));
  });
}

/**
 * @param {Run[]} runs
 * @param {string} metric
 * @returns {Curve[]}
 */
export function curvesOf(runs, metric) {
  const frames = runs.map((run) => run.frames);
  return keysOf(runs, metric).map(({ index, value, ...key }) => ({
    ...key,
    x: frames[index].map(({ epoch }) => epoch),
    y: frames[index].map((frame) => value(frame, runs[index])),
    best: key.dash === "dashed" ? runs[index].bestEpoch : null,
  }));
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
      if (segment.state) parts.push(say("chart.edited"));
      const which = runs.length > 1 ? `${letter(row)}: ` : "";
      return { x: segment.start, text: which + parts.join(", "), row };
    });
  });
}
