/** Messages above the panels. Each has a key, so that saying it again replaces it. */

import { find, make, textButton } from "./dom.mjs";

/**
 * @typedef {object} Manner
 * @property {"note" | "warning" | "floating"} [tone] a floating one leaves the panels their size
 * @property {[string, () => unknown]} [action] a button's label, and what it does
 * @property {HTMLElement} [extra] shown after the text
 */

export const OFFLINE = "The server is not answering. Reconnecting…";

/** @type {Map<string, {text: string, element: HTMLElement}>} */
const shown = new Map();

/**
 * Shows a message, or takes it away if `text` is empty. One that was dismissed stays away until
 * its text changes, so this may be called on every frame.
 * @param {string} key
 * @param {string} text
 * @param {Manner} [manner]
 */
export function notify(key, text, { tone = "warning", action, extra } = {}) {
  if ((shown.get(key)?.text ?? "") === text) return;
  shown.get(key)?.element.remove();
  shown.delete(key);
  if (!text) return;

  const element = make("div", { className: `notice ${tone}` }, make("p", {}, text));
  if (extra) element.append(extra);
  if (action) element.append(textButton(...action));
  const close = { className: "icon-button", ariaLabel: "Dismiss", onclick: () => element.remove() };
  element.append(make("button", close, make("span", { className: "icon icon-close" })));
  find("#notices").append(element);
  shown.set(key, { text, element });
}

/**
 * Answers something that the user just did, even if the same answer was dismissed before.
 * @param {string} text
 * @param {Manner} [manner]
 */
export function reply(text, manner) {
  notify("reply", "");
  notify("reply", text, manner);
}
