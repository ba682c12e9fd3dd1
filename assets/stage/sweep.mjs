/** Trains the run on screen again for nine values of one setting, and shows them side by side. */

import { onPointClick } from "../charts/plotly.mjs";
import { plotSweep } from "../charts/sweep-chart.mjs";
import { config, matters } from "../config.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { Batch } from "../run/batch.mjs";
import { Camera } from "../run/camera.mjs";
import { Run } from "../run/run.mjs";
import { find, make, onAction, setText } from "../shell/dom.mjs";
import { equation, percent } from "../shell/format.mjs";
import { OFFLINE } from "../shell/notices.mjs";

const REPLOT_MS = 500;

export class Sweep {
  /** @type {HTMLDialogElement} */
  #dialog = find("#sweep");
  /** @type {HTMLSelectElement} */
  #choice = find("#sweep-setting");
  #toggle = find('[data-action="toggle-sweep"]');
  /** @type {Map<string, Batch>} Every sweep so far, under all that decides its results. */
  #batches = new Map();
  #batch = new Batch([]);
  /** @type {Tile[]} */
  #tiles = [];
  #plotted = { count: -1, time: 0 };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    onAction("sweep", () => {
      if (session.playing) session.pause();
      const options = [...this.#choice.options];
      for (const option of options) option.disabled = !matters(option.value, session.settings);
      if (!this.#batches.has(this.#key))
        this.#choice.value = matters("l2", session.settings) ? "l2" : "lr";
      this.#dialog.showModal();
      this.#choose();
    });
    this.#choice.addEventListener("change", () => this.#choose());
    this.#toggle.addEventListener("click", () => {
      this.#batch.cancelled = !this.#batch.cancelled;
      this.#batch.rest();
    });
    this.#dialog.addEventListener("close", () => this.#batch.rest());
  }

  get #setting() {
    return config.settings[this.#choice.value];
  }

  /** The settings on screen, with each value of the swept one. */
  get #variations() {
    const { name, sweep } = this.#setting;
    return sweep.map((value) => ({ ...this.session.settings, [name]: value }));
  }

  get #key() {
    const { name: swept } = this.#setting;
    const { settings } = this.session;
    const fixed = Object.keys(config.settings).filter((name) => ![swept, "speed"].includes(name));
    return JSON.stringify([swept, settings.own, fixed.map((name) => settings[name])]);
  }

  /** Shows the sweep that belongs to the settings on screen, which may be a new one. */
  #choose() {
    this.#batch.rest();
    this.#batch = this.#batches.get(this.#key) ?? new Batch(this.#variations);
    this.#batches.set(this.#key, this.#batch);
    const setting = this.#setting;
    this.#tiles = setting.sweep.map(
      (value, index) => new Tile(equation(setting, value), () => this.#open(index)),
    );
    find("#sweep-strip").replaceChildren(...this.#tiles.map(({ button }) => button));
    this.#plotted = { count: -1, time: -Infinity };
    this.tick();
  }

  /** @param {number} index */
  #open(index) {
    const settings = this.#variations[index];
    this.#dialog.close();
    this.session.load([new Run(settings)], settings.stop);
  }

  /** Call on every frame. */
  tick() {
    if (!this.#dialog.open) return;
    const batch = this.#batch;
    batch.tick();
    for (const [index, tile] of this.#tiles.entries()) tile.show(batch, index);
    setText(find("#sweep-status"), statusOf(batch));
    setText(this.#toggle, batch.cancelled ? "Continue" : "Cancel");
    this.#toggle.hidden = batch.finished;

    onPointClick("sweep-chart", (index) => this.#open(index));
    const due = !batch.training.length || performance.now() > this.#plotted.time + REPLOT_MS;
    if (batch.done === this.#plotted.count || !due) return;
    this.#plotted = { count: batch.done, time: performance.now() };
    plotSweep(
      this.#setting,
      batch.runs.map((run, index) => (run.divergedAt < Infinity ? null : batch.results[index])),
      batch.runs[0].settings.model === "vfnn",
    );
  }
}

/** @param {Batch} batch */
function statusOf({ runs, done, finished, cancelled, training }) {
  if (training.some((run) => run.failures)) return OFFLINE;
  if (!finished) return `${cancelled ? "Cancelled" : "Training"}: ${done} of ${runs.length} done.`;
  const { stop, own, dataset } = runs[0].settings;
  return `${done} runs of ${stop} epochs on ${own?.name ?? dataset}. Click one to open it.`;
}

/** One run's picture and figure, on a button that opens it. */
class Tile {
  #note = make("small");
  #panel;
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {string} title
   * @param {() => void} onclick
   */
  constructor(title, onclick) {
    const canvas = make("canvas");
    const view = make("span", { className: "view", ariaHidden: "true" }, canvas);
    this.button = make("button", { onclick }, view, make("strong", {}, title), this.#note);
    this.#panel = new Panel(canvas, paintThumbnail, new Camera());
  }

  /**
   * @param {Batch} batch
   * @param {number} index
   */
  show({ runs, results, cancelled, training }, index) {
    const [run, result] = [runs[index], results[index]];
    if (!result || !run.data) {
      const busy = training.includes(run) ? "training" : "waiting";
      setText(this.#note, cancelled ? "cancelled" : busy);
      return;
    }
    this.#scene ??= new Scene(run.data, result.state, { effort: 1.5 });
    this.#panel.show(this.#scene, transformedBox(this.#scene, this.#panel.camera));
    const { folded, test_accuracy } = result;
    const figure =
      folded === null ? `accuracy ${percent(test_accuracy)}` : `folded ${percent(folded)}`;
    setText(this.#note, run.divergedAt < Infinity ? "diverged" : figure);
    this.button.classList.add("done");
  }
}
