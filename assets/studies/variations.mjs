/** Which runs a sweep trains, and what it makes of their results. */

import { changesFor, config, highest } from "../config.mjs";
import { page } from "../run/page.mjs";
import { Run } from "../run/run.mjs";

const COUNT = 9;
/** A range of so few whole numbers leaves none out. */
const MOST = 15;
/** A range that spans this factor is divided by ratios, not by differences. */
const WIDE = 20;

/**
 * The swept setting's own values, or as many within the user's range.
 * @param {Settings} settings
 */
export function valuesOf(settings) {
  const { setting: name, range } = page.sweep;
  const { sweep, whole, low, choices } = config.settings[name];
  if (choices.length) return sweep;
  const high = highest(name, settings);
  if (!range) return sweep.filter((value) => value <= high);
  const [from, to] = range;
  if (whole && to - from < MOST)
    return Array.from({ length: Math.min(to, high) - from + 1 }, (_, k) => from + k);
  const byRatio = to >= WIDE * (from || low) && (from || low) > 0;
  const values = Array.from({ length: COUNT }, (_, k) => {
    const share = k / (COUNT - 1);
    const value = byRatio
      ? (from || low) * (to / (from || low)) ** share
      : from + share * (to - from);
    return k === 0
      ? from
      : k === COUNT - 1
        ? to
        : whole
          ? Math.round(value)
          : Math.max(low, Number(value.toPrecision(3)));
  });
  return [...new Set(values)].filter((value) => value <= high);
}

/**
 * Own data has few held-out points, so it is cross-validated unless the user chooses otherwise.
 * @param {Settings} settings
 */
export const judgeOf = ({ own }) => page.sweep.judge ?? (own ? "folds" : "once");

/**
 * Every value's first run, then every value's second, and so on.
 * @param {Session} session
 */
export function variations({ settings }) {
  const judge = judgeOf(settings);
  const { name, curves, sweep_epochs } = config.settings[page.sweep.setting];
  const stop = Math.min(settings.stop, sweep_epochs ?? Infinity);
  const repeats = { seeds: config.sweepSeeds, folds: config.folds }[judge] ?? 1;
  return Array.from({ length: repeats }, (_, n) =>
    valuesOf(settings).map((value) => {
      const seed = judge === "seeds" ? (settings.seed + n) % 2 ** 32 : settings.seed;
      const run = new Run({ ...settings, seed, stop, ...changesFor(settings, name, value) });
      return Object.assign(run, { fold: judge === "folds" ? n + 1 : 0, detailed: curves && !n });
    }),
  ).flat();
}

/**
 * One value's figures from its runs: the mean over folds, or the median over seeds.
 * @param {Frame[]} frames
 * @param {string} judge
 * @returns {Frame | null}
 */
export function summary(frames, judge) {
  if (frames.length < 2) return frames[0] ?? null;
  const middle = (/** @type {number[]} */ values) => {
    const sorted = values.toSorted((a, b) => a - b);
    const kept =
      judge === "folds" ? sorted : sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
    return kept.reduce((sum, value) => sum + value) / kept.length;
  };
  const figures = Object.entries(frames[0]).map(([name, value]) => [
    name,
    typeof value === "number"
      ? middle(frames.map((frame) => /** @type {any} */ (frame)[name]))
      : value,
  ]);
  return Object.fromEntries(figures);
}
