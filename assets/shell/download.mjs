/** Hands a file to the browser's downloads. */

import { make } from "./dom.mjs";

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
 * As CSV. Nothing is quoted, so the cells must hold no user's text.
 * @param {string} name
 * @param {Record<string, unknown>[]} rows
 */
export function downloadRows(name, rows) {
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  download(
    name,
    new Blob(
      lines.map((cells) => `${cells.join(",")}\r\n`),
      { type: "text/csv" },
    ),
  );
}

/**
 * Such as "vfnn-moons-420.json".
 * @param {Session} session
 * @param {string} ending
 */
export function fileName({ settings, epoch }, ending) {
  return `vfnn-${settings.dataset}-${epoch}${ending}`;
}
