/** How the runs are shown: the live form of `Display`. */

import { config, regularizers } from "../config.mjs";
import { Camera } from "./camera.mjs";
import { observed } from "./store.mjs";

const FLOW_SECONDS = 3;

/** @param {Display} display */
function frameOf({ embed, hide, panels }) {
  return { embed, hide, panels };
}

export class DisplayState {
  overlay = config.display.overlay;
  chart = config.display.chart;
  flow = config.display.flow;
  /** The flow time runs by itself. */
  flowing = false;
  /** The one that the slider shows. */
  regularizer = regularizers()[0];
  heldout = config.display.heldout;
  folds = config.display.folds;
  density = config.display.density;
  landscape = config.display.landscape;
  side = config.display.side;
  /** Which parts of the page show. The address that it was loaded from settles that. */
  frame = frameOf(config.display);
  /** The input space's, then the transformed space's. */
  cameras = /** @type {const} */ ([observed(new Camera()), observed(new Camera())]);

  /** Zoomed, panned or turned. */
  get moved() {
    return `${this.view} ${this.turn}` !== `${config.display.view} ${config.display.turn}`;
  }

  /** For other points. */
  resetView() {
    for (const camera of this.cameras) camera.reset();
    [this.flow, this.flowing] = [config.display.flow, false];
  }

  toggleFlow() {
    this.flowing = !this.flowing;
    this.flow %= 1;
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (this.flowing) this.flow = Math.min(1, this.flow + seconds / FLOW_SECONDS);
    this.flowing &&= this.flow < 1;
  }

  get view() {
    return this.cameras.flatMap((camera) => camera.numbers);
  }

  set view(numbers) {
    this.cameras.forEach((camera, index) => {
      camera.numbers = numbers.slice(3 * index);
    });
  }

  get turn() {
    return this.cameras[1].turn.map(Math.round);
  }

  set turn(angles) {
    this.cameras[1].turn = angles;
  }

  /** @returns {Display} */
  describe() {
    const { overlay, chart, flow, view, turn, heldout, folds, density, landscape, side } = this;
    return {
      overlay,
      chart,
      flow: Number(flow.toFixed(2)),
      view,
      turn,
      heldout,
      folds,
      density,
      landscape,
      side,
      ...frameOf(config.display),
    };
  }
}
