/** Painting and erasing points in the input space. Training starts again after each stroke. */

import { dataOf } from "../config.mjs";
import { paintInputSpace, paintPrediction } from "../draw/input-space.mjs";
import { Panel } from "../draw/panel.mjs";
import { ARROWS } from "../gestures/camera.mjs";
import { STRETCH } from "../model/layered.mjs";
import { Camera } from "../run/camera.mjs";
import { remember } from "../run/own.mjs";
import { page } from "../run/page.mjs";
import { keep, kept } from "../run/storage.mjs";
import { changed } from "../run/store.mjs";
import { Undo } from "../run/undo.mjs";
import { describe, find, findAll, onAction } from "../shell/dom.mjs";
import { undoByKey } from "../shell/keyboard.mjs";
import { notify } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { Sketch } from "./sketch.mjs";

/** @import { OwnData } from "../run/own.mjs" */

export const [ERASER, MOVER] = [-1, -2];
export const MOST_CLASSES = 10;
/** In pixels: the brush's radius, and how far it moves between one dab and the next. */
const BRUSH = { radius: 13, spacing: 5 };
const DOTS_PER_TAP = 3;

export class Drawing {
  #easel = find("#easel");
  #sketch = new Sketch();
  undo = new Undo(() => {
    const sketch = this.#sketch;
    return () => this.#commit(sketch);
  });
  /** The sketch that the run on screen trains on, and that run's data. */
  #training = {
    sketch: this.#sketch,
    dataset: "",
    flip: 0,
    own: /** @type {OwnData | null} */ (null),
  };
  /** What that was when drawing began. */
  #original = this.#training;
  /** If anything else changes the data, drawing ends. */
  #data = "";
  /** A class to paint, or one of the other tools. */
  tool = 0;
  /** @type {number[] | null} The brush, in pixels. */
  #brush = null;
  #stroking = false;
  /** The dot that is being moved. */
  #held = -1;
  #box = { left: -2.8, right: 2.8, bottom: -2.8, top: 2.8 };

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.panel = new Panel(find("canvas", this.#easel), paintInputSpace, new Camera());
    onAction("draw", () => Object.assign(page, { drawing: true }));
    this.#offerDraft();
    this.#bindBrush();
    addEventListener("keydown", (event) => this.#easel.hidden || undoByKey(this.undo, event), {
      capture: true,
    });
  }

  get open() {
    return !this.#easel.hidden;
  }

  /** The points have a numeric target, and no classes. */
  get numeric() {
    return Boolean(this.#sketch.about.target);
  }

  /** They are for a generator. */
  get unlabelled() {
    return Boolean(this.#sketch.about.unlabelled);
  }

  /** The names of those that can be painted. */
  get classes() {
    if (this.numeric || this.unlabelled) return [];
    const count = Math.max(1, this.tool, ...this.#sketch.labels) + 1;
    return Array.from({ length: count }, (_, label) => this.#sketch.nameOf(label));
  }

  get status() {
    const { dots, full } = this.#sketch;
    if (document.documentElement.matches(".unfinished")) return say("drawing.too_few");
    if (full) return say("drawing.full", { points: dots.length });
    return say("drawing.status", { points: dots.length });
  }

  /** @param {number} tool */
  choose(tool) {
    this.tool = tool;
    changed();
  }

  clear() {
    this.undo.remember();
    this.#commit(Sketch.empty(this));
  }

  finish() {
    this.#show(false);
    find("#data-menu").focus();
  }

  #offerDraft() {
    const resume = () => Object.assign(page, { drawing: true });
    const text =
      kept("draft") && !page.drawing && !this.stage.session.display.frame.embed
        ? say("drawing.put_aside")
        : "";
    notify("draft", text, { tone: "note", action: [say("drawing.resume"), resume] });
  }

  /** On top of the data on screen, or of a drawing that was left unfinished. */
  #begin() {
    const { session, scenes } = this.stage;
    const [[scene], { dataset, own, flip }, draft] = [scenes, session.settings, kept("draft")];
    if (!scene || scene.data !== session.runs[0].data) return; // the points are on their way
    notify("reply", "");
    this.#data = dataOf(session.settings);
    this.#sketch = Sketch.of(scene.data, own);
    this.#original = this.#training = { sketch: this.#sketch, dataset, own, flip };
    this.undo.clear();
    const reach = Math.max(2.5, ...Object.values(scene.box).map(Math.abs));
    this.#box = { left: -reach, right: reach, bottom: -reach, top: reach };
    this.#show(true);
    if (draft) this.undo.remember();
    this.tool = 0;
    this.#commit(draft ? new Sketch(draft.dots, draft.about) : this.#sketch);
  }

  /** @param {boolean} drawing */
  #show(drawing) {
    this.#easel.hidden = !drawing;
    page.drawing = drawing;
    this.#offerDraft();
    changed();
    for (const covered of findAll("#input-space .view:not(#easel)")) covered.inert = drawing;
    document.documentElement.classList.remove("unfinished");
  }

  #bindBrush() {
    const { canvas } = this.panel;
    const press = () => {
      this.undo.remember();
      const { view } = this.panel;
      const [x, y] = this.#brush ?? [-1, -1];
      if (this.tool === MOVER)
        this.#held = this.#sketch.nearest(view.pointAt(x, y), BRUSH.radius / view.scale);
      else for (let n = 0; n < (this.numeric ? 1 : DOTS_PER_TAP); n++) this.#dab();
    };
    canvas.addEventListener("pointerdown", ({ offsetX, offsetY, pointerId, button }) => {
      if (button !== 0) return;
      canvas.setPointerCapture(pointerId);
      this.#brush = [offsetX, offsetY];
      this.#stroking = true;
      press();
    });
    canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
      const [x, y] = this.#brush ?? [offsetX, offsetY];
      if (this.tool === MOVER) return this.#carry([offsetX, offsetY]);
      const spacing = BRUSH.spacing * (this.numeric ? 3 : 1);
      if (!this.#stroking) this.#brush = [offsetX, offsetY];
      const distance = this.#stroking ? Math.hypot(offsetX - x, offsetY - y) : 0;
      for (let gone = spacing; gone <= distance; gone += spacing) {
        this.#brush = [
          x + ((offsetX - x) * gone) / distance,
          y + ((offsetY - y) * gone) / distance,
        ];
        for (let n = 0; n < (this.unlabelled ? DOTS_PER_TAP : 1); n++) this.#dab();
      }
    });
    canvas.addEventListener("lostpointercapture", () => {
      [this.#stroking, this.#held] = [false, -1];
      this.#commit();
    });
    canvas.addEventListener("pointerleave", () => {
      this.#brush = null;
    });
    canvas.addEventListener("focus", () => {
      this.#brush ??= this.#middle;
    });
    canvas.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow && event.key !== "Enter") return;
      event.preventDefault();
      const size = [this.panel.width, this.panel.height];
      this.#brush = (this.#brush ?? this.#middle).map((value, d) =>
        Math.max(0, Math.min(size[d], value + BRUSH.radius * (arrow?.[d] ?? 0))),
      );
      if (arrow) return this.#carry(this.#brush);
      if (this.#held < 0) press();
      else this.#held = -1;
      this.#commit();
    });
  }

  get #middle() {
    return [this.panel.width / 2, this.panel.height / 2];
  }

  /**
   * Takes the brush, and any dot that it holds, to a spot. The fit follows as fast as it arrives.
   * @param {number[]} to in pixels
   */
  #carry([x, y]) {
    this.#brush = [x, y];
    if (this.#held < 0) return;
    this.#sketch = this.#sketch.moved(this.#held, this.#within(this.panel.view.pointAt(x, y)));
    if (!this.stage.session.loading) this.#commit();
  }

  /**
   * A polynomial's features hold only over the range of the one input.
   * @param {number[]} point
   */
  #within([x, y]) {
    return [this.numeric ? Math.max(-STRETCH, Math.min(STRETCH, x)) : x, y];
  }

  #dab() {
    const { view } = this.panel;
    const [x, y] = this.#brush ?? [-1, -1];
    if (x < 0 || y < 0 || x > view.width || y > view.height) return;
    const [angle, distance] = [
      2 * Math.PI * Math.random(),
      this.numeric ? 0 : BRUSH.radius * Math.sqrt(Math.random()),
    ];
    const sprayed = view.pointAt(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
    this.#sketch =
      this.tool === ERASER
        ? this.#sketch.erased(view.pointAt(x, y), BRUSH.radius / view.scale)
        : this.#sketch.painted(this.#within(sprayed), this.tool);
    changed();
  }

  #commit(sketch = this.#sketch) {
    const [{ session }, { own }, before] = [this.stage, sketch, this.#training];
    if (sketch.about !== this.#sketch.about) this.tool = 0;
    this.#sketch = sketch;
    changed();
    document.documentElement.classList.toggle("unfinished", !own);
    keep("draft", own || !sketch.dots.length ? null : { dots: sketch.dots, about: sketch.about });
    if (!own) session.pause();
    if (!own || sketch === before.sketch) return;
    this.#training =
      sketch === this.#original.sketch ? this.#original : { sketch, dataset: "own", own, flip: 0 };
    // A stroke replaces the drawing's last state, but never an uploaded table.
    const outdated =
      before.own?.drawn && sketch.about === before.sketch.about && before.sketch.dots.length > 0;
    remember(this.#training.own, outdated ? before.own : null);
    const { dataset, own: points, flip } = this.#training;
    session.restart({ dataset, own: points, flip });
    this.#data = dataOf(session.settings);
    session.play();
  }

  /** Call on every frame. */
  tick() {
    if (page.drawing && !this.open) this.#begin();
    if (!this.open) return;
    const [scene] = this.stage.scenes;
    if (dataOf(this.stage.session.settings) !== this.#data) this.#show(false);

    const sketch = this.#sketch;
    const unfinished = document.documentElement.matches(".unfinished");
    const trained = (sketch === this.#training.sketch || this.#stroking) && !unfinished;
    const { panel } = this;
    panel.paint(this.#box, [sketch, trained && scene], (pen) => this.#paint(pen, trained));
    panel.decorate([this.#brush], (pen) => {
      if (!this.#brush) return;
      const [x, y] = pen.view.pointAt(this.#brush[0], this.#brush[1]);
      pen.stroke(pen.circle(x, y, BRUSH.radius), pen.theme.ink, 1.5);
    });
    describe(panel.canvas, `${say("drawing.area")}. ${this.status}`);
  }

  /**
   * @param {Pen} pen
   * @param {boolean} trained
   */
  #paint(pen, trained) {
    if (
      trained &&
      !this.stage.scenes[0].data.generating &&
      this.numeric === (this.stage.scenes[0].data.shape.inputs === 1)
    )
      paintPrediction(pen, this.stage.scenes[0], false);
    pen.points(this.#sketch, this.#sketch.points);
    const { axes, target } = this.#sketch.about;
    pen.axes(axes && target ? [axes[0], target] : axes);
  }
}
