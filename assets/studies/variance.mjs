/** Bias and variance: the run on screen trained on many draws of the data, with all their boundaries. */

import { contours, curve, curveOf, drawSurface, drawTruth } from "../draw/fit.mjs";
import { drawBoundary, drawOutline } from "../draw/input-space.mjs";
import { Scene } from "../draw/scene.mjs";
import { probabilityImage } from "../draw/shading.mjs";
import { boundingBox } from "../draw/view.mjs";
import { average, decompose, probabilities } from "../model/ensemble.mjs";
import { predictionsAt } from "../model/regression.mjs";
import { page } from "../run/page.mjs";
import { runLabel } from "../shell/differences.mjs";
import { threeDigits } from "../shell/format.mjs";
import { Picture } from "../widgets/frames.mjs";
import { h, html, together, useSession } from "../widgets/react.mjs";
import { letter, say, sentences } from "../words.mjs";
import { BatchStatus, figuresOf, useBatch } from "./training.mjs";

const DRAWS = 12;

/**
 * To the epoch on screen, with the same changes on the way. An edit by hand belongs to its own draw.
 * Where there is no epoch to see, or nothing has been trained, it is the last one.
 * @param {Session} session
 */
function draws({ runs, target, settings }) {
  const stop = (page.step?.figure !== "variance" && target) || settings.stop;
  return Array.from({ length: DRAWS }, (_, n) =>
    runs.map((run) => {
      const segments = run.segments
        .filter(({ start }) => start < stop)
        .map((each) => ({ ...each, state: null }));
      return Object.assign(run.again(), {
        settings: { ...run.settings, stop },
        segments,
        draw: n + 1,
      });
    }),
  ).flat();
}

/** @type {WeakMap<Frame, Scene>} */
const scenes = new WeakMap();

/**
 * @param {Run} run
 * @param {Frame | null} frame its result
 */
function sceneOf({ data, diverged }, frame) {
  if (!data || !frame || diverged) return [];
  const scene = scenes.get(frame) ?? new Scene(data, frame.state, { effort: 0.4 });
  scenes.set(frame, scene);
  return scene;
}

/**
 * @param {Scene} scene
 * @param {Float64Array[]} scores
 */
const chances = ({ layered }, scores) =>
  probabilities(scores, layered?.shape.model === "perceptron");

/**
 * The mean squared error in its parts. Where the truth is not known, the bias holds the noise.
 * @param {Scene[]} members
 * @returns {Record<string, number>}
 */
function errorOf(members) {
  if (!members.length) return {};
  const { training, labels, numeric } = members[0].data;
  if (numeric) {
    const { truth, targets, target, noise } = numeric;
    const each = members.map(({ network, path }) => [
      predictionsAt(network, path).subarray(training),
    ]);
    const wanted = (truth?.points ?? targets).subarray(training);
    const { bias, variance } = decompose(each, (_, p) => wanted[p]);
    // The average of a few fits keeps some of their variance, which is no bias.
    const kept = Math.min(bias, variance / Math.max(1, members.length - 1));
    const [squared, spread] = [bias - kept, variance + kept].map(
      (part) => part * target.scale ** 2,
    );
    return noise === undefined
      ? { bias_and_noise: squared, variance: spread }
      : { bias: squared, variance: spread, noise: noise ** 2 };
  }
  const heldOut = members.map((scene) =>
    scene.part("held out", "", () => {
      const scores = scene.network.scores(scene.path[scene.path.length - 1]);
      return chances(
        scene,
        scores.map((row) => row.subarray(training)),
      );
    }),
  );
  const { bias, variance } = decompose(heldOut, (label, p) =>
    Number(labels[training + p] === label),
  );
  return { bias_and_noise: bias, variance };
}

