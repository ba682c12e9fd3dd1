/** Bias and variance: the run on screen trained on many draws of the data, with all their boundaries. */

import { drawBoundary } from "../draw/input-space.mjs";
import { Scene } from "../draw/scene.mjs";
import { probabilityImage } from "../draw/shading.mjs";
import { boundingBox } from "../draw/view.mjs";
import { average, decompose, probabilities } from "../model/ensemble.mjs";
import { page } from "../run/page.mjs";
import { runLabel } from "../shell/differences.mjs";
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

/** @param {Scene[]} members */
function errorOf(members) {
  if (!members.length) return { bias: 0, variance: 0 };
  const { training, labels } = members[0].data;
  const heldOut = members.map((scene) =>
    scene.part("held out", "", () => {
      const scores = scene.network.scores(scene.path[scene.path.length - 1]);
      return chances(
        scene,
        scores.map((row) => row.subarray(training)),
      );
    }),
  );
  return decompose(heldOut, labels.slice(training));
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
    return { title, index, members, ...errorOf(members) };
  });
  const longest = Math.max(0.1, ...bundles.map(({ bias, variance }) => bias + variance));
  const { own, stop } = runs[0].settings;
  const lost = runs.filter(({ diverged }) => diverged).length;
  const rows = () =>
    runs.map((run, i) => {
      const { index, bias, variance } = bundles[i % bundles.length];
      const shared = { bias_and_noise: bias, variance, error: bias + variance };
      return { run: letter(index), draw: run.draw, ...figuresOf(run, results[i]), ...shared };
    });
  const ending = sentences(
    say(own ? "variance.bootstrap" : "variance.fresh", { draws: DRAWS, epochs: stop }),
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
 * One run's draws: their picture, and their error as a bar in two parts, which `longest` would fill.
 * @param {{title: string, index: number, members: Scene[], bias: number, variance: number, longest: number}} properties
 */
function Bundle({ title, index, members, bias, variance, longest }) {
  const texts = {
    bias: say("variance.bias", { value: bias.toFixed(3) }),
    variance: say("variance.variance", { value: variance.toFixed(3) }),
  };
  const label = members.length
    ? say("variance.described", { draws: members.length, ...texts })
    : say("variance.none");
  const paint = (/** @type {Panel} */ panel) => {
    const data = page.session?.runs[index]?.data ?? members[0]?.data;
    if (data)
      panel.paint(boundingBox(data.points), [members.length, members[0]], (pen) =>
        paintBundle(pen, data, members),
      );
  };
  const figures =
    members.length > 0 &&
    together(
      html.span({}, html.i({ className: "bias" }), texts.bias),
      html.span({}, html.i({ className: "variance" }), texts.variance),
      html.strong({}, say("variance.error", { value: (bias + variance).toFixed(3) })),
    );
  return html.figure(
    {},
    html.strong({}, title),
    h(Picture, { paint, label }),
    html.div(
      { className: "error-bar" },
      ...Object.entries({ bias, variance }).map(([className, value]) =>
        html.i({ className, style: { width: `${(100 * value) / longest}%` } }),
      ),
    ),
    html.figcaption({}, figures),
  );
}

/**
 * @param {Pen} pen
 * @param {Data} data
 * @param {Scene[]} members
 */
function paintBundle(pen, data, members) {
  if (!members.length) return;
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
