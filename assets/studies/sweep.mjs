/** Trains the run on screen again for nine values of one setting, and shows them side by side. */

import { plotSweep } from "../charts/sweep-chart.mjs";
import { config, matters, regularizers } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { Camera } from "../run/camera.mjs";
import { Run } from "../run/run.mjs";
import { find, make, onAction, setText } from "../shell/dom.mjs";
import { dataName, equation, percent } from "../shell/format.mjs";
import { letter, say } from "../words.mjs";
import { BatchDialog } from "./batch-dialog.mjs";

const REPLOT_MS = 500;

export class Sweep {
  #dialog = new BatchDialog("sweep");
  /** @type {HTMLSelectElement} */
  #choice = find("#sweep-setting");
  /** @type {HTMLSelectElement} */
  #view = find("#sweep-view");
  /** @type {Tile[]} */
  #tiles = [];
  #plotted = { count: -1, time: 0 };

  /**
   * @param {Session} session
   * @param {(run: Run) => void} openRun what a click on one of them does
   */
  constructor(session, openRun = (run) => session.load([run], run.settings.stop)) {
    this.session = session;
    this.openRun = openRun;
    onAction("sweep", () => {
      if (session.playing) session.pause();
      const { settings } = session;
      for (const option of this.#choice.options) option.disabled = !matters(option.value, settings);
      if (!this.#dialog.knows(this.#variations) || regularizers().includes(this.#choice.value))
        this.#choice.value = matters("l2", settings) ? session.display.regularizer : "lr";
      this.#dialog.element.showModal();
      this.start();
    });
    for (const menu of [this.#choice, this.#view])
      menu.addEventListener("change", () => this.#choose());
  }

  /** @param {string} name of the setting to sweep */
  start(name = this.#choice.value) {
    this.#choice.value = name;
    const { settings, display } = this.session;
    const aboutFolds = settings.model === "vfnn" && display.folds && !settings.flip;
    if (!this.#dialog.knows(this.#variations))
      this.#view.value = aboutFolds ? "transformed" : "input";
    this.#choose();
  }

  get #setting() {
    return config.settings[this.#choice.value];
  }

  /** The settings on screen, with each value of the swept one. */
  get #variations() {
    const { name, sweep } = this.#setting;
    return sweep.map((value) => new Run({ ...this.session.settings, [name]: value }));
  }

  /** Shows the sweep that belongs to the settings on screen, which may be a new one. */
  #choose() {
    this.#dialog.choose(this.#variations);
    const [setting, input] = [this.#setting, this.#view.value === "input"];
    this.#tiles = setting.sweep.map(
      (value, index) => new Tile(equation(setting, value), input, () => this.#open(index)),
    );
    find("#sweep-strip").replaceChildren(...this.#tiles.map(({ button }) => button));
    this.#plotted = { count: -1, time: -Infinity };
    this.tick();
  }

  /** @param {number} index */
  #open(index) {
    const run = this.#variations[index];
    if (this.#dialog.element.matches(":modal")) this.#dialog.element.close();
    this.openRun(run);
  }

  /** Call on every frame. */
  tick() {
    if (!this.#dialog.element.open) return;
    const [{ batch }, { comparing, runs, run, settings }] = [this.#dialog, this.session];
    const facts = {
      runs: batch.runs.length,
      epochs: settings.stop,
      data: dataName(settings),
      run: letter(runs.indexOf(run)),
    };
    this.#dialog.tick(say(comparing ? "sweep.done_for" : "sweep.done", facts));
    const results = batch.results.map((frame, i) =>
      batch.runs[i].divergedAt < Infinity ? null : frame,
    );
    const losses = results.map((frame) => frame?.test_loss ?? Infinity);
    const best = batch.finished && results.some(Boolean) ? losses.indexOf(Math.min(...losses)) : -1;
    for (const [index, tile] of this.#tiles.entries()) tile.show(batch, index, index === best);

    const due = !batch.training.length || performance.now() > this.#plotted.time + REPLOT_MS;
    if (batch.done === this.#plotted.count || !due) return;
    this.#plotted = { count: batch.done, time: performance.now() };
    plotSweep(this.#setting, results, best, settings.model === "vfnn", (i) => this.#open(i));
  }
}

/** One run's picture and figure, on a button that opens it. */
class Tile {
  #note = make("small");
  #panel;
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {string} title
   * @param {boolean} input whether it shows the input space, rather than the transformed one
   * @param {() => void} onclick
   */
  constructor(title, input, onclick) {
    this.input = input;
    const canvas = make("canvas");
    const view = make("span", { className: "view", ariaHidden: "true" }, canvas);
    this.button = make("button", { onclick }, view, make("strong", {}, title), this.#note);
    this.#panel = new Panel(canvas, input ? paintInputSpace : paintThumbnail, new Camera());
  }

  /**
   * @param {import("../run/batch.mjs").Batch} batch
   * @param {number} index
   * @param {boolean} best
   */
  show({ runs, results, cancelled, training }, index, best) {
    const [run, result] = [runs[index], results[index]];
    if (!result || !run.data) {
      const busy = training.includes(run) ? say("sweep.training") : say("sweep.waiting");
      setText(this.#note, cancelled ? say("sweep.cancelled") : busy);
      return;
    }
    this.#scene ??= new Scene(run.data, result.state, { effort: 1.5 });
    const box = this.input ? this.#scene.box : transformedBox(this.#scene, this.#panel.camera);
    this.#panel.show(this.#scene, box, {
      resting: false,
      flowTime: 1,
      overlay: "none",
      heldout: !this.input,
      folds: !this.input,
    });
    const { folded, test_accuracy } = result;
    const figure =
      folded === null || this.input
        ? say("sweep.held_out", { accuracy: percent(test_accuracy) })
        : say("sweep.folded", { share: percent(folded) });
    const note =
      result.residual > config.residualLimit ? say("sweep.unsolved", { figure }) : figure;
    setText(this.#note, run.divergedAt < Infinity ? say("sweep.diverged") : note);
    this.button.classList.add("done");
    this.button.classList.toggle("best", best);
  }
}
