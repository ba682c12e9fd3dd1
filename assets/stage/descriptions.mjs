/** What each canvas shows, in words, for those who cannot see it. */

import { config } from "../config.mjs";
import { stalledIn } from "../draw/units.mjs";
import { describe, find } from "../shell/dom.mjs";
import {
  equation,
  fourDigits,
  heldOutScore,
  percent,
  threeDigits,
  trainingScore,
} from "../shell/format.mjs";
import { letter, say, sentences } from "../words.mjs";

/** A screen reader reads a focused label again whenever it changes. */
const PAUSE_MS = 2000;

/** @type {Record<string, [string, (frame: Frame) => string]>} The chart's leading curve. */
const CURVES = {
  loss: ["readouts.train-loss", (frame) => fourDigits(frame.train_loss)],
  accuracy: ["readouts.train-accuracy", trainingScore],
  error: ["readouts.train-error", trainingScore],
  folded: ["chart.names.folded", (frame) => percent(frame.folded ?? 0)],
  vote: ["readouts.vote", heldOutScore],
  copies: ["readouts.copies", ({ copies }) => (copies === null ? "…" : percent(copies))],
  gradients: [
    "chart.names.gradients",
    ({ gradients }) => gradients?.map(threeDigits).join(", ") ?? "…",
  ],
};

/**
 * One text for each panel.
 * @param {Scene} scene
 * @param {Frame} frame
 */
function panelTexts(scene, frame) {
  const { data, field, layered } = scene;
  const folds = frame.folded
    ? say("described.folded", { share: percent(frame.folded) })
    : say("described.no_folds");
  const input = say("described.input", {
    points: data.training,
    classes: new Set(data.labels).size,
    score: heldOutScore(frame),
  });
  const landing = say("described.landing", { score: trainingScore(frame) });
  if (!field) {
    const count = layered ? stalledIn(scene, layered).flat().filter(Boolean).length : 0;
    const dead = layered?.shape.activation === "relu";
    const [sizes, length] = [
      layered?.shape.sizes.join(", "),
      Math.sqrt(frame.field_size).toFixed(2),
    ];
    return [
      input,
      sentences(
        say("described.layers", { sizes, length }),
        count > 0 && `${say(dead ? "diagram.dead" : "diagram.saturated", { count })}.`,
      ),
      sentences(say("described.last_layer"), landing),
    ];
  }
  const { gaussians, steps, elements, knots } = field.shape;
  const size = say("described.gaussians", { count: gaussians });
  if (data.generating)
    return [
      say("described.pairs", { points: data.training }),
      sentences(size, knots > 1 && say("described.changing", { knots })),
      say("described.samples", { count: steps, score: heldOutScore(frame) }),
    ];
  if (!data.training)
    return [
      say("described.regions", { classes: data.classes.length }),
      size,
      sentences(say("described.grid", { count: steps }), folds),
    ];
  const thinned = frame.epoch && (frame.active ?? gaussians) < gaussians;
  const ofField = sentences(
    size,
    elements !== "push" && `${equation(config.settings.elements, elements)}.`,
    say("described.typical", { length: Math.sqrt(frame.field_size / gaussians).toFixed(2) }),
    thinned && say("described.left", { active: frame.active }),
    knots > 1 && say("described.changing", { knots }),
  );
  return [input, ofField, sentences(say("described.points", { count: steps }), landing, folds)];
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
        for (const { canvas } of panels) describe(canvas, say("described.loading"));
        return [];
      }
      last = performance.now();
      const ofRun = (/** @type {unknown} */ subject) =>
        session.comparing ? say("compare.of_run", { subject, run: letter(index) }) : subject;
      const texts = panelTexts(scene, now);
      if (session.showsLandscape)
        texts[2] = say("described.landscape", { loss: fourDigits(now.train_loss) });
      texts.forEach((text, i) => {
        const { canvas } = panels[i];
        const title = canvas.closest("figure")?.querySelector("h2 > :last-child")?.textContent;
        const subject = ofRun(title);
        const heading = hasPoints
          ? say("described.at_epoch", { subject, epoch: now.epoch })
          : subject;
        describe(canvas, `${heading}. ${text}`);
      });
      if (!hasPoints) return [];
      const ends = [...new Set([first, now])].map((end) =>
        say("described.value", { value: value(end), epoch: end.epoch }),
      );
      return `${ofRun(say(measure))}: ${ends.join(", ")}.`;
    });
    describe(chart, [say("described.chart"), ...curves].join(" "));
  };
}
