/** Says what is wrong with a run, and what to do about it. */

import { config } from "../config.mjs";
import { notify, OFFLINE } from "../shell/notices.mjs";

/**
 * @param {Session} session
 * @param {Scene[]} scenes
 */
export function reportTrouble(session, scenes) {
  const { runs, cursor } = session;
  const offline = runs.some((run) => run.failures > 0);
  notify("offline", offline ? `${OFFLINE} The run carries on when it is back.` : "");

  const refusal = runs.find((run) => run.refusal)?.refusal;
  notify("refused", refusal ? `The server refused this run: ${refusal}` : "");

  /** @type {[string, () => void]} */
  const action = ["Start over", () => session.restart()];
  const diverged = runs.find((run) => run.divergedAt <= cursor);
  let text = "";
  if (diverged) {
    const lower =
      diverged.settingsAt(cursor).l2 > 0 ? "the learning rate or λ" : "the learning rate";
    const which = runs.length > 1 ? `Run ${"AB"[runs.indexOf(diverged)]}` : "Training";
    text = `${which} diverged after epoch ${diverged.divergedAt}, the last good one. Lower ${lower}.`;
  } else if (scenes.some(isScattered)) {
    text =
      "Training threw most gaussians far from the data. Lower the learning rate and start over.";
  }
  notify("diverged", text, { action });

  const { high } = config.settings.stop;
  const over = `Epoch ${high} is the last that the playground trains.`;
  notify("limit", cursor >= high ? over : "", { tone: "note", action });
}

/**
 * A gaussian that is thrown out of reach gets no gradient, and so never comes back.
 * @param {Scene} scene
 */
function isScattered({ field, box }) {
  if (!field) return false;
  const { centers, shape } = field;
  const reach =
    Math.hypot(box.right - box.left, box.top - box.bottom) / 2 + 2 / Math.sqrt(shape.gamma);
  let lost = 0;
  for (let i = 0; i < centers.length; i += shape.dims) {
    if (Math.hypot(...centers.subarray(i, i + shape.dims)) > reach) lost++;
  }
  return lost > shape.gaussians / 2;
}
