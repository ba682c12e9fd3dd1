/** Trains the run on screen again for nine values of one setting, and shows them side by side. */

import { onPointClick } from "../charts/plotly.mjs";
import { plotSweep } from "../charts/sweep-chart.mjs";
import { config, matters } from "../config.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { Camera } from "../run/camera.mjs";
import { Run } from "../run/run.mjs";
import { find, make, onAction, setText } from "../shell/dom.mjs";
import { equation, percent } from "../shell/format.mjs";
import { OFFLINE } from "../shell/notices.mjs";

/** Enough to keep a server busy, and few enough to leave room for other people. */
const AT_ONCE = 2;
const REPLOT_MS = 500;

export class Sweep {
  /** @type {HTMLDialogElement} */
  #dialog = find("#sweep");
  /** @type {HTMLSelectElement} */
  #choice = find("#sweep-setting");
  #cancel = find('[data-action="cancel-sweep"]');
  /** @type {{run: Run, result: Frame | null, scene: Scene | null}[]} */
  #trials = [];
  /** @type {{button: HTMLElement, title: HTMLElement, note: HTMLElement, panel: Panel}[]} */
  #tiles = [];
  #running = false;
  #plotted = { count: -1, time: 0 };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    onAction("sweep", () => {
      if (session.playing) session.pause();
      const options = [...this.#choice.options];
      for (const option of options) option.disabled = !matters(option.value, session.settings);
      this.#choice.value = matters("l2", session.settings) ? "l2" : "lr";
      this.#dialog.showModal();
      this.#start();
    });
    this.#choice.addEventListener("change", () => this.#start());
    onAction("cancel-sweep", () => this.#stop());
    this.#dialog.addEventListener("close", () => this.#stop());
  }

  get #setting() {
    return config.settings[this.#choice.value];
  }

  #start() {
    this.#stop();
    const { name, sweep } = this.#setting;
    const { settings } = this.session;
    this.#trials = sweep.map((value) => ({
      run: new Run({ ...settings, [name]: value }),
      result: null,
      scene: null,
    }));
    sweep.forEach((value, index) => {
      this.#tiles[index] ??= this.#makeTile(index);
      const { title, note, button } = this.#tiles[index];
      setText(title, equation(this.#setting, value));
      setText(note, "waiting");
      button.classList.remove("done");
    });
    this.#plotted = { count: -1, time: 0 };
    this.#running = true;
  }

  #stop() {
    this.#running = false;
    for (const { run } of this.#trials) run.cancel();
  }

  /** @param {number} index */
  #makeTile(index) {
    const [canvas, title, note] = [make("canvas"), make("strong"), make("small")];
    const view = make("span", { className: "view", ariaHidden: "true" }, canvas);
    const button = make("button", { onclick: () => this.#open(index) }, view, title, note);
    find("#sweep-strip").append(button);
    return { button, title, note, panel: new Panel(canvas, paintThumbnail, new Camera()) };
  }

  /** @param {number} index */
  #open(index) {
    const { settings } = this.#trials[index].run;
    this.#dialog.close();
    this.session.load([new Run(settings)], settings.stop);
  }

  /** Call on every frame. */
  tick() {
    if (!this.#dialog.open) return;
    const waiting = this.#trials.filter(({ result }) => !result);
    this.#running &&= waiting.length > 0;
    if (this.#running) {
      for (const trial of waiting.slice(0, AT_ONCE)) {
        const { run } = trial;
        if (!run.seek(Math.min(run.settings.stop, run.divergedAt), 1) || !run.data) continue;
        trial.result = run.history.frames[run.history.frames.length - 1];
        trial.scene = new Scene(run.data, trial.result.state, { effort: 1.5 });
      }
    }
    this.#show();
  }

  #show() {
    this.#trials.forEach(({ run, result, scene }, index) => {
      const { panel, note, button } = this.#tiles[index];
      if (!result || !scene) return;
      panel.show(scene, transformedBox(scene, panel.camera));
      const { folded, test_accuracy } = result;
      const figure =
        folded === null ? `accuracy ${percent(test_accuracy)}` : `folded ${percent(folded)}`;
      setText(note, run.divergedAt < Infinity ? "diverged" : figure);
      button.classList.add("done");
    });

    const count = this.#trials.filter(({ result }) => result).length;
    const [{ run: first }] = this.#trials;
    const total = this.#trials.length;
    let status = `${total} runs of ${first.settings.stop} epochs on ${first.settings.own?.name ?? first.settings.dataset}. Click one to open it.`;
    if (count < total)
      status = `${this.#running ? "Training" : "Cancelled"}: ${count} of ${total} done.`;
    if (this.#running && this.#trials.some(({ run }) => run.failures)) status = OFFLINE;
    setText(find("#sweep-status"), status);
    this.#cancel.hidden = !this.#running;

    onPointClick("sweep-chart", (index) => this.#open(index));
    const due = !this.#running || performance.now() > this.#plotted.time + REPLOT_MS;
    if (count === this.#plotted.count || !due) return;
    this.#plotted = { count, time: performance.now() };
    plotSweep(
      this.#setting,
      this.#trials.map(({ run, result }) => (run.divergedAt < Infinity ? null : result)),
    );
  }
}
