/** The objective on a plane through any model's parameters. The trainer computes it, coarsely at first. */

import { Lattice } from "../draw/lattice.mjs";
import { pack } from "../run/api.mjs";
import { Requester } from "../run/requester.mjs";

/** @import { Plane } from "./plane.mjs" */

const SIDE = 41;
/** Each round fills in the nodes at this spacing. */
const STRIDES = [8, 4, 2, 1];
/** The lattice is this many times as wide as the path, so that it fills a panel of any shape. */
const MARGIN = 1.9;

const strideOf = (/** @type {number} */ node) =>
  /** @type {number} */ (
    STRIDES.find((each) => (node % SIDE) % each === 0 && Math.floor(node / SIDE) % each === 0)
  );
const ORDER = Array.from({ length: SIDE * SIDE }, (_, node) => node).sort(
  (a, b) => strideOf(b) - strideOf(a),
);

export class PlaneSurface extends Requester {
  exact = false;
  /** @type {Record<string, number>[]} By node: the loss, and each penalty at a strength of 1. */
  #heights = [];
  #known = 0;

  /**
   * @param {Plane} plane
   * @param {Settings} settings
   * @param {number[][]} path on the plane
   */
  constructor(plane, settings, path) {
    super();
    this.plane = plane;
    this.settings = settings;
    const [[left, right], [bottom, top]] = [0, 1].map((d) => {
      const all = path.map((stop) => stop[d]);
      return [Math.min(...all), Math.max(...all)];
    });
    const [x, y, half] = [
      (left + right) / 2,
      (bottom + top) / 2,
      0.6 * Math.max(right - left, top - bottom) || 1,
    ];
    const square = (/** @type {number} */ reach) => ({
      left: x - reach,
      right: x + reach,
      bottom: y - reach,
      top: y + reach,
    });
    this.box = square(half);
    this.lattice = new Lattice(square(MARGIN * half), SIDE, SIDE);
  }

  /** The share of the nodes that has arrived. */
  get done() {
    return this.#known / ORDER.length;
  }

  /** @param {Float32Array} state */
  project(state) {
    return this.plane.project(state);
  }

  frame() {
    return this.box;
  }

  /**
   * The objective on the finest lattice that is complete, if there is one.
   * @param {Box} _
   * @param {Record<string, number>} strengths
   */
  over(_, strengths) {
    const stride = this.done < 1 ? 2 * strideOf(ORDER[this.#known]) : 1;
    if (stride > STRIDES[0]) return null;
    const side = (SIDE - 1) / stride + 1;
    const values = new Float64Array(side * side).map((_, i) => {
      const { loss, ...penalties } =
        this.#heights[stride * (Math.floor(i / side) * SIDE + (i % side))];
      return Object.entries(penalties).reduce(
        (sum, [name, value]) => sum + strengths[name] * value,
        loss,
      );
    });
    return { lattice: new Lattice(this.lattice.box, side, side), values };
  }

  /** Asks for more nodes, unless a request is out. */
  tick() {
    if (this.done === 1 || !this.free) return;
    const { origin, axes } = this.plane;
    const nodes = ORDER.slice(this.#known, 4 * this.#known + 121);
    const spots = nodes.flatMap((node) => [
      ...this.lattice.points.subarray(2 * node, 2 * node + 2),
    ]);
    const body = {
      settings: this.settings,
      origin: pack(origin),
      axes: axes.map((axis) => pack(Float32Array.from(axis))),
      spots: pack(Float32Array.from(spots)),
    };
    this.send("landscape", body, ({ heights }) => {
      for (const height of heights) this.#heights[ORDER[this.#known++]] = height;
    });
  }
}
