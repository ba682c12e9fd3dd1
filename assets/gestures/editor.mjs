/** Lets a paused run's centres, vectors and boundary be moved, by mouse, touch or keyboard. */

import { offered } from "../run/page.mjs";
import { subscribe } from "../run/store.mjs";
import { announce, touchScreen } from "../shell/dom.mjs";
import { READOUTS } from "../shell/format.mjs";
import { releaseTouch } from "../shell/touch.mjs";
import { say, sentences } from "../words.mjs";
import { ARROWS } from "./camera.mjs";
import { boundaryHandles, gaussianHandles } from "./handles.mjs";
import { pointAt } from "./pointing.mjs";
import { place } from "./probe.mjs";

/** @import { Handle } from "./handles.mjs" */
/** @typedef {{index: number, handle: Handle, at: number[], begun: boolean}} Grip */

const REACH_PIXELS = { mouse: 9, touch: 20 };
const KEY_PIXELS = 6;

export class Editor {
  /** @type {Panel | null} The panel that is pointed at or focused. */
  #active = null;
  /** @type {Grip & {offset: number[], again: boolean} | null} `again` if it had been picked. */
  #drag = null;
  /** @type {Grip | null} By keyboard, or by a tap. */
  #picked = null;
  /** @type {Grip | null} Moved by keyboard. It is announced once its figures have arrived. */
  #unannounced = null;

