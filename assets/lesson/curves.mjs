/** Small plots of activations, all at one scale, so that their slopes can be compared. */

import { make } from "../shell/dom.mjs";
import { drawing } from "./svg.mjs";

/** @param {Record<string, number[][]>} curves each activation's points (z, f(z)), for z from −3 to 3 */
export function plots(curves) {
  const figures = Object.entries(curves).map(([name, points]) => {
    const svg = drawing("-3 -1.7 6 3.4", {
      level: "M-3 -1H3M-3 1H3",
      axes: "M-3 0H3M0 -2V2",
      curve: `M${points.map(([z, answer]) => [z, -answer]).join("L")}`,
    });
    return make("figure", {}, svg, make("span", {}, name === "relu" ? "ReLU" : name));
  });
  const key = "Score across, answer up. Dotted: 1 and −1.";
  return make("div", { className: "curves" }, ...figures, make("small", {}, key));
}
