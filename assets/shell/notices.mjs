/** Messages above the panels. Each has a key, so that saying it again replaces it. */

import { changed } from "../run/store.mjs";

/**
 * @typedef {object} Manner
 * @property {"note" | "warning" | "floating"} [tone] a floating one leaves the panels their size
 * @property {[string, () => unknown]} [action] a button's label, and what it does
 * @property {() => unknown} [onDismiss]
 * @property {string} [link] an address to copy, shown in a box
 * @property {boolean} [copied] the link is on the clipboard already, so the box is not selected
 * @property {number} [progress] from 0 to 1, shown as a bar
 */

/** @type {Map<string, Manner & {text: string, dismissed?: boolean}>} */
export const notices = new Map();

/**
 * Shows a message, or takes it away if `text` is empty. One that was dismissed stays away until
 * its text changes, so a view may call this after each change.
 * @param {string} key
 * @param {string} text
 * @param {Manner} [manner]
 */
export function notify(key, text, manner = {}) {
  const before = notices.get(key);
  if (before?.text !== text) notices.delete(key);
  if (text) notices.set(key, { text, ...manner, dismissed: notices.get(key)?.dismissed });
  if (JSON.stringify(before) !== JSON.stringify(notices.get(key))) changed();
}

/** @param {string} key */
export function dismiss(key) {
  Object.assign(notices.get(key) ?? {}, { dismissed: true });
  notices.get(key)?.onDismiss?.();
  changed();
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
