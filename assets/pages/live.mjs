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
/** Words and controls follow a new keyframe or the user at once, and all else this soon. */
const WORDS_MS = 75;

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
  let [previous, wordsDue, epoch] = [performance.now(), 0, -1];
  const hurry = () => {
    wordsDue = 0;
  };
  session.addEventListener("change", hurry);
  for (const type of ["click", "input", "change"]) addEventListener(type, hurry);

  /** @param {number} now */
  const frame = (now) => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000));
    previous = now;
    if (document.hidden) return;
    session.tick(seconds);
    const due = now > wordsDue || session.epoch !== epoch;
    if (due) {
      [wordsDue, epoch] = [now + WORDS_MS, session.epoch];
      for (const update of updates) update();
    }
    stage.draw(seconds);
    chart.draw();
    for (const extra of extras) extra.tick(seconds);
    if (due) reportTrouble();
  };
  frame(previous);
}
