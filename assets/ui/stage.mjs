/** Puts the session on the three panels. */

import { paintInputSpace } from "../draw/input-space.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintTransformedSpace, transformedBox } from "../draw/transformed-space.mjs";
import { paintVectorField, streamlines } from "../draw/vector-field.mjs";
import { Camera } from "../draw/view.mjs";
import { findAll, reducedMotion } from "./dom.mjs";
import { FlowTime } from "./flow-time.mjs";
import { bindGestures } from "./gestures.mjs";

/** @import { Box } from "../draw/view.mjs" */
/** @import { Session } from "../run/session.mjs" */

/** The pictures are refined once nothing has moved for this long. */
const REST_SECONDS = 0.2;
const EASE_SECONDS = 0.15;
/** While training, the panels are not repainted until a parameter has moved this far on screen. */
const UNSEEN_PIXELS = 0.15;

/** The three panels of one run. */
export class Row {
  /** @type {Scene | null} */
  scene = null;
  /** @type {number[]} */
  tracers = [];

  /**
   * @param {number} index
   * @param {Camera} inputCamera the first two panels show the same space, so they move together
   * @param {Camera} transformedCamera
   */
  constructor(index, inputCamera, transformedCamera) {
    const canvas = (/** @type {string} */ id) =>
      /** @type {HTMLCanvasElement} */ (findAll(`#${id} canvas[data-testid]`)[index]);
    this.input = new Panel(canvas("input-space"), paintInputSpace, inputCamera);
    this.field = new Panel(canvas("vector-field"), paintVectorField, inputCamera);
    this.transformed = new Panel(
      canvas("transformed-space"),
      paintTransformedSpace,
      transformedCamera,
    );
    this.panels = [this.input, this.field, this.transformed];
  }
}

export class Stage {
  flowTime = new FlowTime();
  #cameras = /** @type {const} */ ([new Camera(), new Camera()]);
  rows = [new Row(0, ...this.#cameras)];
  /** @type {Box | null} What the transformed panels frame, easing after the points. */
  #box = null;
  #stillFor = 0;
  #motion = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    for (const panel of this.rows.flatMap((row) => row.panels)) bindGestures(panel);
  }

  get scenes() {
    return this.rows.flatMap(({ scene }) => scene ?? []);
  }

  /** @param {number} seconds since the last frame */
  draw(seconds) {
    this.flowTime.tick(seconds);
    const changed = this.#updateScenes();
    const { scenes } = this;
    if (!scenes.length) return;

    const motion = JSON.stringify([this.#cameras, this.flowTime.value]);
    const still = !changed && !this.session.playing && motion === this.#motion;
    this.#stillFor = still ? this.#stillFor + seconds : 0;
    this.#motion = motion;
    const look = { resting: this.#stillFor > REST_SECONDS, flowTime: this.flowTime.value };
    const box = this.#easeTowards(scenes.map(transformedBox), seconds);

    for (const { scene, input, field, transformed, tracers } of this.rows) {
      if (!scene) continue;
      input.show(scene, scene.box, look);
      field.show(scene, scene.box, look);
      transformed.show(scene, box, look);
      const drift = reducedMotion.matches && !this.session.playing ? 0 : seconds;
      field.decorate([scene, drift && performance.now()], (pen) => {
        streamlines(pen, scene).drift(pen, tracers, drift);
      });
    }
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
      row.scene = new Scene(data, state);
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
