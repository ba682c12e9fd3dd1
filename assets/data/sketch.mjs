/** Points being drawn. A sketch never changes: each operation gives a new one, which makes undo easy. */

import { config } from "../config.mjs";
import { levelOf } from "../model/regression.mjs";
import { pack } from "../run/api.mjs";
import { unusedName } from "../run/own.mjs";
import { say } from "../words.mjs";

/** @import { OwnData } from "../run/own.mjs" */

/** @typedef {{x: number, y: number, label: number, heldOut: boolean}} Dot */

const HOLD_OUT_EVERY = 5;
/** As many as the first panel shows of a generated set's. */
const SHOWN_HELD_OUT = 100;

export class Sketch {
  /**
   * @param {Dot[]} dots
   * @param {Pick<OwnData, "name" | "classes" | "axes" | "target" | "reserved"> & {unlabelled?: boolean}} about
   */
  constructor(dots = [], about = { name: unusedName(say("own.drawn")), classes: [], axes: null }) {
    this.dots = dots;
    this.about = about;
    const ordered = [false, true].flatMap((heldOut) =>
      dots.filter((dot) => dot.heldOut === heldOut),
    );
    this.points = Float64Array.from(ordered.flatMap(({ x, y }) => [x, y]));
    this.labels = ordered.map(({ label, y }) => (about.target ? levelOf(y) : label));
    this.training = dots.filter(({ heldOut }) => !heldOut).length;
  }

  /**
   * @param {Data} data
   * @param {OwnData | null} own
   */
  static of({ points: inputs, labels, training, flipped, numeric, generating, shape }, own) {
    if (numeric && shape.inputs !== 1) return Sketch.empty({ numeric: true });
    if (generating && own?.labels.length !== 0) return Sketch.empty({ unlabelled: true });
    const points = numeric?.plotted ?? inputs;
    const dots = labels.map((label, i) => ({
      x: points[2 * i],
      y: points[2 * i + 1],
      label: flipped[i] ?? label,
      heldOut: i >= training,
    }));
    if (own && generating) return new Sketch(dots, { ...own, unlabelled: true });
    if (own || !numeric) return new Sketch(dots, own ?? undefined);
    const [axis, target] = numeric.axes;
    const shown = dots.slice(0, training + Math.max(SHOWN_HELD_OUT, training));
    return new Sketch(shown, { ...new Sketch().about, axes: [axis], target });
  }

  /** @param {{numeric?: boolean, unlabelled?: boolean}} kind if numeric, a point's height is its target */
  static empty({ numeric, unlabelled }) {
    const about = { ...new Sketch().about, unlabelled };
    const axis = (/** @type {string} */ name) => ({ name, offset: 0, scale: 1 });
    return new Sketch(
      [],
      numeric ? { ...about, axes: [axis("x")], target: axis(say("regression.target")) } : about,
    );
  }

  /**
   * The place in `dots` of the one nearest to a spot and within reach of it, or −1.
   * @param {number[]} at
   * @param {number} reach
   */
  nearest([x, y], reach) {
    const distances = this.dots.map((dot) => Math.hypot(dot.x - x, dot.y - y));
    return distances.indexOf(Math.min(reach, ...distances));
  }

  /**
   * @param {number} index
   * @param {number[]} to
   */
  moved(index, [x, y]) {
    return new Sketch(this.dots.with(index, { ...this.dots[index], x, y }), this.about);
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
    if (about.target) return this.#numeric;
    const kinds = new Set(labels.slice(0, training)).size;
    if (kinds < (about.unlabelled ? 1 : 2) || training === labels.length) return null;
    const classes = Array.from({ length: Math.max(...labels) + 1 }, (_, label) =>
      this.nameOf(label),
    );
    return {
      name: about.name,
      axes: about.axes,
      reserved: about.reserved,
      drawn: true,
      points: pack(Float32Array.from(this.points)),
      training,
      ...(about.unlabelled ? { labels: [], classes: [] } : { labels, classes }),
    };
  }

  /** @returns {OwnData | null} */
  get #numeric() {
    const { training, about, dots } = this;
    if (training < 2 || training === dots.length) return null;
    const plotted = Float32Array.from(this.points);
    const points = pack(plotted.map((value, i) => (i % 2 ? 0 : value)));
    const { name, axes, target, reserved } = about;
    return {
      name,
      axes,
      target,
      reserved,
      drawn: true,
      points,
      targets: pack(plotted.filter((_, i) => i % 2)),
      training,
      labels: [],
      classes: [],
    };
  }

  /** @param {number} label */
  nameOf(label) {
    return this.about.classes[label] ?? say("own.class", { label });
  }
}
