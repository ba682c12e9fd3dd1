/** The user's own points. They are kept in this tab's storage, so that they survive a reload. */

import { keep, kept } from "./storage.mjs";

/**
 * @typedef {object} Axis In the user's unit, a coordinate stands for offset + scale × coordinate.
 * @property {string} name
 * @property {number} offset
 * @property {number} scale
 */

/**
 * @typedef {object} OwnData See `components/api/own_data.py`.
 * @property {string} name
 * @property {string} points packed
 * @property {number[]} labels
 * @property {number} training
 * @property {string[]} classes
 * @property {Axis[] | null} axes
 */

/** @type {OwnData | null} */
let latest = kept("own-data");

/** The own data last used in this tab, even if a generated set has been chosen since. */
export function recall() {
  return latest;
}

/** @param {OwnData | null} own */
export function remember(own) {
  if (!own || own === latest) return;
  latest = own;
  keep("own-data", own);
}
