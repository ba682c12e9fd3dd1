/** The panels, controls and chart that the playground and the lessons share, and their loop. */

import { Chart } from "./chart.mjs";
import { bindComparison } from "./comparison.mjs";
import { bindControls } from "./controls.mjs";
import { bindDescriptions } from "./descriptions.mjs";
import { bindHints } from "./hints.mjs";
import { bindReadouts } from "./readouts.mjs";
import { reportTrouble } from "./trouble.mjs";
import { bindWording } from "./wording.mjs";

/** @import { Stage } from "./stage.mjs" */

/** After a long gap, such as a hidden tab, the run goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/**
 * @param {Stage} stage
 * @param {{tick: (seconds: number) => void}[]} extras the page's own work on each frame
 */
export function animate(stage, extras) {
  const { session } = stage;
  const chart = new Chart(session);
  const updates = [bindComparison, bindControls, bindReadouts, bindWording, bindHints].map((bind) =>
    bind(session),
  );
  updates.push(bindDescriptions(stage));
  let previous = performance.now();

  /** @param {number} now */
  const frame = (now) => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000));
    previous = now;
    if (document.hidden) return;
    session.tick(seconds);
    for (const update of updates) update();
    stage.draw(seconds);
    chart.draw();
    for (const extra of extras) extra.tick(seconds);
    reportTrouble(session, stage.scenes);
  };
  frame(previous);
}
