/** The points that the user drew or uploaded. They stay in this tab, through a reload too. */

import { say } from "../words.mjs";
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
 */

/** @type {OwnData[]} */
let sets = [kept("own-data") ?? []].flat();

/** Every set of this tab, the one last used first. */
export function ownSets() {
  return sets;
}

/**
 * @param {OwnData | null} own
 * @param {OwnData | null} [outdated] an earlier state of the same drawing
 */
export function remember(own, outdated) {
  if (!outdated && (!own || own === sets[0])) return;
  const gone = [own, outdated].map((each) => `${each?.points} ${each?.labels}`);
  const others = sets.filter(({ points, labels }) => !gone.includes(`${points} ${labels}`));
  sets = own ? [own, ...others] : others;
  changed();
  keep("own-data", sets) || keep("own-data", sets.slice(0, 1));
}

/** For a new drawing. */
export function unusedName() {
  for (let count = 1; ; count++) {
    const name = count > 1 ? say("own.drawn_again", { number: count }) : say("own.drawn");
    if (sets.every((each) => each.name !== name)) return name;
  }
}
