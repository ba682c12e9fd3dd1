/** Undo and redo, for anything that can be captured as a function that puts it back. */

import { changed } from "./store.mjs";

const DEPTH = 50;
/** Changes of one kind that follow each other this closely are one gesture, such as a slider's drag. */
const GESTURE_MS = 700;

export class Undo {
  /** @type {(() => void)[]} */
  past = [];
  /** @type {(() => void)[]} */
  future = [];
  #last = { kind: "", time: 0 };

  /** @param {() => () => void} capture */
  constructor(capture) {
    this.capture = capture;
  }

  /** Call before a change. */
  remember(kind = "") {
    const time = performance.now();
    const goesOn = kind && kind === this.#last.kind && time < this.#last.time + GESTURE_MS;
    if (!goesOn) this.past = [...this.past, this.capture()].slice(-DEPTH);
    this.#last = { kind, time };
    this.future = [];
  }

  /** @param {boolean} forwards redo, rather than undo */
  move(forwards) {
    const [from, to] = forwards ? [this.future, this.past] : [this.past, this.future];
    const restore = from.pop();
    if (!restore) return;
    to.push(this.capture());
    this.#last.kind = "";
    restore();
  }

  clear() {
    [this.past, this.future, this.#last.kind] = [[], [], ""];
    changed();
  }
}
