/** Hands a file to the browser's downloads. */

import { make } from "../shell/dom.mjs";

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Such as "vfnn-moons-420.json".
 * @param {Session} session
 * @param {string} ending
 */
export function fileName({ settings, epoch }, ending) {
  return `vfnn-${settings.dataset}-${epoch}${ending}`;
}
