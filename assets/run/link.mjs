/** Writes the session as a query string. `components/api/links.py` reads it back. */

import { config, liveChanges, liveOf, matters } from "../config.mjs";
import { pack } from "./api.mjs";
import { linked } from "./language.mjs";

/** Mail, chat and course software start to cut links that are much longer. */
const LONGEST_QUERY = 1900;

/** @param {string} query */
export function fits(query) {
  return query.length <= LONGEST_QUERY;
}

/**
 * Every setting that matters is written, so that a link keeps its meaning even if a default changes.
 * @param {Pick<Session, "runs">} session
 * @param {number | null} epoch to open paused at
 * @param {Partial<Display>} display
 * @param {boolean} withPast whether to write mid-run changes and edits
 */
export function writeQuery({ runs }, epoch, display, withPast = true) {
  const [a, b] = runs.map((run) => run.settingsAt(Infinity));
  const entries = Object.entries(a).filter(
    ([name, value]) =>
      name !== "own" && value !== null && (matters(name, a) || (b && matters(name, b))),
  );
  if (b) entries.push(["compare", 1]);
  for (const [name, value] of Object.entries(b ?? {})) {
    if (name !== "own" && value !== a[name] && matters(name, b))
      entries.push([`b.${name}`, value ?? config.settings[name].blank]);
  }
  if (withPast) entries.push(...runs.flatMap((run, index) => past(run, index ? "b." : "")));
  if (epoch !== null) entries.push(["epoch", epoch]);
  for (const [name, value] of Object.entries(display)) {
    const usual = config.display[/** @type {keyof Display} */ (name)];
    if (`${value}` !== `${usual}`)
      entries.push([name, typeof value === "boolean" ? Number(value) : value]);
  }
  if (linked.language) entries.push(["lang", linked.language]);
  return `?${entries.map(([key, value]) => `${key}=${value}`).join("&")}`;
}

/**
 * @param {Run} run
 * @param {string} prefix
 * @returns {[string, string][]}
 */
function past({ segments }, prefix) {
  const before = segments.slice(1).flatMap((next, i) => {
    const values = Object.values(liveOf(segments[i]));
    while (values.length > 2 && !values.at(-1)) values.pop();
    return liveChanges(segments[i], next).length ? [next.start, ...values].join(":") : [];
  });
  const urlSafe = (/** @type {string} */ text) =>
    text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const edit = segments.flatMap(({ start, state }) =>
    state ? `${start}:${urlSafe(pack(state))}` : [],
  );
  const lists = Object.entries({ before, edit }).filter(([, list]) => list.length);
  return lists.map(([key, list]) => [prefix + key, list.join(",")]);
}
