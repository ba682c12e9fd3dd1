/** How a challenge was solved, as its stored moment tells it. */

import { config } from "../config.mjs";
import { equation } from "../shell/format.mjs";
import { listed, say } from "../words.mjs";

/** @typedef {{helped: boolean, epoch: number, runs: any[]}} Solved */

/**
 * The step's controls as they then stood. There are none if a platform had no room for the runs.
 * @param {any} step
 * @param {Solved} solved
 * @returns {[string, any][]}
 */
export function choicesOf({ controls, opened }, { runs }) {
  const run = runs.at(opened.display.side === "b" ? -1 : 0);
  const settings = { ...config.usual, ...run?.settings, ...run?.segments.at(-1) };
  return run ? controls.map((/** @type {string} */ name) => [name, settings[name]]) : [];
}

/**
 * Such as "at epoch 120 with λ = 0.05".
 * @param {any} step
 * @param {Solved} solved
 */
export function inWords(step, solved) {
  const { epoch, runs } = solved;
  if (step.graph) return say("exercise.at_update", { update: epoch });
  const how = choicesOf(step, solved).map(([name, value]) =>
    equation(config.settings[name], value),
  );
  const given = step.opened.runs[0].segments[0].state;
  const segments = runs.flatMap((run) => run.segments);
  if (segments.some(({ state }) => state && state !== given)) how.push(say("exercise.by_hand"));
  if (!how.length) return say("exercise.at_epoch", { epoch });
  const exact = runs.every(({ settings }) => settings.model === "exact");
  return say(exact ? "exercise.with" : "exercise.at_epoch_with", { epoch, how: listed(how) });
}
