/** The explanation under the playground. A figure loads when it is scrolled to, and runs only while in sight. */

import { find, findAll } from "../shell/dom.mjs";

/** @import { Figure } from "./figure.mjs" */

export class Explainer {
  /** @type {Figure[]} */
  #figures = [];

  constructor() {
    for (const section of findAll("#how-it-works section")) {
      const step = JSON.parse(section.dataset.step ?? "");
      find(".words", section).innerHTML = step.text; // the server's own Markdown
      const observer = new IntersectionObserver(async (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        const { Figure } = await import("./figure.mjs");
        this.#figures.push(new Figure(find("figure", section), step));
      });
      observer.observe(section);
    }
  }

  /** @param {number} seconds */
  tick(seconds) {
    for (const figure of this.#figures) figure.tick(seconds);
  }
}
