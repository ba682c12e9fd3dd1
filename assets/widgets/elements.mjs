/** Small pieces that many widgets use. */

import { say } from "../words.mjs";
import { html } from "./react.mjs";

/** @import { JSX, ReactNode } from "react" */
/** @typedef {JSX.IntrinsicElements["button"] & Record<`data-${string}`, unknown>} Button */

/** @param {string} name */
export const icon = (name) => html.span({ className: `icon icon-${name}`, "aria-hidden": true });

/**
 * @param {string} name of the icon
 * @param {string} label
 * @param {Button} properties
 */
export function iconButton(name, label, properties) {
  const usual = { className: "icon-button", title: label, "aria-label": label };
  return html.button({ ...usual, ...properties }, icon(name));
}

/**
 * @param {ReactNode} label
 * @param {Button} properties
 */
export function textButton(label, properties) {
  return html.button({ className: "text-button", ...properties }, label);
}

/**
 * @param {[string, string][]} choices each value with its label
 * @param {JSX.IntrinsicElements["select"]} properties
 */
export function select(choices, properties) {
  return html.select(
    { ...properties },
    ...choices.map(([value, text]) => html.option({ value }, text)),
  );
}

/**
 * @param {number} share of the track, from 0 to 1, that is filled
 * @param {JSX.IntrinsicElements["input"]} properties
 */
export function range(share, properties) {
  const style = /** @type {{}} */ ({ "--filled": share });
  return html.input({ type: "range", style, ...properties });
}

/**
 * The attributes of an element that explains itself; see `shell/terms.mjs`.
 * @param {string} name
 */
export function term(name) {
  const meaning = say(`meanings.${name}`);
  return { "data-meaning": meaning, "aria-description": meaning, tabIndex: 0 };
}

/**
 * @param {string} label
 * @param {JSX.IntrinsicElements["input"]} properties
 */
export function checkbox(label, properties) {
  return html.label(
    { className: "checkbox" },
    label,
    html.input({ type: "checkbox", ...properties }),
  );
}
