import { find, findAll } from "../shell/dom.mjs";

/**
 * Shows the controls, panels and figures that a step asks for, and no others.
 * @param {any} step see `components/lessons/format.py`
 */
export function arrange(step) {
  findAll('.progress.enlarged [data-action="expand"]')[0]?.click();
  for (const element of findAll(".toolbar :is(.control, .datasets)")) {
    element.hidden = !step.controls.includes(element.dataset.control);
  }
  for (const panel of findAll(".panel")) panel.hidden = !step.panels.includes(panel.id);
  for (const figure of findAll(".readouts > div"))
    figure.hidden = !step.readouts.includes(figure.className);
  for (const part of findAll(".panels, .progress")) part.hidden = step.figure !== "run";
  find(".dock").hidden = step.figure === "graph";
  find(".lesson main").hidden = step.figure === "text";
  find(".lesson").dataset.figure = step.figure;
  find("#stopping").hidden = !step.tools.includes("early-stopping");
  find("#overlay").hidden = !step.tools.includes("overlay");
  for (const tool of ["variance", "replay"])
    find(`[data-action="${tool}"]`).hidden = !step.tools.includes(tool);
  const { classList } = find(".lesson");
  classList.toggle("still", step.still);
  classList.toggle("gates", step.opened.runs[0].settings.dataset.endsWith("-gate"));
  find("#to-playground").hidden = ["graph", "text"].includes(step.figure);
  find("#graph").hidden = !step.graph;
}
