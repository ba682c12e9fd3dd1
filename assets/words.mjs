/** The browser's half of the catalogue; see `vfnn_core/words/`. The page's `config` brings it. */

import { config } from "./config.mjs";

/** @type {Record<string, Intl.PluralRules>} By language. */
const plurals = {};

/** The task on screen. A sentence may have its own form for it, as `key_regress`. */
export const context = { task: () => "" };

/** The code of the page's language, such as "es". */
export const language = () => /** @type {string} */ (config.words.language.code);

/**
 * With its thousands marked as the language does. The decimal mark is always a point, as in links.
 * @param {number} value
 */
export const grouped = (value) =>
  value.toLocaleString("en").replaceAll(",", say("language.thousands"));

/** @param {number} count */
function pluralForm(count) {
  plurals[language()] ??= new Intl.PluralRules([language(), "en"]);
  return plurals[language()].select(count);
}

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
    section[`${name}_${values.count}`] ??
    section[`${name}_${pluralForm(values.count)}`] ??
    section[`${name}_other`];
  return text.replace(
    /\{\{(\w+)(, number)?\}\}/g,
    (/** @type {string[]} */ ...[, name, isNumber]) =>
      isNumber ? grouped(values[name]) : values[name],
  );
}

/**
 * The sentences that apply, one after another. Chinese has no space between them.
 * @param {unknown[]} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ").replaceAll("。 ", "。");

/**
 * What a run is called in Compare.
 * @param {number} index
 */
export const letter = (index) => "AB"[index];

/**
 * Such as "a and b".
 * @param {string[]} items
 */
export const listed = (items) => new Intl.ListFormat([language(), "en"]).format(items);
