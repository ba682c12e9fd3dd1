/** The panels, controls and chart that the playground and the lessons share, and their loop. */

import { Chart } from "../charts/chart.mjs";
import { bindComparison } from "../controls/comparison.mjs";
import { bindControls } from "../controls/controls.mjs";
import { bindPenalty } from "../controls/penalty.mjs";
import { bindReadouts } from "../controls/readouts.mjs";
import { bindStopping } from "../controls/stopping.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { bindTerms } from "../shell/terms.mjs";
import { bindDescriptions } from "../stage/descriptions.mjs";
import { bindHints } from "../stage/hints.mjs";
import { bindTrouble } from "../stage/trouble.mjs";
import { bindWording } from "../stage/wording.mjs";

/** After a long gap, such as a hidden tab, the run goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;
/** Words, controls and the chart follow the user at once, and all else this often. */
const WORDS_MS = 60;

/**
 * @param {Stage} stage
 * @param {{tick: (seconds: number) => void}[]} extras the page's own work on each frame
 * @param {import("../stage/trouble.mjs").Excuse} excused
 */
export function animate(stage, extras, excused) {
  const { session } = stage;
  bindTerms();
  const chart = new Chart(session);
  const updates = [
    bindComparison,
    bindControls,
    bindPenalty,
    bindStopping,
    bindReadouts,
    bindWording,
    bindHints,
  ].map((bind) => bind(session));
  updates.push(bindDescriptions(stage), () => stage.flowTime.show());
  const reportTrouble = bindTrouble(stage, excused);
  session.addEventListener("replace", () => {
    reply(""); // it spoke of other runs
    notify("link", "");
  });
  let [previous, wordsDue] = [performance.now(), 0];
  /** @type {number | false} */
  let restedAt = false;
  const hurry = () => {
    wordsDue = 0;
  };
  session.addEventListener("change", hurry);
  for (const type of ["click", "input", "change", "keydown"]) addEventListener(type, hurry);

  /** @param {number} now */
  const frame = (now) => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000));
    previous = now;
    if (document.hidden) return;
    session.tick(seconds);
    const { playing, epoch } = session;
    const due = now > wordsDue || (!playing && epoch) !== restedAt;
    if (due) {
      [wordsDue, restedAt] = [now + WORDS_MS * stage.patience.factor, !playing && epoch];
      for (const update of updates) update();
    }
    stage.draw(seconds, due);
    if (due && session.run.hasPoints) chart.draw();
    for (const extra of extras) extra.tick(seconds);
    if (due) reportTrouble();
  };
  frame(previous);
}
