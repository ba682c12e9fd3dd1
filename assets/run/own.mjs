/** The points that the user drew or uploaded. They stay in this tab, through a reload too. */

import { keep, kept } from "./storage.mjs";
import { changed } from "./store.mjs";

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
 * @property {string | null} [targets] packed
 * @property {Axis | null} [target]
 * @property {object | null} [reserved]
 * @property {boolean} [drawn]
 */

/** @type {OwnData[]} */
let sets = [];

/** Call also when Back revives the page, since a later visit may have stored more. */
export function recall() {
  sets = [kept("own-data") ?? []].flat();
  changed();
}
recall();

/** Every set of this tab, the one last used first. */
export function ownSets() {
  return sets;
}

/**
 * @param {OwnData | null | undefined} one
 * @param {OwnData | null | undefined} other
 */
export const samePoints = (one, other) =>
  one?.points === other?.points &&
  one?.targets === other?.targets &&
  `${one?.labels}` === `${other?.labels}`;

/**
 * @param {OwnData | null} own
 * @param {OwnData | null} [outdated] to be forgotten, such as an earlier state of the same drawing
 */
export function remember(own, outdated) {
  if (!outdated && (!own || own === sets[0])) return;
  const others = sets.filter((each) => !samePoints(each, own) && !samePoints(each, outdated));
  sets = own ? [own, ...others] : others;
  changed();
  keep("own-data", sets) || keep("own-data", sets.slice(0, 1));
}

/**
 * A name that no other set has.
 * @param {string} name
 * @param {OwnData} [own] the set that is to have it
 */
export function unusedName(name, own) {
  for (let number = 1; ; number++) {
    const tried = number > 1 ? `${name.slice(0, 190)} ${number}` : name;
    if (sets.every((each) => each.name !== tried || samePoints(each, own))) return tried;
  }
}
