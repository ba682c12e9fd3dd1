/** What each canvas shows, in words, for those who cannot see it. */

import { percent } from "./format.mjs";

/** @import { Frame } from "../run/history.mjs" */
/** @import { Scene } from "../draw/scene.mjs" */
/** @import { Stage } from "./stage.mjs" */

/** A screen reader reads a focused label again whenever it changes. */
const PAUSE_MS = 2000;

/**
 * @param {Scene} scene
 * @param {Frame} frame
 */
function describe({ data, field, layered }, frame) {
  const points = `${data.training} training points in ${data.classes.length} classes`;
  const folds = frame.folded ? `${percent(frame.folded)} of the plane is folded.` : "No folds.";
  const size = Math.sqrt(frame.field_size / (field?.shape.gaussians ?? 1)).toFixed(2);
  const moves = field
    ? `after ${field.shape.steps} ${field.shape.steps > 1 ? "steps" : "step"} along the field`
    : "as the last layer sees them";
  return [
    `${points}. The boundary gets ${percent(frame.test_accuracy)} of the held-out points right.`,
    field
      ? `${field.shape.gaussians} gaussians, whose vectors are typically ${size} long.`
      : `Layers of ${layered?.shape.sizes.join(", ")} units. Together the weights measure ${size}.`,
    `The points ${moves}. ${percent(frame.train_accuracy)} of the training points land on their own side. ${field ? folds : ""}`,
  ];
}

/**
 * Returns the function that brings them up to date; call it on every frame.
 * @param {Stage} stage
 */
export function bindDescriptions(stage) {
  const { session } = stage;
  let last = -Infinity;
  return () => {
    if (session.playing && performance.now() < last + PAUSE_MS) return;
    stage.rows.forEach(({ scene, panels }, index) => {
      const frame = session.runs[index].history.before(session.epoch);
      if (!scene || !frame) return;
      last = performance.now();
      const run = session.comparing ? `, run ${"AB"[index]}` : "";
      describe(scene, frame).forEach((words, i) => {
        const { canvas } = panels[i];
        const title = canvas.closest("figure")?.querySelector("h2 > :last-child")?.textContent;
        const label = `${title}${run}, at epoch ${frame.epoch}. ${words}`.trim();
        if (canvas.ariaLabel !== label) canvas.ariaLabel = label;
      });
    });
  };
}
