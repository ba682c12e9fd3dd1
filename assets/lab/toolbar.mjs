/** Shows a trial's state in the buttons and the progress bar. */

import { find, findAll, setFace, setText } from "../shell/dom.mjs";

/**
 * @param {Trial} shown
 * @param {Record<string, Trial>} trials
 */
export function showState(shown, trials) {
  const { results, jobs, running, finished, failures } = shown;
  /** @type {HTMLButtonElement} */
  const run = find('[data-action="run"]');
  const [icon, label] = running
    ? ["close", "Cancel"]
    : finished
      ? ["restart", "Run again"]
      : ["play", results.length ? "Continue" : "Run"];
  setFace(run, icon, label);
  setText(find("span:last-child", run), label);
  run.disabled = !jobs;

  Object.assign(find("#lab-progress"), { max: jobs || 1, value: results.length });
  const count = jobs ? `${results.length} of ${jobs} fits` : "…";
  setText(find("#lab-count"), failures ? "Reconnecting…" : count);
  find('[data-action="lab-csv"]').toggleAttribute("disabled", !results.length);
  find("#lab-prompt").hidden = running || results.length > 0;

  for (const button of findAll('[data-action="experiment"]')) {
    const trial = trials[button.getAttribute("value") ?? ""];
    button.ariaPressed = `${trial === shown}`;
    button.style.setProperty("--done", `${trial.results.length / (trial.jobs || 1)}`);
  }
  for (const button of findAll("#lab-sources button")) {
    button.ariaPressed = `${(button.getAttribute("value") === "generated") === shown.generated}`;
  }
  for (const button of findAll("#lab-views button")) {
    button.ariaPressed = `${button.getAttribute("value") === shown.view}`;
  }
}
