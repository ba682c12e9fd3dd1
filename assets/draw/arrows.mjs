/** Many arrows, drawn in two strokes. */
export class Arrows {
  #shafts = new Path2D();
  #heads = new Path2D();

  /** @param {Pen} pen */
  constructor(pen) {
    this.pen = pen;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} dx
   * @param {number} dy
   * @param {number} largestHead in pixels
   */
  add(x, y, dx, dy, largestHead, headShare = 0.6) {
    const { view } = this.pen;
    const length = Math.hypot(dx, dy);
    if (length === 0) return;
    const head = Math.min(largestHead, headShare * length * view.scale);
    const [ux, uy] = [(head * dx) / length, (-head * dy) / length];
    const [tipX, tipY] = [view.x(x + dx), view.y(y + dy)];
    this.#shafts.moveTo(view.x(x), view.y(y));
    this.#shafts.lineTo(tipX - 0.9 * ux, tipY - 0.9 * uy);
    this.#heads.moveTo(tipX, tipY);
    this.#heads.lineTo(tipX - ux + 0.42 * uy, tipY - uy - 0.42 * ux);
    this.#heads.lineTo(tipX - ux - 0.42 * uy, tipY - uy + 0.42 * ux);
  }

  /**
   * A curved arrow through points, the last two of which span its head.
   * @param {number[][]} points
   */
  addBent(points) {
    const [[x, y], [tipX, tipY]] = points.slice(-2);
    this.pen.line(points.slice(0, -1), this.#shafts);
    this.add(x, y, tipX - x, tipY - y, Infinity, 1);
  }

  /**
   * @param {string} color
   * @param {number} width
   */
  draw(color, width) {
    this.pen.stroke(this.#shafts, color, width);
    this.pen.fill(this.#heads, color);
  }
}
