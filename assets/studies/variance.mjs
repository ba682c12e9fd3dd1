/** Bias and variance: the same settings trained on many draws of the data, with all their boundaries. */

import { drawBoundary } from "../draw/input-space.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { probabilityImage } from "../draw/shading.mjs";
import { boundingBox } from "../draw/view.mjs";
import { average, decompose, probabilities } from "../model/ensemble.mjs";
import { Camera } from "../run/camera.mjs";
import { Run } from "../run/run.mjs";
import { runLabel } from "../shell/differences.mjs";
import { describe, find, make, onAction, setText } from "../shell/dom.mjs";
import { say, sentences } from "../words.mjs";
import { BatchDialog } from "./batch-dialog.mjs";

const DRAWS = 12;

export class Variance {
  #dialog = new BatchDialog("variance");
  /** @type {Bundle[]} One for each run on screen. */
  #bundles = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    onAction("variance", () => {
      if (session.playing) session.pause();
      this.start();
      this.#dialog.element.showModal();
    });
  }

  start() {
    const { session } = this;
    const { runs, cursor, comparing } = session;
    const draws = Array.from({ length: DRAWS }, (_, n) =>
      runs.map((run) => Object.assign(new Run(run.settingsAt(cursor)), { draw: n + 1 })),
    );
    this.#dialog.choose(draws.flat());
    this.#bundles = runs.map((run, i) => new Bundle(comparing ? runLabel(session, i) : "", run));
    find("#bundles").replaceChildren(...this.#bundles.map(({ element }) => element));
  }

  /** Call on every frame. */
  tick() {
    if (!this.#dialog.element.open) return;
    const { runs, results } = this.#dialog.batch;
    const { own, stop } = runs[0].settings;
    const lost = runs.filter(({ divergedAt }) => divergedAt < Infinity).length;
    const facts = { draws: DRAWS, epochs: stop };
    const done = say(own ? "variance.bootstrap" : "variance.fresh", facts);
    this.#dialog.tick(sentences(done, lost && say("variance.lost", { lost })));
    // One more boundary a frame, so that the page keeps answering.
    const next = runs.findIndex((run, i) => results[i] && !this.#bundleOf(i).has.has(run));
    if (next >= 0) this.#bundleOf(next).add(runs[next], /** @type {Frame} */ (results[next]));
    const errors = this.#bundles.map(({ bias, variance }) => bias + variance);
    for (const bundle of this.#bundles) bundle.show(Math.max(0.1, ...errors));
  }

  /** @param {number} index in the batch */
  #bundleOf(index) {
    return this.#bundles[index % this.#bundles.length];
  }
}

/** One run's draws: their picture, and their error as a bar in two parts. */
class Bundle {
  /** @type {Set<Run>} */
  has = new Set();
  bias = 0;
  variance = 0;
  /** @type {{scene: Scene, heldOut: Float64Array[]}[]} */
  #members = [];
  #figures = [make("span", { className: "bias" }), make("span", { className: "variance" })];
  #total = make("strong");
  #panel;

  /**
   * @param {string} title
   * @param {Run} original
   */
  constructor(title, original) {
    const canvas = make("canvas");
    this.original = original;
    this.element = make(
      "figure",
      {},
      make("strong", {}, title),
      make("div", { className: "view" }, canvas),
      make("div", { className: "error-bar" }),
      make("figcaption", {}, ...this.#figures, this.#total),
    );
    this.#panel = new Panel(canvas, () => {}, new Camera());
    describe(canvas, say("variance.none"));
  }

  /**
   * @param {Run} run
   * @param {Frame} frame
   */
  add(run, { state }) {
    this.has.add(run);
    if (!run.data || run.divergedAt < Infinity) return;
    const { training, labels } = run.data;
    const scene = new Scene(run.data, state, { effort: 0.4 });
    const scores = scene.network.scores(scene.path[scene.path.length - 1]);
    const heldOut = this.#chances(scores.map((row) => row.subarray(training)));
    this.#members.push({ scene, heldOut });
    Object.assign(
      this,
      decompose(
        this.#members.map((each) => each.heldOut),
        labels.slice(training),
      ),
    );
    const [bias, variance] = [
      say("variance.bias", { value: this.bias.toFixed(3) }),
      say("variance.variance", { value: this.variance.toFixed(3) }),
    ];
    setText(this.#figures[0], bias);
    setText(this.#figures[1], variance);
    setText(this.#total, say("variance.error", { value: (this.bias + this.variance).toFixed(3) }));
    describe(
      this.#panel.canvas,
      say("variance.described", { draws: this.#members.length, bias, variance }),
    );
  }

  /** @param {Float64Array[]} scores */
  #chances(scores) {
    return probabilities(scores, this.original.settings.model === "perceptron");
  }

  /** @param {number} longest the error that fills the bar */
  show(longest) {
    const [members, { style }] = [this.#members, this.element];
    if (!members.length) return;
    style.setProperty("--bias", `${(100 * this.bias) / longest}%`);
    style.setProperty("--error", `${(100 * (this.bias + this.variance)) / longest}%`);
    const data = this.original.data ?? members[0].scene.data;
    this.#panel.paint(boundingBox(data.points), [members.length], (pen) => {
      const maps = members.map(({ scene }) => scene.map(pen.view, true));
      const chances = members.map(({ scene }, i) =>
        scene.part("chances", pen.view.key, () => this.#chances(maps[i].scores)),
      );
      const mean = average(chances).map((row) => row.map((chance) => Math.log(chance + 1e-9)));
      const [{ lattice }] = maps;
      pen.image(probabilityImage(lattice, mean, 2, false), lattice);
      pen.context.globalAlpha = 0.6;
      pen.points(data, data.points, (index) => index >= data.training);
      for (const { scores } of maps) drawBoundary(pen, lattice, scores, pen.theme.accent, 1, 0.55);
      drawBoundary(pen, lattice, mean, pen.theme.ink, 3);
      pen.axes(data.axes);
    });
  }
}
