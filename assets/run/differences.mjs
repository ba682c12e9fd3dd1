/** How the two runs of a comparison differ, up to the epoch on screen. */

import { config, liveChanges, matters } from "../config.mjs";

/**
 * The names of the settings in which they differ at an epoch.
 * @param {Run[]} runs
 * @param {number} epoch
 */
export function differences(runs, epoch) {
  const [a, b = a] = runs.map((run) => run.settingsAt(epoch));
  return Object.keys(config.settings).filter(
    (name) => a[name] !== b[name] && matters(name, a) && matters(name, b),
  );
}

/**
 * For each live setting that has differed, the last epoch at which it was changed while it did.
 * @param {Run[]} runs
 * @param {number} epoch
 */
export function earlierDifferences(runs, epoch) {
  const starts = runs.flatMap(({ segments }) => segments.map(({ start }) => start));
  /** @type {Map<string, number>} */
  const until = new Map();
  for (const start of starts.filter((each) => each > 0 && each <= epoch).sort((a, b) => a - b)) {
    const changed = runs.flatMap((run) =>
      liveChanges(run.segmentAt(start - 1), run.segmentAt(start)),
    );
    for (const name of changed) until.set(name, start);
  }
  const differed = (/** @type {string} */ name, /** @type {number} */ end) =>
    starts.some((start) => start < end && differences(runs, start).includes(name));
  const now = differences(runs, epoch);
  return [...until].filter(([name, end]) => now.includes(name) || differed(name, end));
}

/**
 * For each run, the epochs of the edits that the other does not share.
 * @param {Run[]} runs
 * @param {number} epoch
 */
export function lonelyEdits(runs, epoch) {
  return runs.map(({ edits }, index) => {
    const others = runs[1 - index]?.edits ?? [];
    const shared = (/** @type {Run["edits"][0]} */ { start, state }) =>
      others.some((other) => other.start === start && `${other.state}` === `${state}`);
    return edits.filter((edit) => edit.start <= epoch && !shared(edit)).map(({ start }) => start);
  });
}
