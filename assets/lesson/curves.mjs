/** Small plots of activations, all at one scale, so that their slopes can be compared. */

import { html } from "../widgets/react.mjs";
import { language, say } from "../words.mjs";

/** @param {Record<string, number[][]>} curves each activation's points (z, f(z)), for z from −3 to 3 */
export function plots(curves) {
  const figures = Object.entries(curves).map(([name, points]) => {
    const svg = html.svg(
      { viewBox: "-3 -1.7 6 3.4", preserveAspectRatio: "none", "aria-hidden": true },
      html.path({ className: "level", d: "M-3 -1H3M-3 1H3" }),
      html.path({ className: "axes", d: "M-3 0H3M0 -2V2" }),
      html.path({
        className: "curve",
        d: `M${points.map(([z, answer]) => [z, -answer]).join("L")}`,
      }),
    );
    return html.figure({}, svg, html.span({}, say(`settings.activation.choices.${name}`)));
  });
  const key = say("lesson.curves");
  return html.div({ className: "curves", lang: language() }, ...figures, html.small({}, key));
}
