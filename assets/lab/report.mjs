/** Draws the figures of the report, which embeds this file after paint.mjs. */

import { heightOf, paint } from "./paint.mjs";

const { Plotly } = /** @type {any} */ (window);

for (const element of document.querySelectorAll("figure")) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (element.querySelector(selector));
  const views = JSON.parse(part("script").textContent ?? "");
  const labels = Object.keys(views);
  let chosen = labels[0];

  const buttons = labels.filter(Boolean).map((label) => {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.addEventListener("click", () => {
      chosen = label;
      draw();
    });
    return button;
  });
  const draw = () => {
    const figure = views[chosen];
    for (const button of buttons) button.ariaPressed = `${button.textContent === chosen}`;
    part("figcaption").textContent = figure.findings;
    part(".lab-figure").style.height = heightOf(figure);
    const config = { displayModeBar: false, responsive: true };
    Plotly.react(part(".lab-figure"), { ...paint(figure), config });
  };
  part(".measures").append(...buttons);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}
