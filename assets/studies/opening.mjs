/** Which sweep opens, and the fetching of each study's code. */

import { matters, regularizers, taskOf } from "../config.mjs";
import { Batch } from "../run/batch.mjs";
import { page } from "../run/page.mjs";
import { fetchOnce } from "../shell/later.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { register } from "../widgets/react.mjs";
import { variations } from "./variations.mjs";

/** @type {Record<string, () => Promise<Record<string, any>>>} By the name of its dialog. */
const STUDIES = {
  sweep: () => import("./sweep.mjs"),
  variance: () => import("./variance.mjs"),
  replay: () => import("./replay.mjs"),
  paths: () => import("./paths.mjs"),
};

/** Call after each change. */
export function fetchStudies() {
  for (const name of [page.dialog, page.step?.figure ?? ""])
    if (Object.hasOwn(STUDIES, name))
      fetchOnce(name, () =>
        STUDIES[name]().then(register, (error) => {
          openDialog(""); // it would cover the notice
          throw error;
        }),
      );
}

/** @param {Session} session */
const usualSetting = ({ settings, display }) =>
  /** @type {string} */ ([display.regularizer, "l2", "lr"].find((name) => matters(name, settings)));

/**
 * @param {Settings} settings
 * @param {{folds: boolean}} display
 */
export function usualView(settings, display) {
  if (taskOf(settings).sampling.length) return "transformed";
  return settings.model === "vfnn" &&
    settings.task === "classify" &&
    display.folds &&
    !settings.flip
    ? "transformed"
    : "input";
}

/**
 * Unless a setting is named, a sweep that belongs to these settings is shown again, or else the
 * regularizer is swept.
 * @param {Session} session
 * @param {string} [setting]
 */
export function openSweep(session, setting) {
  const known = () => Batch.knows(variations(session));
  const again = known() && !regularizers().includes(page.sweep.setting);
  const name = setting ?? (again ? page.sweep.setting : usualSetting(session));
  page.sweep = {
    ...page.sweep,
    setting: name,
    range: name === page.sweep.setting ? page.sweep.range : undefined,
  };
  const view =
    name === "samples" && !session.run.samples
      ? "input"
      : usualView(session.settings, session.display);
  if (!known() || session.run.samples) page.sweep = { ...page.sweep, view };
  openDialog("sweep");
}
