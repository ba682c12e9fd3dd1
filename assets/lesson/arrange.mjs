import { page } from "../run/page.mjs";
import { find } from "../shell/dom.mjs";
import { usualView } from "../studies/opening.mjs";

/**
 * Shows the controls, panels and figures that a step asks for, and no others.
 * @param {any} step see `components/lessons/format.py`
 */
export function arrange(step) {
  Object.assign(page, { step, pinned: null });
  const { runs, display } = step.opened;
  if (step.sweep) {
    const view = usualView(runs[0].settings, display);
    page.sweep = { setting: step.sweep, view, judge: step.judge ?? undefined };
  }
  if (step.figure !== "run" || !step.panels.includes(page.enlarged)) page.enlarged = "";
  find(".dock").hidden = step.figure === "graph";
  find(".lesson main").hidden = step.figure === "text";
  find(".lesson").dataset.figure = step.figure;
  const { classList } = find(".lesson");
  classList.toggle("still", step.still);
  classList.toggle("gates", step.opened.runs[0].settings.dataset.endsWith("-gate"));
}
