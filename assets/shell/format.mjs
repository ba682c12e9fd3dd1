/** Numbers as the page shows them: plain decimals, never an exponent. */

import { say } from "../words.mjs";

const format = (/** @type {Intl.NumberFormatOptions} */ options) =>
  new Intl.NumberFormat("en-US", { useGrouping: false, ...options }).format;

export const plain = format({ maximumSignificantDigits: 10 });
export const fourDigits = format({ minimumSignificantDigits: 4, maximumSignificantDigits: 4 });
export const percent = format({ style: "percent", maximumFractionDigits: 1 });

/**
 * @param {Setting} setting
 * @param {number | string | null} value
 */
export function valueText(setting, value) {
  if (value === null) return setting.blankLabel;
  if (typeof value === "number") return plain(value);
  const label = (/** @type {string} */ part) =>
    setting.choices.find(([name]) => name === part)?.[1] ?? part;
  return value.split(",").map(label).join(", ");
}

/** @param {Settings} settings */
export function dataName({ own, dataset }) {
  return own?.name ?? say(`settings.dataset.choices.${dataset}`);
}

/**
 * Such as "λ = 0.05".
 * @param {Setting} setting
 * @param {number | string | null} value
 */
export function equation(setting, value) {
  if (setting.choices.length) return valueText(setting, value);
  return `${setting.symbol || setting.label.toLowerCase()} = ${valueText(setting, value)}`;
}

/** @type {Record<string, (frame: Frame) => string>} */
export const READOUTS = {
  "train-loss": (frame) => fourDigits(frame.train_loss),
  "test-loss": (frame) => fourDigits(frame.test_loss),
  "train-accuracy": (frame) => percent(frame.train_accuracy),
  "test-accuracy": (frame) => percent(frame.test_accuracy),
  // A fold that exists must not round to 0%.
  folded: ({ folded }) => (folded === null ? "–" : percent(folded && Math.max(folded, 0.001))),
};
