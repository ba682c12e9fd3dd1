/**
 * Reads the link of a stored run, so that it opens without the engine. Any other link, and any value that is
 * not plainly valid, is left to `components/api/links.py`. A test holds the two equal.
 */

import { config, liveOf } from "../config.mjs";
import { say } from "../words.mjs";

/** @typedef {{plain: any, display: Record<string, any>, trackers: string[]}} LinkFormat See `components/export/site.py`. */

const NUMBER = /^-?\d+(\.\d+)?(e-?\d+)?$/;
const [TRUE, FALSE] = [/^(1|true|yes|on)$/, /^(0|false|no|off)$/];
const TOO_LONG = /^(.{39}).{2,}$/su;

class Unsure extends Error {}

/** @type {(condition: unknown) => asserts condition} */
const need = (condition) => {
  if (!condition) throw new Unsure();
};

/**
 * What the request `link` answers, or undefined.
 * @param {string} search
 * @param {LinkFormat} format
 * @param {(settings: Settings) => boolean} isStored which also shows that the settings are valid
 */
export function readStoredLink(search, format, isStored) {
  try {
    return read([...new URLSearchParams(search)], format, isStored);
  } catch (error) {
    if (!(error instanceof Unsure)) throw error;
  }
}

/**
 * @param {[string, string][]} entries
 * @param {LinkFormat} format
 * @param {(settings: Settings) => boolean} isStored
 */
function read(entries, { plain, display: schemas, trackers }, isStored) {
  const query = new Map(
    entries.map(([key, text]) => [key.trim().toLowerCase(), text.trim().toLowerCase()]),
  );
  need(query.size === entries.length);
  need(![...query.keys()].some((key) => /^(b\.)?(before|edit)$/.test(key)));
  const take = (/** @type {string} */ key) => {
    const text = query.get(key);
    query.delete(key);
    return text;
  };
  const changed = (/** @type {string} */ prefix, /** @type {Settings} */ before) => {
    const settings = { ...before };
    const widths = query.get(`${prefix}width`)?.split(",") ?? [];
    if (widths.length > 1 && !query.has(`${prefix}layers`)) settings.layers = widths.length;
    for (const row of Object.values(config.settings)) {
      const shared = prefix && ["data", "clock"].includes(row.effect);
      const text = shared ? undefined : take(prefix + row.name);
      if (text !== undefined) settings[row.name] = setting(text, row);
    }
    need(isStored(settings));
    return settings;
  };

  const [{ settings: usual, segments }] = plain.runs;
  const implied = Object.keys(config.tasks).find((task) =>
    config.tasks[task].choices.dataset.includes(query.get("dataset") ?? ""),
  );
  const task = query.get("task") ?? implied ?? usual.task;
  const sides = [changed("", { ...usual, ...config.tasks[task]?.usual, task })];
  const asked = take("epoch");
  const epoch = asked === undefined ? null : setting(asked, { ...config.settings.stop, low: 0 });
  sides[0].stop = Math.max(sides[0].stop, Number(epoch));
  if ((take("compare") ?? "0") !== "0" || [...query.keys()].some((key) => key.startsWith("b.")))
    sides.push(changed("b.", sides[0]));
  const runs = sides.map((settings) => ({
    settings,
    segments: [{ ...segments[0], ...liveOf(settings) }],
  }));

  const display = { ...plain.display };
  for (const [name, schema] of Object.entries(schemas)) {
    const text = take(name);
    if (text) display[name] = typed(text, schema);
  }
  const unknown = [...query.keys()].filter((key) => !trackers.some((each) => key.startsWith(each)));
  const names = unknown.join(", ").replace(TOO_LONG, "$1…");
  const ignored = say("links.ignored", { problem: say("links.unknown", { names }) });
  return { ...plain, runs, epoch, display, problems: unknown.length ? [ignored] : [] };
}

/**
 * @param {string} text
 * @param {import("../config.mjs").Setting} row
 */
function setting(text, { choices, many, blank, whole, effect, low, high }) {
  if (choices.length || (many && text.includes(","))) return text;
  if (blank && ["", blank.toLowerCase()].includes(text)) return null;
  need((whole ? /^\d+$/ : NUMBER).test(text));
  need(effect !== "clock" || (low <= Number(text) && Number(text) <= high));
  return Number(text);
}

/**
 * @param {string} text
 * @param {any} schema a JSON Schema
 * @returns {unknown}
 */
function typed(text, schema) {
  if (schema.type === "array") {
    const parts = text.split(",");
    need(!schema.prefixItems || parts.length === schema.prefixItems.length);
    return parts.map((part, i) => typed(part, schema.prefixItems?.[i] ?? schema.items));
  }
  if (schema.type === "boolean") {
    need(TRUE.test(text) || FALSE.test(text));
    return TRUE.test(text);
  }
  if (schema.type === "number") {
    need(NUMBER.test(text) && schema.minimum <= Number(text) && Number(text) <= schema.maximum);
    return Number(text);
  }
  need(schema.enum?.includes(text));
  return text;
}
