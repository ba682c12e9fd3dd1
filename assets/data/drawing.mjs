/** Painting and erasing points in the input space. Training starts again after each stroke. */

import { paintInputSpace, paintPrediction } from "../draw/input-space.mjs";
import { markerUrl } from "../draw/markers.mjs";
import { Panel } from "../draw/panel.mjs";
import { Camera } from "../run/camera.mjs";
import { describe, find, findAll, make, onAction, setText } from "../shell/dom.mjs";
import { ARROWS } from "../stage/gestures.mjs";
import { Sketch } from "./sketch.mjs";

const ERASER = -1;
const MOST_CLASSES = 10;
/** In pixels: the brush's radius, and how far it moves between one dab and the next. */
const BRUSH = { radius: 13, spacing: 5 };
const DOTS_PER_TAP = 3;

export class Drawing {
  #easel = find("#easel");
  #sketch = new Sketch();
  /** @type {Sketch[]} */
  #earlier = [];
  /** @type {Sketch | null} The one that the run on screen trains on. */
  #training = null;
  /** @type {unknown} That run's own data, to notice when something else replaces it. */
  #own = null;
  #dataset = "";
  /** A class to paint, or the eraser. */
  #tool = 0;
  #tools = 2;
  /** @type {number[] | null} The brush, in pixels. */
  #brush = null;
  #stroking = false;
  #box = { left: -2.8, right: 2.8, bottom: -2.8, top: 2.8 };

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.panel = new Panel(find("canvas", this.#easel), paintInputSpace, new Camera());
    onAction("draw", () => this.#begin());
    onAction("done-drawing", () => {
      this.#show(false);
      find(".thumbnail.own").focus();
    });
    onAction("clear-points", () => {
      this.#earlier.push(this.#sketch);
      this.#sketch = new Sketch();
      this.#commit();
    });
    onAction("undo-stroke", () => this.#undo());
    this.#bindBrush();
    addEventListener(
      "keydown",
      (event) => {
        if (this.#easel.hidden || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        this.#undo();
      },
      { capture: true },
    );
  }

  #begin() {
    const { session, scenes } = this.stage;
    const [scene] = scenes;
    if (!scene) return;
    ({ own: this.#own, dataset: this.#dataset } = session.settings);
    this.#sketch = this.#training = Sketch.of(scene.data, session.settings.own);
    this.#earlier = [];
    const reach = Math.max(2.5, ...Object.values(scene.box).map(Math.abs));
    this.#box = { left: -reach, right: reach, bottom: -reach, top: reach };
    this.#tools = scene.network.classes;
    this.#choose(0);
    this.#show(true);
    find("button", find("#draw-tools")).focus();
  }

  /** @param {boolean} drawing */
  #show(drawing) {
    this.#easel.hidden = find("#draw-bar").hidden = !drawing;
    for (const covered of findAll("#input-space .view:not(#easel)")) covered.inert = drawing;
    find(".panels").classList.remove("waiting");
  }

  /** @param {number} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#tools = Math.max(this.#tools, tool + 1);
    const chip = (/** @type {number} */ value, /** @type {(Node | string)[]} */ ...face) =>
      make(
        "button",
        {
          className: "text-button",
          ariaPressed: `${value === tool}`,
          onclick: () => this.#choose(value),
        },
        ...face,
      );
    const chips = Array.from({ length: this.#tools }, (_, label) =>
      chip(label, make("img", { src: markerUrl(label), alt: "" }), this.#sketch.nameOf(label)),
    );
    if (this.#tools < MOST_CLASSES) chips.push(chip(this.#tools, "Add a class"));
    const holder = find("#draw-tools");
    const focused = holder.contains(document.activeElement);
    holder.replaceChildren(...chips, chip(ERASER, "Erase"));
    if (focused) find('[aria-pressed="true"]', holder).focus();
  }

  #bindBrush() {
    const { canvas } = this.panel;
    const press = () => {
      this.#earlier.push(this.#sketch);
      for (let n = 0; n < DOTS_PER_TAP; n++) this.#dab();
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
      if (!this.#stroking) this.#brush = [offsetX, offsetY];
      const distance = this.#stroking ? Math.hypot(offsetX - x, offsetY - y) : 0;
      for (let gone = BRUSH.spacing; gone <= distance; gone += BRUSH.spacing) {
        this.#brush = [
          x + ((offsetX - x) * gone) / distance,
          y + ((offsetY - y) * gone) / distance,
        ];
        this.#dab();
      }
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.#stroking = false;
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
      if (arrow) return;
      press();
      this.#commit();
    });
  }

  get #middle() {
    return [this.panel.width / 2, this.panel.height / 2];
  }

  #dab() {
    const { view } = this.panel;
    const [x, y] = this.#brush ?? [-1, -1];
    if (x < 0 || y < 0 || x > view.width || y > view.height) return;
    const [angle, distance] = [
      2 * Math.PI * Math.random(),
      BRUSH.radius * Math.sqrt(Math.random()),
    ];
    const sprayed = view.pointAt(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
    this.#sketch =
      this.#tool === ERASER
        ? this.#sketch.erased(view.pointAt(x, y), BRUSH.radius / view.scale)
        : this.#sketch.painted(sprayed, this.#tool);
  }

  #undo() {
    this.#sketch = this.#earlier.pop() ?? this.#sketch;
    this.#commit();
  }

  #commit() {
    const { session } = this.stage;
    const { own } = this.#sketch;
    find(".panels").classList.toggle("waiting", !own);
    if (!own || this.#sketch === this.#training) return;
    [this.#training, this.#own, this.#dataset] = [this.#sketch, own, "own"];
    session.restart({ dataset: "own", own });
  }

  /** Call on every frame. */
  tick() {
    if (this.#easel.hidden) return;
    const { session } = this.stage;
    const [scene] = this.stage.scenes;
    const { dataset, own } = session.settings;
    if (dataset !== this.#dataset || own !== this.#own) this.#show(false);

    const sketch = this.#sketch;
    const trained =
      (sketch === this.#training || this.#stroking) && !find(".panels").matches(".waiting");
    const { panel } = this;
    panel.paint(this.#box, [sketch, trained && scene], (pen) => this.#paint(pen, trained));
    panel.decorate([this.#brush], (pen) => {
      if (!this.#brush) return;
      const [x, y] = pen.view.pointAt(this.#brush[0], this.#brush[1]);
      pen.stroke(pen.circle(x, y, BRUSH.radius), pen.theme.ink, 1.5);
    });
    let status = `${sketch.dots.length} points. Every fifth that you paint is held out.`;
    if (sketch.full) status = `${sketch.dots.length} points is the most that the playground takes.`;
    if (find(".panels").matches(".waiting")) status = "Paint two classes, and training starts.";
    setText(find("#draw-status"), status);
    describe(panel.canvas, `Drawing area. ${status}`);
  }

  /**
   * @param {Pen} pen
   * @param {boolean} trained
   */
  #paint(pen, trained) {
    if (trained) paintPrediction(pen, this.stage.scenes[0], false);
    pen.points(this.#sketch, this.#sketch.points);
    pen.axes(this.#sketch.about.axes);
  }
}
