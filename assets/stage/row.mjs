/** The three panels of one run. */

import { straightened } from "../draw/fit.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { project } from "../draw/lifted-space.mjs";
import { movement } from "../draw/movement.mjs";
import { scalePlate, tintOf } from "../draw/overlays.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintTransformedSpace } from "../draw/transformed-space.mjs";
import { paintVectorField, ridesOn, streamlines } from "../draw/vector-field.mjs";
import { positionsAt } from "../model/network.mjs";

/**
 * While a run plays, a panel is left as it is until its picture would move. Up to `most`, the
 * panels also take turns, which evens the frames out.
 */
const LAG_PIXELS = { unseen: 0.75, most: 1 };
/** Tracers move about a pixel in this time, so every other frame is enough for them. */
const TRACER_SECONDS = 0.025;

export class Row {
  /** @type {Scene | null} The newest. */
  scene = null;
  /** @type {Map<Panel, Scene>} What each panel shows. */
  shown = new Map();
  /** @type {Box | null} What the transformed panel is to frame, once it next catches up. */
  #landing = null;
  #reframe = false;
  /** @type {number[]} */
  #tracers = [];
  /** The tracers' own clock, and how far it is ahead of their picture. */
  #drift = { shown: 0, owed: 0 };
  /** The flow time on screen. */
  flow = 1;
  /** Panels that are out of sight show motion only while they are filmed. */
  filmed = false;
  /** @type {import("../landscape/landscape.mjs").Picture | null} In place of the third panel's own. */
  landscape = null;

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

  /** @param {Panel} panel */
  landscapeOn(panel) {
    return panel === this.transformed ? this.landscape : null;
  }

  /** Where the transformed panel shows the data. */
  get landed() {
    if (!this.scene) return new Float64Array();
    const { numeric } = this.scene.data;
    if (numeric) return straightened(this.scene, numeric, this.flow);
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
   * @param {number} slowdown widens the lag that is let pass
   * @param {boolean} crowded this frame has other work, so only what is urgent is painted
   */
  follow({ runs, cursor, playing }, index, slowdown = 1, crowded = false) {
    const { data, history } = runs[index];
    if (!data || history.head < 0) return false;
    const state = history.stateAt(cursor);
    const same =
      this.scene?.data === data && this.scene.state.every((value, i) => value === state[i]);
    const folded = Boolean(history.before(cursor)?.folded);
    if (!same) this.scene = new Scene(data, state, { effort: 1 / runs.length, folded });
    if (this.scene) this.#catchUp(this.scene, playing ? slowdown : 0, crowded);
    return !same;
  }

  /**
   * @param {Scene} scene
   * @param {number} slowdown
   * @param {boolean} crowded
   */
  #catchUp(scene, slowdown, crowded) {
    const lags = this.panels.map((panel) => {
      const shown = this.shown.get(panel);
      if (!slowdown || !shown) return Infinity;
      const moved = movement(shown, scene, panel === this.field ? "field" : "landing");
      const sides = Object.entries(panel === this.transformed ? (this.#landing ?? {}) : {});
      const reframed = sides.map(([side, at]) =>
        Math.abs(at - panel.box[/** @type {keyof Box} */ (side)]),
      );
      return panel.view.scale * Math.max(moved, ...reframed);
    });
    const worst = crowded ? -1 : lags.indexOf(Math.max(...lags));
    this.panels.forEach((panel, i) => {
      if (lags[i] <= slowdown * LAG_PIXELS[i === worst ? "unseen" : "most"]) return;
      this.shown.set(panel, scene);
      this.#reframe ||= panel === this.transformed;
    });
  }

  /**
   * @param {Look} look
   * @param {Box} landing what the transformed panel frames
   */
  paint(look, landing) {
    const { input, field, transformed } = this;
    this.flow = look.flowTime;
    this.#landing = landing;
    if (this.#reframe) transformed.box = landing;
    this.#reframe = false;
    for (const [panel, scene] of this.shown) {
      const { box } = panel === transformed ? panel : scene;
      const timeless =
        panel === input
          ? !scene.data.generating
          : panel === field && scene.field && !ridesOn(scene);
      const shows = panel === input || (panel === field && scene.layered);
      const landscape = this.landscapeOn(panel);
      panel.turnable =
        panel === transformed && !landscape && scene.network.dims === 3 && !scene.data.numeric;
      if (landscape) panel.paint(landscape.box, landscape.inputs, landscape.paint);
      else if (look.resting || panel.inSight || this.filmed)
        panel.show(scene, box, {
          ...look,
          flowTime: timeless ? 1 : look.flowTime,
          part: shows ? look.part : null,
          batch: panel === input ? look.batch : 0,
          order: panel === input ? look.order : null,
          gradients: panel === field ? look.gradients : null,
        });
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
    const scene = this.shown.get(panel);
    if (!scene || !(look.resting || panel.inSight || this.filmed)) return;
    const landscape = this.landscapeOn(panel);
    if (landscape) return panel.decorate(landscape.overInputs, landscape.paintOver);
    const traced = panel === this.field && scene.field;
    const clock = this.#drift;
    if (traced && (panel.inSight || this.filmed)) clock.owed += drift;
    if (traced && clock.owed > TRACER_SECONDS) clock.shown++;
    const moment = traced && [scene, traced.timeAt(look.flowTime), clock.shown, look.overlay];
    panel.decorate([...(moment || [0, 0, 0, 0]), ...inputs], (pen) => {
      if (traced) streamlines(pen, scene, look)?.drift(pen, this.#tracers, clock.owed);
      if (traced) clock.owed = 0;
      if (traced && tintOf(scene, look.overlay)) pen.context.clearRect(...scalePlate(pen));
      draw(pen);
    });
  }
}
