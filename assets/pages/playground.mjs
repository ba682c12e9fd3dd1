/** Wires the playground up, and runs its animation loop. */

import { Drawing } from "../data/drawing.mjs";
import { bindOwnData } from "../data/menu.mjs";
import { bindFiles } from "../keep/files.mjs";
import { bindPictures } from "../keep/pictures.mjs";
import { bindSharing } from "../keep/sharing.mjs";
import { Recorder } from "../keep/video.mjs";
import { Session } from "../run/session.mjs";
import { bindPresets, followInAddressBar, openLink } from "../ui/address.mjs";
import { Chart } from "../ui/chart.mjs";
import { bindComparison } from "../ui/comparison.mjs";
import { bindControls } from "../ui/controls.mjs";
import { bindKeyboard } from "../ui/keyboard.mjs";
import { bindReadouts } from "../ui/readouts.mjs";
import { Replay } from "../ui/replay.mjs";
import { Stage } from "../ui/stage.mjs";
import { Sweep } from "../ui/sweep.mjs";
import { reportTrouble } from "../ui/trouble.mjs";

/** After a long gap, such as a hidden tab, the run goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

const session = new Session();
followInAddressBar(session);
await openLink(session, location.search);

const stage = new Stage(session);
const chart = new Chart(session);
const updateControls = bindControls(session);
const updateReadouts = bindReadouts(session);
const updateComparison = bindComparison(session);
const sweep = new Sweep(session);
const replay = new Replay(stage);
const drawing = new Drawing(stage);
const recorder = new Recorder(stage);
bindKeyboard(session);
bindPresets(session);
bindOwnData(session);
bindSharing(session);
bindFiles(session);
bindPictures(stage);

let previous = performance.now();

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000));
  previous = now;
  if (document.hidden) return;
  session.tick(seconds);
  updateComparison();
  stage.draw(seconds);
  recorder.tick(seconds);
  drawing.tick();
  sweep.tick();
  replay.tick();
  chart.draw();
  updateControls();
  updateReadouts();
  reportTrouble(session, stage.scenes);
}

frame(previous);
