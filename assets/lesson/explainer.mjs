/** The explanation under the playground. A figure loads when it is scrolled to, and runs only while in sight. */

import { keep, kept } from "../run/storage.mjs";
import { isReturn } from "../shell/address.mjs";
import { find, findAll } from "../shell/dom.mjs";
import { say } from "../words.mjs";

/** @import { Figure } from "./figure.mjs" */

/** @param {string} selector */
function goTo(selector) {
  const place = Object.assign(find(selector), { tabIndex: -1 });
  place.scrollIntoView();
  place.focus({ preventScroll: true });
}

export class Explainer {
  /** @type {Figure[]} */
  #figures = [];

  /** @param {string} hash of the address, as it was opened */
  constructor(hash) {
    for (const section of findAll("#how-it-works section")) {
      const step = JSON.parse(section.dataset.step ?? "");
      find(".words", section).innerHTML = step.text; // the server's own Markdown
      const observer = new IntersectionObserver(async (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        const module = await import("./figure.mjs").catch(() => null);
        if (!module) return find("figure", section).replaceChildren(say("explainer.lost"));
        const { Figure } = module;
        this.#figures.push(new Figure(find("figure", section), step));
      });
      observer.observe(section);
    }
    // The address belongs to the run, so these links only scroll.
    for (const link of findAll('a[href^="#"]')) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        goTo(link.getAttribute("href") ?? "");
      });
    }
    // The browser looks for the reader's place before the page has been laid out.
    addEventListener("pagehide", () => keep("scroll", scrollY));
    requestAnimationFrame(() => {
      if (isReturn()) scrollTo(0, kept("scroll") ?? 0);
      else if (hash === "#how-it-works") goTo(hash);
    });
  }

  /** @param {number} seconds */
  tick(seconds) {
    for (const figure of this.#figures) figure.tick(seconds);
  }
}
