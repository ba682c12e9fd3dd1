/** The exact landscape of a line through points with one input: a quadratic in w and b, and the penalties. */

import { Lattice } from "../draw/lattice.mjs";
import { STRETCH } from "../model/layered.mjs";

const CELLS = 130;

export class LineSurface {
  exact = true;
  done = 1;

  /** @param {Data} data */
  constructor({ points, training, numeric }) {
    const mean = (/** @type {(x: number, y: number) => number} */ of) => {
      let sum = 0;
      for (let i = 0; i < training; i++)
        sum += of(points[2 * i] / STRETCH, numeric?.targets[i] ?? 0);
      return sum / training;
    };
    /** The means of the input, of the target, and of their products. */
    this.means = {
      ...{ x: mean((x) => x), y: mean((_, y) => y) },
      ...{ xx: mean((x) => x * x), xy: mean((x, y) => x * y), yy: mean((_, y) => y * y) },
    };
  }

  /** @param {Float32Array} state */
  project(state) {
    return [state[0], state[1]];
  }

  /**
   * @param {number} w
   * @param {number} b
   * @param {Record<string, number>} strengths
   */
  height(w, b, { l2, l1 }) {
    const { x, y, xx, xy, yy } = this.means;
    const loss = w * w * xx + 2 * w * b * x + b * b - 2 * w * xy - 2 * b * y + yy;
    return loss + l2 * w * w + l1 * Math.abs(w);
  }

  /**
   * Its w and b.
   * @param {Record<string, number>} strengths
   */
  minimum({ l2, l1 }) {
    const { x, y, xx, xy } = this.means;
    const [covariance, variance] = [xy - x * y, xx - x * x + l2];
    const pull = Math.sign(covariance) * Math.max(0, Math.abs(covariance) - l1 / 2);
    const w = variance > 1e-12 ? pull / variance : 0;
    return [w, y - w * x];
  }

  /**
   * 2 over the largest curvature, which is the Hessian's larger eigenvalue.
   * @param {Record<string, number>} strengths
   */
  rateLimit({ l2 }) {
    const { x, xx } = this.means;
    return 2 / (xx + l2 + 1 + Math.hypot(xx + l2 - 1, 2 * x));
  }

  /**
   * Around the origin and the minimum without a penalty, whatever λ is, and wider only for a distant start.
   * @param {number[][]} starts
   */
  frame(starts) {
    const [w, b] = this.minimum({ l2: 0, l1: 0 }).map((value) => value / 2);
    const far = starts.map(
      ([across, up]) => Math.max(Math.abs(across - w), Math.abs(up - b)) / 1.1,
    );
    const half = Math.max(2.5, 2.2 * Math.hypot(w, b), ...far);
    return { left: w - half, right: w + half, bottom: b - half, top: b + half };
  }

  /**
   * The objective all over a view. One column of the lattice lies on L1's corner, w = 0.
   * @param {Box} box
   * @param {Record<string, number>} strengths
   */
  over(box, strengths) {
    const step = (box.right - box.left) / CELLS;
    const left = step * Math.floor(box.left / step);
    const rows = Math.min(3 * CELLS, Math.ceil((box.top - box.bottom) / step) + 1);
    const lattice = new Lattice(
      { ...box, left, right: left + step * (CELLS + 1) },
      CELLS + 2,
      rows,
    );
    const { points } = lattice;
    const values = new Float64Array(points.length / 2).map((_, p) =>
      this.height(points[2 * p], points[2 * p + 1], strengths),
    );
    return { lattice, values };
  }
}
