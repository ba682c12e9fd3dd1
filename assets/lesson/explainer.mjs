/** The explanation under the playground. A figure loads when it is scrolled to, and runs only while in sight. */

import { keep, kept } from "../run/storage.mjs";
import { isReturn } from "../shell/address.mjs";
import { find } from "../shell/dom.mjs";
import { range, textButton } from "../widgets/elements.mjs";
import { useFrames } from "../widgets/frames.mjs";
import { act, html, useDerived, useEffect, useRef, useState } from "../widgets/react.mjs";
import { say } from "../words.mjs";

/** @import { Figure } from "./figure.mjs" */

/** @param {string} selector */
function goTo(selector) {
  const place = Object.assign(find(selector), { tabIndex: -1 });
  place.scrollIntoView();
  place.focus({ preventScroll: true });
}

/**
 * One idea: its words, and its figure.
 * @param {{step: any, number: number, children: import("react").ReactNode}} properties the children are its pictures
 */
export function Idea({ step, number, children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [figure, setFigure] = useState(/** @type {Figure | "lost" | null} */ (null));
  useEffect(() => {
    const section = /** @type {HTMLElement} */ (element.current);
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      const module = await import("./figure.mjs").catch(() => null);
      setFigure(module ? new module.Figure(section, step) : "lost");
    });
    observer.observe(section);
    return () => observer.disconnect();
  }, []);
  const live = figure === "lost" ? null : figure;
  useFrames((seconds) => live?.tick(seconds));
  const { busy, edited, figures = [], dial } = useDerived(() => live?.state) ?? {};
  const slider =
    dial &&
    range(dial.value / dial.max, {
      ...{ max: dial.max, value: dial.value, "aria-valuetext": dial.text },
      onInput: act((_, input) => live?.turn(input.valueAsNumber)),
    });
  const readouts = step.readouts.map((/** @type {string} */ name, /** @type {number} */ i) =>
    html.span({}, `${say(`readouts.${name}`)} `, html.strong({ "data-figure": name }, figures[i])),
  );
  const dials = html.div(
    { className: "dials" },
    dial && html.div({}, html.label({}, dial.label, slider), html.strong({}, dial.text)),
    ...readouts,
    edited && textButton(say("explainer.reset"), { onClick: act(() => live?.open()) }),
  );
  return html.section(
    { ref: element },
    html.div(
      {},
      html.h3({}, html.span({}, number), step.title),
      // The server's own Markdown.
      html.div({ className: "words", dangerouslySetInnerHTML: { __html: step.text } }),
    ),
    html.figure(
      { "aria-busy": busy, "data-busy": say("explainer.busy") },
      ...(figure === "lost"
        ? [say("explainer.lost")]
        : [html.div({ className: "pictures" }, children), dials]),
    ),
  );
}

/** @param {string} hash of the address, as it was opened */
export function bindScrolling(hash) {
  // The address belongs to the run, so these links only scroll.
  addEventListener("click", (event) => {
    const place = /** @type {Element} */ (event.target)
      .closest('a[href^="#"]')
      ?.getAttribute("href");
    if (!place) return;
    event.preventDefault();
    goTo(place);
  });
  // The browser looks for the reader's place before the page has been laid out.
  addEventListener("pagehide", () => keep("scroll", scrollY));
  requestAnimationFrame(() => {
    if (isReturn()) scrollTo(0, kept("scroll") ?? 0);
    else if (hash === "#how-it-works") goTo(hash);
  });
}
