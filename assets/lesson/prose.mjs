/** A lesson's text on the page. */

import { config } from "../config.mjs";
import { SAME_FRAME } from "../shell/appearance.mjs";
import { findAll, make } from "../shell/dom.mjs";

const OWN_PAGE = /^\/(lessons(\/[^?#]*)?|lab\/?)?([?#]|$)/;
/** A formula that is still too wide at this scale scrolls sideways. */
const SMALLEST = 0.65;

/** @param {string} html made by `components/lessons/prose.py`, which lets no markup through */
export function prose(html) {
  const element = make("div", { className: "prose", innerHTML: html });
  for (const link of element.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (!OWN_PAGE.test(address)) continue;
    link.href = config.root + address.slice(1);
    link.search ||= SAME_FRAME;
  }
  return element;
}

/**
 * Shrinks wide formulas to fit, and marks the text while more of it lies below.
 * @param {HTMLElement} text
 */
export function keepInSight(text) {
  const mark = () =>
    text.classList.toggle("continues", text.scrollHeight - text.scrollTop > text.clientHeight + 24);
  const fit = () => {
    for (const formula of findAll("#step .block")) {
      formula.style.fontSize = "";
      const scale = formula.clientWidth / formula.scrollWidth;
      if (scale < 1) formula.style.fontSize = `${Math.max(SMALLEST, 0.97 * scale)}em`;
    }
    mark();
  };
  new ResizeObserver(fit).observe(text);
  new MutationObserver(fit).observe(text, { childList: true, subtree: true });
  text.addEventListener("scroll", mark);
  text.addEventListener("load", mark, true);
}
