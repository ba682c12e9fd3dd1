/** Keeps the figure and its words up with the trial on show, one request at a time. */

import { plot } from "../charts/plotly.mjs";
import { Refusal, retryDelay } from "../run/api.mjs";
import { changed } from "../run/store.mjs";
import { find } from "../shell/dom.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { heightOf, paint } from "./paint.mjs";

/** While results pour in, Plotly gets this long between figures. */
const REST_MS = 400;
const narrow = matchMedia("(width < 800px)");

/**
 * @param {import("./lab.mjs").Lab} lab
 * @returns {() => Promise<void>} to call after each change
 */
export function bindChart(lab) {
  /** @type {unknown[]} what the figure on screen was drawn from */
  let basis = [];
  let busy = false;

  const repaint = () => {
    const { figure } = lab;
    if (!figure) return;
    find("#lab-figure").style.setProperty("--height", heightOf(figure));
    plot(find("#lab-chart"), paint(figure));
  };

  /** @param {Trial} trial */
  const fetchAndDraw = async (trial) => {
    const fetched = await trial.figure(narrow.matches);
    if (trial !== lab.trial) return;
    lab.figure = fetched;
    repaint();
    changed();
  };

  const refresh = async () => {
    if (busy) return;
    busy = true;
    for (let failures = 0; ; ) {
      const trial = lab.trial;
      const wanted = [trial, trial.results.length, trial.view, narrow.matches];
      if (wanted.every((part, index) => part === basis[index])) break;
      try {
        await fetchAndDraw(trial);
        [basis, failures] = [wanted, 0];
      } catch (error) {
        if (error instanceof Refusal) {
          basis = wanted;
          reply(error.message);
        } else failures++;
      }
      notify("figure", failures ? say("server.offline") : "");
      const rest = failures ? retryDelay(failures) : trial.running ? REST_MS : 0;
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    if (basis[0] === lab.trial) notify("figure", "");
    busy = false;
  };

  narrow.addEventListener("change", refresh);
  addEventListener("resize", repaint);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  find('[data-action="theme"]').addEventListener("click", repaint);
  return refresh;
}
