/** The only module that Dash loads. It wires the page up and runs the animation loop. */

import { Session } from "./run/session.mjs";
import { followInAddressBar, openLink } from "./ui/address.mjs";
import { bindAppearance } from "./ui/appearance.mjs";
import { Chart } from "./ui/chart.mjs";
import { bindControls } from "./ui/controls.mjs";
import { bindKeyboard } from "./ui/keyboard.mjs";
import { bindReadouts } from "./ui/readouts.mjs";
import { Stage } from "./ui/stage.mjs";
import { reportTrouble } from "./ui/trouble.mjs";

/** After a long gap, such as a hidden tab, the run goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

bindAppearance();
const session = new Session();
followInAddressBar(session);
await openLink(session, location.search);

const stage = new Stage(session);
const chart = new Chart(session);
const updateControls = bindControls(session);
const updateReadouts = bindReadouts(session);
bindKeyboard(session);

let previous = performance.now();

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000));
  previous = now;
  if (document.hidden) return;
  session.tick(seconds);
  stage.draw(seconds);
  chart.draw();
  updateControls();
  updateReadouts();
  reportTrouble(session, stage.scenes);
}

frame(previous);
document.documentElement.classList.add("ready");
