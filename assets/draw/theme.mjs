/** The stylesheet's colours and sizes, in the form that canvases and charts need. */

import { changed } from "../run/store.mjs";

const NAMES = /** @type {const} */ ([
  "surface",
  "ink",
  "muted",
  "line",
  "mesh",
  "stream",
  "accent",
  "fold",
  "sink",
  "source",
]);

/**
 * @typedef {Record<(typeof NAMES)[number], string> & {
 *   classes: string[], font: string, size: number, wash: number}} Theme
 * `size` scales text and marks; `wash` is how strongly a class tints its region.
 */

/** @type {Theme | null} */
let current = null;

/** The same object until `refreshTheme` is called. */
export function theme() {
  current ??= read();
  return current;
}

export function refreshTheme() {
  current = null;
  changed();
}

/** @returns {Theme} */
function read() {
  // Each variable is read back through a real colour, which spells it as rgb(…).
  const sample = document.body.appendChild(document.createElement("span"));
  sample.style.forcedColorAdjust = "none"; // or every class would get the same colour
  const style = getComputedStyle(sample);
  const resolve = (/** @type {string} */ name) => {
    sample.style.color = `var(--${name})`;
    return style.color;
  };
  const values = {
    ...Object.fromEntries(NAMES.map((name) => [name, resolve(name)])),
    classes: Array.from({ length: 10 }, (_, label) => resolve(`class-${label}`)),
    font: style.fontFamily,
    size: Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16,
    wash: channels(resolve("wash"))[3],
  };
  sample.remove();
  return /** @type {Theme} */ (values);
}

/** @param {string} color as rgb(…) or rgba(…) */
export function channels(color) {
  return (color.match(/[\d.]+/g) ?? []).map(Number);
}
