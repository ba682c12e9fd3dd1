/** Classes on the document's root, by which the styles leave out what does not apply. */

import { config, fitsPolynomial, matters } from "../config.mjs";
import { page } from "../run/page.mjs";
import { changes, hasTwoPanels } from "./captions.mjs";

/** @param {Session} session */
export function showModes({ runs, run, settings, comparing, display, solved, showsLandscape }) {
  const fields = runs.map((each) => each.settings).filter(({ model }) => model === "vfnn");
  const lacks = (/** @type {string} */ kind) =>
    !fields.some((each) =>
      [kind, "all"].includes(matters("elements", each) ? each.elements : "push"),
    );
  const folds = runs.some((run) =>
    run.history.frames.some(({ epoch, folded }) => folded && epoch <= run.seen),
  );
  const modes = {
    folds: folds || display.chart === "folded" || Boolean(page.step?.readouts.includes("folded")),
    "no-hatching": !display.folds,
    "no-held-out": !display.heldout,
    comparing,
    solved,
    ...Object.fromEntries(Object.keys(config.tasks).map((task) => [task, task === settings.task])),
    landscape: showsLandscape,
    gradients: display.chart === "gradients",
    "no-truth": Boolean(settings.own) || !run.hasPoints,
    flips: settings.flip > 0,
    changing: fields.some(changes),
    riding: fields.length > 0 && run.data?.shape.inputs === 1,
    coefficients: runs.every((each) => fitsPolynomial(each.settings)),
    "two-panels": runs.every(hasTwoPanels),
    "no-points": !run.hasPoints,
    "no-field": fields.length === 0,
    "only-fields": fields.length === runs.length,
    "other-model": settings.model !== "vfnn",
    "no-push": lacks("push"),
    "no-source": lacks("source"),
    "no-vortex": lacks("vortex"),
  };
  for (const [name, on] of Object.entries(modes))
    document.documentElement.classList.toggle(name, on);
  if (!run.hasPoints && page.enlarged === "chart") page.enlarged = ""; // there is no chart
}
