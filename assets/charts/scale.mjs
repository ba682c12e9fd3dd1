/** The vertical axis of the chart by epoch. */

import { percent, plain } from "../shell/format.mjs";
import { LOWEST_LOSS } from "./curves.mjs";

/** @import { Curve } from "./curves.mjs" */

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} share how far up the axis a value is, from 0 to 1
 * @property {{value: number, text: string}[]} ticks
 */

/** A decade that is this many lines high has ticks at 2 and 5 too. */
const ROOMY_LINES = 9;
/** Larger powers of ten do not fit in the margin when they are written out. */
const HIGHEST_PLAIN_POWER = 5;

/** @param {(number | null)[][]} lists */
function extent(lists) {
  let [lowest, highest] = [Infinity, 0];
  for (const list of lists)
    for (const value of list)
      if (value !== null) [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
  return { lowest, highest };
}

/**
 * The range moves in coarse steps, so that the chart stands still while a run plays.
 * @param {Curve[]} curves
 * @param {string} metric or "floored", for a loss that is to be seen to stay above 0
 * @param {number} lines how many labels fit beside the axis
 * @returns {Scale}
 */
export function scaleOf(curves, metric, lines) {
  const { lowest, highest } = extent(curves.map(({ y }) => y));
  if (metric === "accuracy") return shares(lowest >= 0.4 ? 0.4 : 0, 1);
  if (metric === "vote") return shares(0.5, 1);
  if (metric === "floored") return fromZero(Math.ceil(2 * Math.max(highest, 0.5)) / 2);
  if (metric === "gradients" && highest) {
    const low = Math.floor(Math.log10(lowest));
    return decades(low, Math.max(low + 1, Math.ceil(Math.log10(highest))), lines);
  }
  if (metric === "folded" || metric === "copies")
    return shares(0, Math.max(0.2, Math.ceil(5 * highest) / 5));
  // The penalty starts from nothing, so only its latest value is kept in view.
  const kept = extent(curves.map(({ dash, y }) => (dash === "dotted" ? y.slice(-1) : y)));
  // An error is in the target's unit, which can be of any size.
  const [most, least] = metric === "loss" || !highest ? [0.05, 0.3] : [Infinity, -Infinity];
  const low = Math.floor(Math.log10(Math.max(LOWEST_LOSS, Math.min(most, kept.lowest))));
  return decades(low, Math.max(least, low + 1, Math.ceil(3 * Math.log10(highest)) / 3), lines);
}

/**
 * @param {number} low
 * @param {number} high
 * @returns {Scale}
 */
function shares(low, high) {
  return {
    share: (value) => (0.05 + (value - low) / (high - low)) / 1.1,
    ticks: [low, (low + high) / 2, high].map((value) => ({ value, text: percent(value) })),
  };
}

/**
 * @param {number} high
 * @returns {Scale}
 */
function fromZero(high) {
  return {
    ...shares(0, high),
    ticks: [0, high / 2, high].map((value) => ({ value, text: plain(value) })),
  };
}

/**
 * A logarithmic axis between two powers of ten.
 * @param {number} low
 * @param {number} high
 * @param {number} lines
 * @returns {Scale}
 */
function decades(low, high, lines) {
  const share = (/** @type {number} */ value) => (Math.log10(value) - low) / (high - low);
  const every = Math.ceil((high - low) / Math.max(1, lines));
  const factors =
    lines / (high - low) > ROOMY_LINES && high <= HIGHEST_PLAIN_POWER ? [1, 2, 5] : [1];
  const powers = Array.from({ length: Math.floor(high) - low + 1 }, (_, i) => low + i).filter(
    (power) => power % every === 0,
  );
  const written = Math.max(...powers) <= HIGHEST_PLAIN_POWER && low >= Math.log10(LOWEST_LOSS);
  const ticks = powers.flatMap((power) =>
    factors.map((factor) => {
      const value = Number(`${factor}e${power}`);
      return { value, text: written || !power ? plain(value) : `10${superscript(power)}` };
    }),
  );
  return { share, ticks: ticks.filter(({ value }) => share(value) <= 1) };
}

/** @param {number} integer */
function superscript(integer) {
  return `${integer}`.replace("-", "⁻").replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
}