  /**
   * @param {Session} session
   * @param {Row} row
   * @param {number} index of the row's run
   */
  constructor(session, row, index, panels = [row.field, row.transformed]) {
    this.session = session;
    this.row = row;
    this.index = index;
    subscribe(() => this.#announceMove());
    for (const panel of panels) {
      this.#bindPointer(panel);
      panel.canvas.addEventListener("keydown", (event) => this.#onKey(panel, event));
      panel.canvas.addEventListener("blur", () => {
        if (this.#picked && panel === this.#active) this.#picked = this.#active = null;
      });
    }
  }

  /** @param {Grip} grip */
  #whereIs({ handle, at }) {
    return { handle: handle.name, place: this.row.scene && place(this.row.scene, at) };
  }

  #announceMove() {
    const frame = this.#unannounced && this.session.measured && this.session.frames[this.index];
    if (!frame || !this.#unannounced) return;
    const data = /** @type {Data} */ (this.session.runs[this.index].data);
    const figures = Object.keys(READOUTS).flatMap((name) => {
      const text = offered("readouts", name) && READOUTS[name](frame, data);
      return text && (name !== "folded" || frame.folded)
        ? `${say(`readouts.${name}`)} ${text}.`
        : [];
    });
    announce(sentences(say("handles.moved", this.#whereIs(this.#unannounced)), ...figures));
    this.#unannounced = null;
  }

  /** @param {Panel} panel */
  #handles(panel) {
    const { scene, field } = this.row;
    if (!scene?.field || !this.session.editable) return [];
    if (!offered("handles", panel === field ? "gaussians" : "line")) return [];
    const divided = scene.data.classes.length > 0 && !this.row.landscape;
    if (panel !== field) return divided ? boundaryHandles(scene.field, panel.view) : [];
    return gaussianHandles(scene.field, panel.view, this.row.flow);
  }

  /**
   * False, or a value that changes whenever the handles must be drawn differently.
   * @param {Panel} panel
   */
  showsOn(panel) {
    const wanted = panel === this.#active || (touchScreen.matches && panel !== this.row.input);
    return wanted && this.session.editable && (this.#picked?.at ?? true);
  }

  /**
   * @param {Pen} pen
   * @param {Panel} panel
   */
  draw(pen, panel) {
    const { surface, accent, ink } = pen.theme;
    const onField = panel === this.row.field;
    const knobs = new Path2D();
    for (const { gaussian, at } of this.#handles(panel)) {
      if (gaussian === undefined) pen.circle(at[0], at[1], (onField ? 3 : 6) * pen.size, knobs);
    }
    pen.fill(knobs, onField ? accent : surface);
    pen.stroke(knobs, onField ? surface : ink, (onField ? 1 : 2) * pen.size);
    if (!this.#picked || panel !== this.#active) return;
    const [x, y] = this.#picked.at;
    pen.stroke(pen.circle(x, y, 10 * pen.size), ink, 2 * pen.size);
    pen.label(this.#picked.handle.name, x, y);
  }

  /**
   * @param {Grip} gesture
   * @param {number[]} to
   */
  #move(gesture, to) {
    const run = this.session.runs[this.index];
    if (!this.session.editable) return;
    if (!gesture.begun) this.session.beginEdit();
    gesture.begun = true;
    this.session.edit(run, gesture.handle.move(to));
  }

  /** @param {Panel} panel */
  #bindPointer(panel) {
    const { canvas } = panel;
    const under = (/** @type {PointerEvent} */ event) =>
      panel.view.pointAt(event.offsetX, event.offsetY);
    const grabbed = (/** @type {PointerEvent} */ event) => {
      const reach = REACH_PIXELS[event.pointerType === "touch" ? "touch" : "mouse"];
      const handles = this.#handles(panel);
      const handle = grab(handles, under(event), reach / panel.view.scale);
      return handle && { index: handles.indexOf(handle), handle, at: handle.at, begun: false };
    };
    /** @type {Grip | null} */
    let touched = null;
    canvas.addEventListener("pointerdown", (event) => {
      const picked = panel === this.#active && this.#picked?.index;
      // A second finger makes it a pinch.
      const found = event.button === 0 && event.isPrimary && grabbed(event);
      this.#picked = this.#drag = touched = null;
      if (!found) return;
      if (event.pointerType === "touch") touched = found;
      const offset = under(event).map((value, d) => found.at[d] - value);
      this.#drag = { ...found, offset, again: found.index === picked };
    });
    // A finger that sets off up or down scrolls the page, unless a tap has picked its handle.
    const claimPicked = (/** @type {TouchEvent} */ event) => {
      if (!this.#drag?.again) return;
      event.preventDefault();
      releaseTouch();
    };
    canvas.addEventListener("touchstart", claimPicked, { passive: false });
    canvas.addEventListener("click", () => {
      if (!touched) return;
      this.#active = panel;
      this.#picked = touched;
    });
    canvas.addEventListener("pointermove", (event) => {
      this.#active = panel;
      const drag = this.#drag;
      canvas.style.cursor = drag ? "grabbing" : grabbed(event) ? "grab" : "";
      if (!drag) return;
      event.preventDefault();
      const to = under(event).map((value, d) => value + drag.offset[d]);
      this.#move(drag, to);
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.#drag = null;
    });
    canvas.addEventListener("pointerleave", () => {
      if (!this.#picked) this.#active = null;
    });
  }

  /**
   * Enter picks the next handle (with Shift, the one before), and the arrows move it.
   * @param {Panel} panel
   * @param {KeyboardEvent} event
   */
  #onKey(panel, event) {
    const handles = this.#handles(panel);
    const arrow = !event.shiftKey && ARROWS[event.key];
    if (!handles.length || event.ctrlKey || event.metaKey) this.#picked = null;
    const picked = this.#picked;
    if (event.key === "Enter" && handles.length) {
      const next = picked ? picked.index + (event.shiftKey ? -1 : 1) : 0;
      const index = (next + handles.length) % handles.length;
      this.#active = panel;
      this.#picked = { index, handle: handles[index], at: handles[index].at, begun: false };
      const { gaussian } = handles[index];
      pointAt(gaussian === undefined ? null : { run: this.index, index: gaussian });
      announce(say("handles.picked", this.#whereIs(this.#picked)));
    } else if (picked && arrow) {
      const step = KEY_PIXELS / panel.view.scale;
      picked.at = [picked.at[0] + step * arrow[0], picked.at[1] - step * arrow[1]];
      this.#move(picked, picked.at);
      this.#unannounced = picked;
    } else if (picked && event.key === "Escape") {
      this.#picked = null;
      pointAt(null);
    } else return;
    event.preventDefault();
  }
}

/**
 * The nearest handle within reach; failing that, one whose line is within reach.
 * @param {Handle[]} handles
 * @param {number[]} point
 * @param {number} reach
 */
function grab(handles, [x, y], reach) {
  const distance = (/** @type {Handle} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
  const [nearest] = handles
    .filter((each) => distance(each) < reach)
    .sort((a, b) => distance(a) - distance(b));
  const onLine = (/** @type {Handle} */ { along }) => {
    if (!along) return false;
    const [[x0, y0], [x1, y1]] = along;
    const share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
    return (
      share >= 0 &&
      share <= 1 &&
      Math.hypot(x0 + share * (x1 - x0) - x, y0 + share * (y1 - y0) - y) < reach
    );
  };
  return nearest ?? handles.find(onLine);
}