export function Variance() {
  const batch = useBatch(draws);
  const titles =
    useSession((session) =>
      session.runs.map((_, i) => (session.comparing ? runLabel(session, i) : "")),
    ) ?? [];
  const { runs, results } = batch;
  const bundles = titles.map((title, index) => {
    const members = runs.flatMap((run, i) =>
      i % titles.length === index ? sceneOf(run, results[i]) : [],
    );
    const parts = errorOf(members);
    return {
      title,
      index,
      members,
      parts,
      error: Object.values(parts).reduce((sum, part) => sum + part, 0),
    };
  });
  const longest = Math.max(runs[0].data?.numeric ? 0 : 0.1, ...bundles.map(({ error }) => error));
  const { own, stop } = runs[0].settings;
  const lost = runs.filter(({ diverged }) => diverged).length;
  const rows = () =>
    runs.map((run, i) => {
      const { index, parts, error } = bundles[i % bundles.length];
      const shared = { ...parts, error };
      return { run: letter(index), draw: run.draw, ...figuresOf(run, results[i]), ...shared };
    });
  const ending = sentences(
    say(own ? "variance.bootstrap" : "variance.fresh", { draws: DRAWS }),
    !runs[0].solved && say("variance.epochs", { epochs: stop }),
    lost && say("variance.lost", { lost }),
  );
  return together(
    html.div(
      { className: "dialog-bar" },
      h(BatchStatus, { name: "variance", batch, ending, rows }),
    ),
    html.div({ id: "bundles" }, ...bundles.map((bundle) => h(Bundle, { ...bundle, longest }))),
    html.p({}, say("variance.key")),
  );
}

/**
 * One run's draws: their picture, and their error as a bar in parts, which `longest` would fill.
 * @param {{title: string, index: number, members: Scene[], parts: Record<string, number>, error: number, longest: number}} properties
 */
function Bundle({ title, index, members, parts, error, longest }) {
  const entries = Object.entries(parts).map(([name, value]) => ({
    name,
    value,
    words: say(`variance.parts.${name}`, { value: threeDigits(value) }),
  }));
  const label = members.length
    ? say("variance.described", {
        draws: members.length,
        parts: entries.map(({ words }) => words).join(", "),
      })
    : say("variance.none");
  const paint = (/** @type {Panel} */ panel) => {
    const data = page.session?.runs[index]?.data ?? members[0]?.data;
    if (!data || !members.length) return;
    const painter = data.numeric ? paintCurves : paintBundle;
    panel.paint(
      boundingBox(data.numeric?.plotted ?? data.points),
      [members.length, members[0]],
      (pen) => painter(pen, data, members),
    );
  };
  return html.figure(
    {},
    html.strong({}, title),
    h(Picture, { paint, label }),
    html.div(
      { className: "error-bar" },
      ...entries.map(({ name, value }) =>
        html.i({ className: name, style: { width: `${(100 * value) / longest}%` } }),
      ),
    ),
    html.figcaption(
      {},
      ...entries.map(({ name, words }) => html.span({}, html.i({ className: name }), words)),
      members.length > 0 && html.strong({}, say("variance.error", { value: threeDigits(error) })),
    ),
  );
}

/**
 * Each draw's curve, their mean and the truth. Of surfaces, the contours at the targets' mean are drawn.
 * @param {Pen} pen
 * @param {Data} data
 * @param {Scene[]} members
 */
function paintCurves(pen, data, members) {
  const flat = data.shape.inputs === 1;
  const [mean] = average(
    members.map((scene) => [
      flat ? curveOf(scene, pen.view).ys : scene.map(pen.view, true).scores[1],
    ]),
  );
  const lattice = flat ? null : members[0].map(pen.view, true).lattice;
  if (lattice) drawSurface(pen, lattice, mean);
  for (const scene of members) drawOutline(pen, scene, true, pen.theme.accent, 1, 0.55);
  const middle = lattice
    ? contours(pen, lattice, mean, [0])
    : curve(pen, curveOf(members[0], pen.view).xs, mean);
  pen.stroke(middle, pen.theme.ink, 3 * pen.size);
  drawTruth(pen, data, [0]);
  pen.axes(data.numeric?.axes ?? null);
}

/**
 * @param {Pen} pen
 * @param {Data} data
 * @param {Scene[]} members
 */
function paintBundle(pen, data, members) {
  const maps = members.map((scene) => scene.map(pen.view, true));
  const each = members.map((scene, i) =>
    scene.part("chances", pen.view.key, () => chances(scene, maps[i].scores)),
  );
  const mean = average(each).map((row) => row.map((chance) => Math.log(chance + 1e-9)));
  const [{ lattice }] = maps;
  pen.image(probabilityImage(lattice, mean, 2, false), lattice);
  pen.context.globalAlpha = 0.6;
  pen.points(data, data.points, (index) => index >= data.training);
  for (const { scores } of maps) drawBoundary(pen, lattice, scores, pen.theme.accent, 1, 0.55);
  drawBoundary(pen, lattice, mean, pen.theme.ink, 3);
  pen.axes(data.axes);
}
