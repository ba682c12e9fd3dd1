/** The three panels of one run. */

import { paintInputSpace } from "../draw/input-space.mjs";
import { project } from "../draw/lifted-space.mjs";
import { scalePlate, tintOf } from "../draw/overlays.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintTransformedSpace } from "../draw/transformed-space.mjs";
import { paintVectorField, streamlines } from "../draw/vector-field.mjs";
import { positionsAt } from "../model/network.mjs";

/** While training, the panels are not repainted until a parameter has moved this far on screen. */
const UNSEEN_PIXELS = 0.15;

export class Row {
  /** @type {Scene | null} */
  scene = null;
  /** @type {number[]} */
  #tracers = [];
  /** The flow time on screen. */
  flow = 1;
  /** Panels that are out of sight show motion only while they are filmed. */
  filmed = false;

  /**
   * @param {(name: string) => HTMLCanvasElement} canvas
   * @param {Camera} inputCamera the first two panels show the same space, so they move together
   * @param {Camera} transformedCamera
   */
  constructor(canvas, inputCamera, transformedCamera) {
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

  /**
   * Takes up a run's state, and returns whether that has changed. The last picture is kept until a
   * new run has a frame.
   * @param {Session} session
   * @param {number} index of the run
   */
  follow({ runs, cursor, playing }, index) {
    const { data, history } = runs[index];
    if (!data || history.head < 0) return false;
    const state = history.stateAt(cursor);
    const slack = playing ? UNSEEN_PIXELS / Math.max(50, this.field.view.scale) : 0;
    const near = (/** @type {number} */ value, /** @type {number} */ i) =>
      Math.abs(value - state[i]) <= slack;
    if (this.scene?.data === data && this.scene.state.every(near)) return false;
    const folded = Boolean(history.before(cursor)?.folded);
    this.scene = new Scene(data, state, { effort: 1 / runs.length, folded });
    return true;
  }

  /**
   * @param {Look} look
   * @param {Box} landing what the transformed panel frames
   */
  paint(look, landing) {
    const { scene, transformed } = this;
    if (!scene) return;
    this.flow = look.flowTime;
    transformed.turnable = scene.network.dims === 3;
    for (const panel of this.panels) {
      const box = panel === transformed ? landing : scene.box;
      if (look.resting || panel.inSight || this.filmed) panel.show(scene, box, look);
      else panel.frame(box);
    }
  }

  /**
   * Draws what lies over a panel: on the field its tracers, and then the caller's own marks.
   * @param {Panel} panel
   * @param {Look} look
   * @param {number} drift seconds for the tracers to move
   * @param {unknown[]} inputs it is drawn again when one of these changes
   * @param {(pen: Pen) => void} draw
   */
  decorate(panel, look, drift, inputs, draw) {
    const { scene } = this;
    if (!scene || !(look.resting || panel.inSight || this.filmed)) return;
    const traced = panel === this.field && scene.field;
    const moves = traced && drift && (panel.inSight || this.filmed) && performance.now();
    panel.decorate([traced && scene, moves, look.flowTime, look.overlay, ...inputs], (pen) => {
      if (traced) streamlines(pen, scene, look)?.drift(pen, this.#tracers, drift);
      if (traced && tintOf(scene, look.overlay)) pen.context.clearRect(...scalePlate(pen));
      draw(pen);
    });
  }
}
