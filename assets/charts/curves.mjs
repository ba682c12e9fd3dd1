/** What the chart by epoch shows: its curves, and the marks where a run was changed. */

import { config, liveChanges } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { equation } from "../shell/format.mjs";
import { letter, say } from "../words.mjs";

/** @typedef {"solid" | "dashed" | "dotted"} Dash */
/** @typedef {{name: string, color: string, dash: Dash}} Key */
/** @typedef {Key & {x: number[], y: (number | null)[], best: number | null}} Curve */

export const LOWEST_LOSS = 1e-6;

export const LOWEST_GRADIENT = 1e-10;

/** @typedef {[string, Dash, (frame: Frame, run: Run) => number | null | undefined]} Measure null breaks its line, and undefined is passed over */

/** @type {Record<string, Measure[]>} */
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
  vote: [["chart.curves.samples", "solid", (frame) => frame.vote ?? undefined]],
  copies: [
    ["chart.curves.samples", "solid", (frame) => frame.copies ?? undefined],
    ["chart.curves.by_chance", "dotted", (frame) => frame.chance_copies],
  ],
};

/**
 * A dotted curve is left out where it would have nothing to show.
 * @param {Run} run
 * @param {string} metric
 * @returns {Measure[]}
 */
function measuresOf(run, metric) {
  const names = Object.keys(run.history.frames.at(-1)?.penalties ?? {});
  const penalised = run.segments.some(({ start }) =>
    Object.values(run.strengthsAt(start, names)).some(Boolean),
  );
  const dotted =
    { loss: penalised, error: run.data?.numeric?.noise }[metric] ?? metric === "copies";
  return METRICS[metric]
    .filter(([, dash]) => dash !== "dotted" || dotted)
    .map(([key, dash, value]) => [say(key), dash, value]);
}

/**
 * The first layer or step, the last, and then those between them, which have no names.
 * @param {Run} run
 * @returns {Measure[]}
 */
function gradientsOf({ history, settings }) {
  const count = history.frames.find(({ gradients }) => gradients)?.gradients?.length ?? 0;
  const all = Array.from({ length: count }, (_, k) => k);
  return [...new Set([0, count - 1, ...all])].slice(0, count).map((k, place) => {
    const layer = k < count - 1 ? "chart.curves.layer" : "chart.curves.output";
    const name = say(settings.model === "vfnn" ? "chart.curves.step" : layer, { number: k + 1 });
    return [
      place < 2 ? name : "",
      place === 1 ? "dashed" : "solid",
      ({ gradients }) => (gradients ? Math.max(gradients[k], LOWEST_GRADIENT) : undefined),
    ];
  });
}

/**
 * A lone run's curves differ in colour and dash; in Compare the colour says which run.
 * @param {Run[]} runs
 * @param {string} metric
 */
export function keysOf(runs, metric) {
  const { ink, accent, stream, mesh } = theme();
  return runs.flatMap((run, index) => {
    const measures = metric === "gradients" ? gradientsOf(run) : measuresOf(run, metric);
    const shown = measures.filter(([name]) => name || runs.length === 1);
    return shown.map(([name, dash, value], kind) => ({
      name: runs.length > 1 ? `${letter(index)} ${name}` : name,
      color: name ? [ink, accent, stream][runs.length > 1 ? index : kind] : mesh,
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
  return keysOf(runs, metric).map(({ index, value, ...key }) => {
    const values = frames[index].map((frame) => value(frame, runs[index]));
    return {
      ...key,
      x: frames[index].filter((_, i) => values[i] !== undefined).map(({ epoch }) => epoch),
      y: values.filter((each) => each !== undefined),
      best: key.dash === "dashed" && metric !== "gradients" ? runs[index].bestEpoch : null,
    };
  });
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
