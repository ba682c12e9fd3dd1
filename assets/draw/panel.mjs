/** A canvas that follows its element's size, and repaints only when what it shows has changed. */

import { Pen } from "./pen.mjs";
import { theme } from "./theme.mjs";
import { View } from "./view.mjs";

/**
 * @typedef {object} Look How to show a scene.
 * @property {boolean} resting nothing moves, so there is time for detail
 * @property {boolean} [training] the run is playing
 * @property {number} flowTime from 0 to 1
 * @property {string} overlay what tints the field panel
 * @property {boolean} [heldout] false hides the held-out points
 * @property {boolean} [folds] false leaves the folds unmarked
 * @property {boolean} [data] false leaves the points off the field
 * @property {boolean} [line] false leaves the straight boundary out
 * @property {number} [beat] while the run plays, it counts the random draws that are shown
 * @property {number} [dropout]
 * @property {number} [jitter]
 * @property {number | null} [active] under L1, how many gaussians or weights are left
 * @property {import("../run/page.mjs").Part | null} [part] of the model, to be shown large
 * @property {boolean} [spare] a network's diagram has the features that are off too
 * @property {boolean} [density] a generator's third panel shows that in place of its samples
 * @property {number[] | null} [gradients] to show on the second panel
 * @property {Float32Array | null} [order] of the training points in this epoch, if its batch is marked
 * @property {number} [batchSize]
 * @property {number} [batch] its number, from 0
 */

/** @typedef {(pen: Pen, scene: Scene, look: Look) => void} Painter */

/** Finer than this costs frames and shows nothing more. */
const MAX_DENSITY = 2;

let forcedDensity = 0;

/**
 * Whatever `work` paints has this many pixels to a CSS pixel, for a picture that is to be printed.
 * @param {number} density
 * @param {() => void} work
 */
export function sharply(density, work) {
  forcedDensity = density;
  try {
    work();
  } finally {
    forcedDensity = 0;
  }
}

/** A canvas with as many pixels as it covers on the screen. */
export class Surface {
  width = 0;
  height = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
    }).observe(canvas);
  }

  /** @type {unknown[]} */
  #painted = [];

  /**
   * Whether the canvas must be painted again, because one of `inputs` or its size has changed.
   * @param {unknown[]} inputs
   */
  isStale(...inputs) {
    if (this.width < 1 || this.height < 1) return false;
    const density = forcedDensity || Math.min(MAX_DENSITY, devicePixelRatio);
    const [width, height] = [Math.round(this.width * density), Math.round(this.height * density)];
    const now = [width, height, theme(), ...inputs];
    if (now.length === this.#painted.length && now.every((input, i) => input === this.#painted[i]))
      return false;
    this.#painted = now;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    return true;
  }
}

export class Panel extends Surface {
  /** It shows three dimensions, so dragging turns it. */
  turnable = false;
  /** On the screen, or about to be scrolled onto it. */
  inSight = true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Painter} painter
   * @param {Camera} camera
   */
  constructor(canvas, painter, camera) {
    super(canvas);
    this.painter = painter;
    this.camera = camera;
    this.box = { left: -1, right: 1, bottom: -1, top: 1 };
    this.view = new View(1, 1, this.box);
    /** A second canvas on top, for what moves while the picture beneath stands still. */
    this.overlay = new Surface(document.createElement("canvas"));
    Object.assign(this.overlay.canvas, { className: "overlay", ariaHidden: "true" });
    canvas.after(this.overlay.canvas);
    const watch = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.inSight = entries[entries.length - 1].isIntersecting;
    };
    new IntersectionObserver(watch, { rootMargin: "40px" }).observe(canvas);
  }

  /** @param {Box} box */
  frame(box) {
    this.box = box;
    this.view = new View(this.width, this.height, box, this.camera);
  }

  /**
   * @param {Scene} scene
   * @param {Box} box what to frame
   * @param {Look} look
   */
  show(scene, box, look = { resting: false, flowTime: 1, overlay: "none" }) {
    this.paint(box, [scene, ...Object.values(look)], (pen) => this.painter(pen, scene, look));
  }

  /**
   * @param {Box} box what to frame
   * @param {unknown[]} inputs the picture is painted again when one of these changes
   * @param {(pen: Pen) => void} draw
   */
  paint(box, inputs, draw) {
    this.frame(box);
    if (this.isStale(this.view.key, ...inputs)) draw(new Pen(this.context, this.view).blank());
  }

  /**
   * @param {unknown[]} inputs the overlay is drawn again when one of these changes
   * @param {(pen: Pen) => void} draw
   */
  decorate(inputs, draw) {
    if (this.overlay.isStale(this.view.key, ...inputs)) {
      draw(new Pen(this.overlay.context, this.view).clear());
    }
  }
}
