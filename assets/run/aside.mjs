/** Runs with edits by hand that a later change has taken off the screen. */

import { changed } from "./store.mjs";

const MOST = 20;

/** @typedef {{edits: string[], opened: Opened}} Work */

export class Aside {
  /** @type {Work[]} The next to be brought back comes first. */
  works = [];

  /**
   * Keeps those of these works that have an edit which is neither on screen nor kept already.
   * @param {Work[]} works
   * @param {string[]} shown the edits on screen
   */
  keep(works, shown) {
    const known = new Set(shown);
    const adds = (/** @type {Work} */ { edits }) => {
      const { size } = known;
      for (const edit of edits) known.add(edit);
      return known.size > size;
    };
    this.works = works.filter(adds).slice(0, MOST);
    changed();
  }
}
