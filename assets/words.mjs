/** The browser's half of the catalogue; see `vfnn_core/words/`. The page's `config` brings it. */

import { config } from "./config.mjs";

const plurals = new Intl.PluralRules("en");

/** The task on screen. A sentence may have its own form for it, as `key_regress`. */
export const context = { task: () => "" };

/**
 * The text under a key such as "toolbar.play". The value `count` chooses a plural.
 * @param {string} key
 * @param {Record<string, any>} [values]
 * @returns {string}
 */
export function say(key, values = {}) {
  const path = key.split(".");
  const name = path.pop() ?? "";
  const section = path.reduce((within, part) => within[part], config.words);
  const text =
    section[`${name}_${context.task()}`] ??
    section[name] ??
    section[`${name}_${plurals.select(values.count)}`];
  return text.replace(
    /\{\{(\w+)(, number)?\}\}/g,
    (/** @type {string[]} */ ...[, name, grouped]) =>
      grouped ? values[name].toLocaleString("en") : values[name],
  );
}

/**
 * The sentences that apply, one after another.
 * @param {unknown[]} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * What a run is called in Compare.
 * @param {number} index
 */
export const letter = (index) => "AB"[index];

/**
 * Such as "a and b".
 * @param {string[]} items
 */
export const listed = (items) => new Intl.ListFormat("en").format(items);
