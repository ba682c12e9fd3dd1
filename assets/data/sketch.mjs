/** Points being drawn. A sketch never changes: each operation gives a new one, which makes undo easy. */

import { config } from "../config.mjs";
import { pack } from "../run/api.mjs";
import { unusedName } from "../run/own.mjs";
import { say } from "../words.mjs";

/** @import { OwnData } from "../run/own.mjs" */

/** @typedef {{x: number, y: number, label: number, heldOut: boolean}} Dot */

const HOLD_OUT_EVERY = 5;

export class Sketch {
  /**
   * @param {Dot[]} dots
   * @param {Pick<OwnData, "name" | "classes" | "axes">} about
   */
  constructor(dots = [], about = { name: unusedName(say("own.drawn")), classes: [], axes: null }) {
    this.dots = dots;
    this.about = about;
    const ordered = [false, true].flatMap((heldOut) =>
      dots.filter((dot) => dot.heldOut === heldOut),
    );
    this.points = Float64Array.from(ordered.flatMap(({ x, y }) => [x, y]));
    this.labels = ordered.map(({ label }) => label);
    this.training = dots.filter(({ heldOut }) => !heldOut).length;
  }

  /**
   * @param {Data} data
   * @param {OwnData | null} own
   */
  static of({ points, labels, training, flipped }, own) {
    const dots = labels.map((label, i) => ({
      x: points[2 * i],
      y: points[2 * i + 1],
      label: flipped[i] ?? label,
      heldOut: i >= training,
    }));
    return new Sketch(dots, own ?? undefined);
  }

  get full() {
    const most = config.settings.samples.high;
    return this.training >= most || this.dots.length >= most + most / (HOLD_OUT_EVERY - 1);
  }

  /**
   * @param {number[]} at
   * @param {number} label
   */
  painted([x, y], label) {
    if (this.full) return this;
    const heldOut = (this.dots.length + 1) % HOLD_OUT_EVERY === 0;
    return new Sketch([...this.dots, { x, y, label, heldOut }], this.about);
  }

  /**
   * @param {number[]} at
   * @param {number} radius
   */
  erased([x, y], radius) {
    const kept = this.dots.filter((dot) => Math.hypot(dot.x - x, dot.y - y) > radius);
    return kept.length === this.dots.length ? this : new Sketch(kept, this.about);
  }

  /**
   * Null until there are two classes to separate and a point to hold out.
   * @returns {OwnData | null}
   */
  get own() {
    const { labels, training, about } = this;
    if (new Set(labels.slice(0, training)).size < 2 || training === labels.length) return null;
    const classes = Array.from({ length: Math.max(...labels) + 1 }, (_, label) =>
      this.nameOf(label),
    );
    return {
      name: about.name,
      axes: about.axes,
      points: pack(Float32Array.from(this.points)),
      labels,
      training,
      classes,
    };
  }

  /** @param {number} label */
  nameOf(label) {
    return this.about.classes[label] ?? say("own.class", { label });
  }
}
