/** Writes the session as a query string. `components/links.py` reads it back. */

/** @import { Session } from "./session.mjs" */
/** @import { Run } from "./run.mjs" */

/**
 * Every setting is written, so that a link keeps its meaning even if a default changes.
 * @param {Session} session
 * @param {number | null} epoch to open paused at
 */
export function writeQuery(session, epoch) {
  const entries = describe(session.runs[0]).filter(([, value]) => value !== null);
  if (epoch !== null) entries.push(["epoch", epoch]);
  return `?${entries.map(([key, value]) => `${key}=${value}`).join("&")}`;
}

/**
 * @param {Run} run
 * @returns {[string, unknown][]}
 */
function describe(run) {
  const { segments } = run;
  const before = segments
    .slice(0, -1)
    .map(({ l2, lr }, i) => `${segments[i + 1].start}:${l2}:${lr}`);
  return [...Object.entries(run.settingsAt(Infinity)), ["before", before.join(",") || null]];
}
