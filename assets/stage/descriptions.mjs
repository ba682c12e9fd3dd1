/** What each canvas shows, in words, for those who cannot see it. */

import { config } from "../config.mjs";
import { describe, find } from "../shell/dom.mjs";
import { equation, fourDigits, percent } from "../shell/format.mjs";

/** A screen reader reads a focused label again whenever it changes. */
const PAUSE_MS = 2000;

/** @type {Record<string, [string, (frame: Frame) => string]>} The chart's leading curve. */
const CURVES = {
  loss: ["Training loss", (frame) => fourDigits(frame.train_loss)],
  accuracy: ["Training accuracy", (frame) => percent(frame.train_accuracy)],
  folded: ["Folded share", (frame) => percent(frame.folded ?? 0)],
};

/**
 * One text for each panel.
 * @param {Scene} scene
 * @param {Frame} frame
 */
function panelTexts({ data, field, layered }, frame) {
  const folds = frame.folded ? `${percent(frame.folded)} of the plane is folded.` : "No folds.";
  if (field && !data.training)
    return [
      `The regions of a saved model's ${data.classes.length} classes, without points.`,
      `${counted(field.shape.gaussians, "gaussian")}.`,
      `A grid after ${counted(field.shape.steps, "step")} along the field. ${folds}`,
    ];
  const input =
    `${data.training} training points in ${new Set(data.labels).size} classes. ` +
    `The boundary gets ${percent(frame.test_accuracy)} of the held-out points right.`;
  const landing = `${percent(frame.train_accuracy)} of the training points land on their own side.`;
  if (!field) {
    const length = Math.sqrt(frame.field_size).toFixed(2);
    return [
      input,
      `Layers of ${layered?.shape.sizes.join(", ")} units. Together the weights measure ${length}.`,
      `The points as the last layer sees them. ${landing}`,
    ];
  }
  const { gaussians, steps, elements, knots } = field.shape;
  const kinds = elements === "push" ? "" : ` ${equation(config.settings.elements, elements)}.`;
  const changing = knots > 1 ? ` They change in flow time, through ${knots} knots.` : "";
  const length = Math.sqrt(frame.field_size / gaussians).toFixed(2);
  const left =
    frame.epoch && (frame.active ?? gaussians) < gaussians ? ` ${frame.active} are left.` : "";
  return [
    input,
    `${counted(gaussians, "gaussian")}.${kinds} A typical vector is ${length} long.${left}${changing}`,
    `The points after ${counted(steps, "step")} along the field. ${landing} ${folds}`,
  ];
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns the function that brings them up to date; call it after each change.
 * @param {Stage} stage
 */
export function bindDescriptions(stage) {
  const { session } = stage;
  const chart = find("#chart > svg");
  let last = -Infinity;
  return () => {
    if (session.playing && performance.now() < last + PAUSE_MS) return;
    const [measure, value] = CURVES[session.display.chart];
    const curves = stage.rows.flatMap(({ scene, panels }, index) => {
      const { history, hasPoints } = session.runs[index];
      const [first, now] = [history.frames[0], history.before(session.epoch)];
      if (!now || scene?.data !== session.runs[index].data) {
        for (const { canvas } of panels) describe(canvas, "Loading.");
        return [];
      }
      last = performance.now();
      const run = session.comparing ? `, run ${"AB"[index]}` : "";
      panelTexts(scene, now).forEach((text, i) => {
        const { canvas } = panels[i];
        const title = canvas.closest("figure")?.querySelector("h2 > :last-child")?.textContent;
        describe(canvas, `${title}${run}${hasPoints ? `, at epoch ${now.epoch}` : ""}. ${text}`);
      });
      if (!hasPoints) return [];
      const ends = [...new Set([first, now])].map((end) => `${value(end)} at epoch ${end.epoch}`);
      return `${measure}${run}: ${ends.join(", ")}.`;
    });
    describe(chart, ["Chart by epoch.", ...curves].join(" "));
  };
}
