/** Puts the session on the three panels. */

import { matters } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { project } from "../draw/lifted-space.mjs";
import { scalePlate, tintOf } from "../draw/overlays.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintTransformedSpace, transformedBox } from "../draw/transformed-space.mjs";
import { paintVectorField, streamlines } from "../draw/vector-field.mjs";
import { positionsAt } from "../model/network.mjs";
import { findAll, reducedMotion } from "../shell/dom.mjs";
import { Editor } from "./editor.mjs";
import { FlowTime } from "./flow-time.mjs";
import { bindGestures } from "./gestures.mjs";
import { Probe } from "./probe.mjs";

/** The pictures are refined once nothing has moved for this long. */
const REST_SECONDS = 0.2;
const EASE_SECONDS = 0.15;
const BEATS_PER_SECOND = 5;
/** While training, the panels are not repainted until a parameter has moved this far on screen. */
const UNSEEN_PIXELS = 0.15;

/** The three panels of one run. */
export class Row {
  /** @type {Scene | null} */
  scene = null;
  /** @type {number[]} */
  tracers = [];
  /** The flow time on screen. */
  flow = 1;

  /**
   * @param {number} index
   * @param {Camera} inputCamera the first two panels show the same space, so they move together
   * @param {Camera} transformedCamera
   */
  constructor(index, inputCamera, transformedCamera) {
    const canvas = (/** @type {string} */ id) =>
      /** @type {HTMLCanvasElement} */ (findAll(`#${id} canvas[role="img"]`)[index]);
    this.input = new Panel(canvas("input-space"), paintInputSpace, inputCamera);
    this.field = new Panel(canvas("vector-field"), paintVectorField, inputCamera);
    this.transformed = new Panel(
      canvas("transformed-space"),
      paintTransformedSpace,
      transformedCamera,
    );
    this.panels = [this.input, this.field, this.transformed];
  }

  /** Where the transformed panel shows the data. */
  get landed() {
    if (!this.scene) return new Float64Array();
    const positions = positionsAt(this.scene.path, this.flow);
    return this.scene.network.dims === 3
      ? project(positions, this.transformed.camera.turn)
      : positions;
  }
}

export class Stage {
  /** @type {Box | null} What the transformed panels frame, easing after the points. */
  #box = null;
  #stillFor = 0;
  #motion = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.flowTime = new FlowTime(session.display);
    this.allRows = [0, 1].map((index) => new Row(index, ...session.display.cameras));
    this.probe = new Probe(this.allRows);
    // An editor listens before the gestures do, so that a drag on a handle does not pan.
    this.editors = this.allRows.map((row, index) => new Editor(session, row, index));
    for (const panel of this.allRows.flatMap((row) => row.panels)) bindGestures(panel);
  }

  /** One for each run. */
  get rows() {
    return this.allRows.slice(0, this.session.runs.length);
  }

  get scenes() {
    return this.rows.flatMap(({ scene }) => scene ?? []);
  }

  /**
   * @param {boolean} resting
   * @param {number} index of the run
   * @returns {Look}
   */
  look(resting, index) {
    const { display, playing, runs, cursor } = this.session;
    const { flow, overlay, heldout, folds } = display;
    const settings = runs[index].settingsAt(cursor);
    const [l1, dropout, jitter] = ["l1", "dropout", "jitter"].map((name) =>
      matters(name, settings) ? settings[name] : 0,
    );
    const random = playing && !resting && !reducedMotion.matches && dropout + jitter > 0;
    const beat = random ? Math.ceil((BEATS_PER_SECOND * performance.now()) / 1000) : 0;
    const active = l1 ? runs[index].history.before(cursor)?.active : null;
    return { resting, flowTime: flow, overlay, heldout, folds, beat, dropout, jitter, active };
  }

  /** @param {number} seconds since the last frame */
  draw(seconds) {
    this.flowTime.tick(seconds);
    const changed = this.#updateScenes();
    const { scenes } = this;
    if (!scenes.length) return;

    const { display, playing } = this.session;
    const motion = `${display.view} ${display.turn} ${display.flow}`;
    this.#stillFor = changed || playing || motion !== this.#motion ? 0 : this.#stillFor + seconds;
    this.#motion = motion;
    const box = this.#easeTowards(
      scenes.map((scene) => transformedBox(scene, display.cameras[1], display.flow)),
      seconds,
    );
    const calm = reducedMotion.matches || document.querySelector("dialog[open]");
    const drift = calm && !playing ? 0 : seconds;

    this.rows.forEach(({ scene, panels, input, field, transformed, tracers }, index) => {
      if (!scene) return;
      const look = this.look(this.#stillFor > REST_SECONDS, index);
      this.rows[index].flow = look.flowTime;
      input.show(scene, scene.box, look);
      field.show(scene, scene.box, look);
      transformed.turnable = scene.network.dims === 3;
      transformed.show(scene, box, look);
      const [probe, editor] = [this.probe, this.editors[index]];
      for (const panel of panels) {
        const drifting = panel === field && scene.field && drift && performance.now();
        const handles = editor.showsOn(panel);
        const picture = (probe.point || handles || panel === field) && scene;
        panel.decorate([picture, drifting, probe.point, handles, look.flowTime], (pen) => {
          if (panel === field) streamlines(pen, scene, look)?.drift(pen, tracers, drift);
          if (panel === field && tintOf(scene, look.overlay))
            pen.context.clearRect(...scalePlate(pen));
          if (handles) editor.draw(pen, panel);
          if (panel === field && !scene.field) return;
          probe.draw(pen, scene, panel === input ? "start" : panel === field ? "path" : "end");
        });
      }
    });
  }

  /** A row keeps its last picture until its new run has a frame. Returns whether any changed. */
  #updateScenes() {
    const { runs, cursor, playing } = this.session;
    let changed = false;
    this.rows.forEach((row, index) => {
      const { data, history } = runs[index];
      if (!data || history.head < 0) return;
      const state = history.stateAt(cursor);
      const { scene } = row;
      const slack = playing ? UNSEEN_PIXELS / Math.max(50, row.field.view.scale) : 0;
      const near = (/** @type {number} */ value, /** @type {number} */ i) =>
        Math.abs(value - state[i]) <= slack;
      if (scene?.data === data && scene.state.every(near)) return;
      const folded = Boolean(history.before(cursor)?.folded);
      row.scene = new Scene(data, state, { effort: 1 / runs.length, folded });
      changed = true;
    });
    return changed;
  }

  /**
   * @param {Box[]} boxes
   * @param {number} seconds
   */
  #easeTowards(boxes, seconds) {
    const share = reducedMotion.matches ? 1 : 1 - Math.exp(-seconds / EASE_SECONDS);
    const edge = (/** @type {keyof Box} */ side, /** @type {typeof Math.min} */ outermost) => {
      const goal = outermost(...boxes.map((box) => box[side]));
      const now = this.#box?.[side] ?? goal;
      return Math.abs(goal - now) < 0.008 ? goal : now + share * (goal - now);
    };
    this.#box = {
      left: edge("left", Math.min),
      right: edge("right", Math.max),
      bottom: edge("bottom", Math.min),
      top: edge("top", Math.max),
    };
    return this.#box;
  }
}
