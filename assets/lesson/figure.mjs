/** One small live figure of the explanation: a run of its own, on the playground's own panels. */

import { config } from "../config.mjs";
import { transformedBox } from "../draw/transformed-space.mjs";
import { Editor } from "../gestures/editor.mjs";
import { Batch } from "../run/batch.mjs";
import { Run } from "../run/run.mjs";
import { Session } from "../run/session.mjs";
import { make, reducedMotion } from "../shell/dom.mjs";
import { plain, READOUTS } from "../shell/format.mjs";
import { Row } from "../stage/row.mjs";
import { say } from "../words.mjs";

const FLOW_SECONDS = 3;
const REST_SECONDS = 0.2;

/**
 * @typedef {object} Dial A slider over whole numbers from 0.
 * @property {string} label
 * @property {number} max
 * @property {() => number} get
 * @property {(value: number) => void} set
 * @property {() => string} text
 */

export class Figure {
  #session = new Session();
  /** @type {Batch | undefined} Trains a run for each of the slider's values, ahead of need. */
  #batch;
  #stillFor = 0;
  /** @type {[Frame, Data] | null} Its figures stay, dimmed, until the next have arrived. */
  #lastMeasured = null;
  /** The flow runs by itself once, until the slider is touched. */
  #flowing = false;

  /**
   * @param {HTMLElement} element
   * @param {any} step see `components/lessons/explainer.toml`
   */
  constructor(element, step) {
    this.step = step;
    this.row = new Row(
      (name) => element.querySelector(`[data-shows="${name}"] canvas`) ?? make("canvas"),
      ...this.#session.display.cameras,
    );
    this.open();
    this.dial = this.#chooseDial();
    if (!this.dial) this.editor = this.#addEditor();
  }

  open() {
    const [session, { runs, epoch, display }] = [this.#session, this.step.opened];
    session.wantsToPlay = true;
    session.load(
      runs.map(Run.from),
      reducedMotion.matches ? (epoch ?? runs[0].settings.stop) : epoch,
    );
    session.startingState = session.runs[0].segments[0].state ?? null;
    session.display.view = display.view;
    this.#flowing = display.flow < 1 && !reducedMotion.matches;
    session.display.flow = this.#flowing ? 0 : 1;
  }

  /** @returns {Dial | undefined} */
  #chooseDial() {
    const [session, { controls, opened }] = [this.#session, this.step];
    const { display } = session;
    if (opened.display.flow < 1) {
      return {
        label: say("flow.label"),
        max: 100,
        get: () => Math.round(100 * display.flow),
        set: (value) => Object.assign(display, { flow: value / 100 }),
        text: () => display.flow.toFixed(2),
      };
    }
    if (opened.epoch === null) {
      return {
        label: say("toolbar.epoch"),
        max: session.settings.stop,
        get: () => session.target,
        set: (value) => session.goTo(value),
        text: () => `${session.epoch}`,
      };
    }
    if (!controls.length) return;
    const { name, label, symbol, sweep } = config.settings[controls[0]];
    const runs = sweep.map((value) => new Run({ ...session.settings, [name]: value }));
    this.#batch = new Batch(runs);
    session.load([runs[0]], opened.epoch);
    return {
      label: `${label} ${symbol}`,
      max: sweep.length - 1,
      get: () => sweep.indexOf(session.settings[name]),
      set: (index) => session.load([runs[index]], opened.epoch),
      text: () => plain(session.settings[name]),
    };
  }

  /** @param {number} value of its dial */
  turn(value) {
    this.#flowing = false;
    this.dial?.set(value);
  }

  #addEditor() {
    const { canvas } = this.#handled;
    canvas.tabIndex = 0;
    canvas.ariaLabel += `. ${say("explainer.keys")}`;
    canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
    return new Editor(this.#session, this.row, 0, [this.#handled]);
  }

  get #edited() {
    return this.#session.runs[0].segments[0].state !== this.#session.startingState;
  }

  get #handled() {
    return this.step.panels.includes("vector-field") ? this.row.field : this.row.transformed;
  }

  /** @param {number} seconds */
  tick(seconds) {
    const [session, { row, editor }] = [this.#session, this];
    if (!row.panels.some((panel) => panel.inSight)) return;
    const { display } = session;
    if (this.#batch) session.run.loader.seek(session.target, 1); // first, and without keyframes on the way
    this.#batch?.tick();
    session.tick(seconds);
    const ready = !session.loading;
    if (ready && this.#flowing) display.flow = Math.min(1, display.flow + seconds / FLOW_SECONDS);
    const moved = (ready && row.follow(session, 0)) || row.flow !== display.flow;
    this.#stillFor = moved ? 0 : this.#stillFor + seconds;
    if (!row.scene) return;

    const resting = this.#stillFor > REST_SECONDS;
    const { panels, readouts } = this.step;
    const look = {
      ...{ resting, flowTime: display.flow, overlay: "none", heldout: false, folds: false },
      // Each idea is shown without those that come after it.
      ...{ data: panels.length > 1, line: readouts.length > 0 },
    };
    row.paint(
      look,
      transformedBox(row.shown.get(row.transformed) ?? row.scene, row.transformed.camera),
    );
    for (const panel of row.panels) {
      const handles = editor && panel === this.#handled;
      const drift = reducedMotion.matches ? 0 : seconds;
      row.decorate(panel, look, drift, [row.scene, editor?.showsOn(panel)], (pen) => {
        if (handles) editor.draw(pen, panel);
      });
    }
  }

  /** What stands under its pictures. */
  get state() {
    const [{ run, epoch, measured }, { dial }] = [this.#session, this];
    const frame = run.history.before(epoch);
    if (frame && run.data && measured) this.#lastMeasured = [frame, run.data];
    const known = this.#lastMeasured;
    return {
      busy: !measured,
      edited: this.#edited,
      /** @type {string[]} */
      figures: this.step.readouts.map(
        (/** @type {string} */ name) => known && READOUTS[name](...known),
      ),
      dial: dial && { label: dial.label, max: dial.max, value: dial.get(), text: dial.text() },
    };
  }
}
