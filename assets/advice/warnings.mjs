/** Says what is wrong with a run, with a button that puts it right. */

import { config } from "../config.mjs";
import { equation } from "../shell/format.mjs";
import { notify } from "../shell/notices.mjs";
import { letter, say } from "../words.mjs";
import { causes, isDead, lowerRate, shortcoming } from "./diagnosis.mjs";

const NO_POINTS =
  "A saved model holds no points, so it has no scores and cannot be trained here. To see it on " +
  "its points, call vfnn_app.show(model, X, y) in a notebook. Choosing data starts a new run.";

/** @typedef {(index: number, name: string) => boolean} Intended Whether a run is meant to fail by a setting. */

/**
 * Returns the function that brings the notices up to date; call it after each change.
 * @param {Stage} stage
 * @param {Intended} intended
 */
export function bindWarnings({ session, allRows }, intended) {
  /** @type {unknown[]} */
  let judged = [];
  return () => {
    const { runs, cursor, epoch, setAside, measured } = session;
    const offline = runs.some((run) => run.loader.failures > 0);
    notify(
      "offline",
      offline ? `${say("server.offline")} The run carries on when it is back.` : "",
    );

    const refusal = runs.find((run) => run.loader.refusal)?.loader.refusal;
    notify("refused", refusal ? `This run was refused: ${refusal}` : "");

    notify("set-aside", setAside ? "What you set by hand is not in the run on screen." : "", {
      tone: "note",
      action: ["Bring it back", () => session.setAside?.()],
    });

    const { hasPoints } = session.run;
    notify("no-points", hasPoints ? "" : NO_POINTS, { tone: "note" });

    const { high } = config.settings.stop;
    const over = cursor >= high ? `Epoch ${high} is the last that the playground trains.` : "";
    notify("limit", over, { tone: "note", action: ["Start over", () => session.restart()] });

    const basis = runs.flatMap((run, i) => [run.segments, run.divergedAt, allRows[i].scene]);
    basis.push(epoch, Number(measured));
    if (basis.every((part, i) => part === judged[i])) return;
    judged = basis;
    for (const index of [0, 1]) {
      const found =
        runs[index]?.hasPoints &&
        measured &&
        diagnose(session, index, allRows[index].scene, intended);
      const { text = "", cure = {} } = found || {};
      const changes = Object.keys(cure).map((name) => equation(config.settings[name], cure[name]));
      const apply = () => {
        session.restart(cure, "flip" in cure ? session.runs : [session.runs[index]]);
        session.play();
      };
      notify(`dead ${index}`, text, { action: [`Start over with ${changes.join(", ")}`, apply] });
    }
  };
}

/**
 * @param {Session} session
 * @param {number} index
 * @param {Scene | null} scene
 * @param {Intended} intended
 * @returns {{text: string, cure: Settings} | undefined}
 */
function diagnose({ runs, epoch, comparing }, index, scene, intended) {
  const run = runs[index];
  const which = comparing ? `Run ${letter(index)}` : "Training";
  const lower = { lr: lowerRate(run, epoch) };
  if (run.divergedAt <= epoch) {
    const text = `${which} diverged after epoch ${epoch}, the last good one. Lower the learning rate.`;
    // The penalty alone flies apart once ηλ passes 1.
    const calm = Math.min(lower.lr, Number((0.2 / run.settingsAt(epoch).l2).toPrecision(1)));
    return { text, cure: { lr: calm } };
  }
  if (
    scene?.data === run.data &&
    !run.edits.length &&
    isScattered(scene) &&
    !intended(index, "lr")
  ) {
    const text = `${which} threw most gaussians far from the data, and a lower learning rate does not bring them back.`;
    return { text, cure: lower };
  }
  const found = causes(run, epoch).filter(({ name }) => !intended(index, name));
  if (!found.length || !isDead(run, epoch)) {
    const flaw = shortcoming(run, epoch);
    if (!flaw || (flaw.name && intended(index, flaw.name))) return;
    return { text: comparing ? `${which}: ${flaw.why}` : flaw.why, cure: flaw.cure };
  }
  const cure = Object.assign({}, ...found.map((cause) => cause.cure));
  return { text: `${which} does no better than guessing: ${found[0].why}.`, cure };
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
