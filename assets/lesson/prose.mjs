/** A lesson's text on the page. */

import { config } from "../config.mjs";
import { pageAddress } from "../run/api.mjs";
import { SAME_FRAME } from "../shell/appearance.mjs";
import { findAll, make } from "../shell/dom.mjs";
import { html, React } from "../widgets/react.mjs";

const OWN_PAGE = /^\/(lessons(\/[^?#]*)?|lab\/?)?([?#]|$)/;
/** A formula that is still too wide at this scale scrolls sideways. */
const SMALLEST = 0.65;

/** @param {{text: string}} properties HTML from `components/lessons/prose.py`, which lets no markup through */
export function Prose({ text }) {
  const markup = React.useMemo(() => {
    const template = make("template", { innerHTML: text });
    for (const link of template.content.querySelectorAll("a")) {
      const address = link.getAttribute("href") ?? "";
      if (!OWN_PAGE.test(address)) continue;
      const url = new URL(config.root + address.slice(1), location.href);
      url.pathname = pageAddress(url.pathname);
      url.search ||= SAME_FRAME;
      link.href = url.href;
    }
    return { __html: template.innerHTML };
  }, [text]);
  return html.div({ className: "prose", dangerouslySetInnerHTML: markup });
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
