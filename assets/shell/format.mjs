/** Numbers as the page shows them: plain decimals. */

import { say } from "../words.mjs";

const format = (/** @type {Intl.NumberFormatOptions} */ options) =>
  new Intl.NumberFormat("en-US", { useGrouping: false, ...options }).format;

export const plain = format({ maximumSignificantDigits: 10 });
/**
 * An exact fit's figures can be so large or so small that they need an exponent after all.
 * @param {number} count
 */
function digits(count) {
  const usual = format({ minimumSignificantDigits: count, maximumSignificantDigits: count });
  return (/** @type {number} */ value) =>
    value && (value < 1e-9 || value >= 1e9)
      ? value.toExponential(1).replace("e+", "e")
      : usual(value);
}

export const [threeDigits, fourDigits] = [3, 4].map(digits);
export const percent = format({ style: "percent", maximumFractionDigits: 1 });

/**
 * @param {Setting} setting
 * @param {number | string | null} value
 */
export function valueText(setting, value) {
  if (value === null) return setting.blankLabel;
  if (isSwitch(setting)) return say(value ? "toolbar.on" : "toolbar.off");
  if (typeof value === "number") return plain(value);
  const label = (/** @type {string} */ part) =>
    setting.choices.find(([name]) => name === part)?.[1] ?? part;
  return value.split(",").map(label).join(", ");
}

/** @param {Setting} setting */
export const isSwitch = ({ whole, high, stops }) => whole && high === 1 && !stops.length;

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

/**
 * The task's own score: an accuracy, an error in the target's unit, or a generator's vote.
 * @param {{accuracy?: number | null, error?: number | null, vote?: number | null}} scores
 */
export function scoreText({ accuracy, error, vote }) {
  const share = accuracy ?? vote ?? null;
  return share !== null ? percent(share) : typeof error === "number" ? threeDigits(error) : "–";
}

/** A fit through every point has no more loss than this, from rounding. */
const ROUNDING = 1e-16;

/** @param {Frame} frame */
export const trainingScore = ({ train_accuracy, train_error, train_loss }) =>
  scoreText({ accuracy: train_accuracy, error: train_loss < ROUNDING ? 0 : train_error });
/** @param {Frame} frame */
export const heldOutScore = (frame) =>
  scoreText({ accuracy: frame.test_accuracy, error: frame.test_error, vote: frame.vote });

/** @type {Record<string, (frame: Frame, data: Data) => string>} Empty where the task has no such figure. */
export const READOUTS = {
  "train-loss": (frame) => fourDigits(frame.train_loss),
  "test-loss": (frame) => fourDigits(frame.test_loss),
  "train-accuracy": (frame, { classes }) => (classes.length ? trainingScore(frame) : ""),
  "test-accuracy": (frame, { classes }) => (classes.length ? heldOutScore(frame) : ""),
  vote: (frame, { generating }) => (generating ? heldOutScore(frame) : ""),
  copies: ({ copies }, { generating }) => (generating ? scoreText({ vote: copies }) : ""),
  "train-error": (frame, { numeric }) => (numeric ? trainingScore(frame) : ""),
  "test-error": (frame, { numeric }) => (numeric ? heldOutScore(frame) : ""),
  noise: (_, { numeric }) => (numeric?.noise === undefined ? "" : plain(numeric.noise)),
  // A fold that exists must not round to 0%.
  folded: ({ folded }) => (folded === null ? "–" : percent(folded && Math.max(folded, 0.001))),
};
