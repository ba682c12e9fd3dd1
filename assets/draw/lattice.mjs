/** A regular grid of points over a box, and the outlines of regions sampled on it. */

export class Lattice {
  /**
   * Points run row by row, from the top left corner to the bottom right one.
   * @param {Box} box
   * @param {number} columns
   * @param {number} rows
   */
  constructor(box, columns, rows) {
    this.box = box;
    this.columns = columns;
    this.rows = rows;
    /** @type {Float64Array} */
    this.points = new Float64Array(2 * columns * rows);
    for (let row = 0, i = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        this.points[i++] = box.left + ((box.right - box.left) * column) / (columns - 1);
        this.points[i++] = box.top - ((box.top - box.bottom) * row) / (rows - 1);
      }
    }
  }

  /**
   * A lattice of about `count` points, with cells that are nearly square.
   * @param {Box} box
   * @param {number} count
   */
  static of(box, count) {
    const aspect = (box.right - box.left) / (box.top - box.bottom);
    const side = (/** @type {number} */ ratio) => Math.max(2, Math.round(Math.sqrt(count * ratio)));
    return new Lattice(box, side(aspect), side(1 / aspect));
  }

  /**
   * A value between the points, by bilinear interpolation.
   * @param {Float64Array} values `stride` numbers for each point, of which `offset` picks one
   * @param {number} column
   * @param {number} row
   */
  sample(values, column, row, stride = 1, offset = 0) {
    const left = Math.min(column | 0, this.columns - 2);
    const top = Math.min(row | 0, this.rows - 2);
    const above = (top * this.columns + left) * stride + offset;
    const below = above + this.columns * stride;
    const upper = values[above] + (column - left) * (values[above + stride] - values[above]);
    const lower = values[below] + (column - left) * (values[below + stride] - values[below]);
    return upper + (row - top) * (lower - upper);
  }

  /**
   * Closed loops around where `values` is positive, by marching squares, as [column, row] pairs.
   * A region that meets the lattice's edge is closed along it.
   * @param {Float64Array} values
   */
  outline(values) {
    // A border of −∞ all round closes every loop.
    const width = this.columns + 2;
    const padded = new Float64Array(width * (this.rows + 2)).fill(-Number.MAX_VALUE);
    for (let row = 0; row < this.rows; row++) {
      const line = values.subarray(row * this.columns, (row + 1) * this.columns);
      padded.set(line, (row + 1) * width + 1);
    }
    const next = linkEdges(padded, width);

    /** @type {[number, number][][]} */
    const loops = [];
    for (const first of next.keys()) {
      /** @type {[number, number][]} */
      const loop = [];
      for (let edge = first; next.has(edge); ) {
        const [node, down] = [edge >> 1, edge & 1];
        const share = padded[node] / (padded[node] - padded[node + (down ? width : 1)]);
        const [column, row] = [(node % width) - 1, Math.floor(node / width) - 1];
        loop.push(down ? [column, row + share] : [column + share, row]);
        const following = /** @type {number} */ (next.get(edge));
        next.delete(edge);
        edge = following;
      }
      loops.push(loop);
    }
    return loops;
  }
}

/**
 * For each cell edge that the outline crosses, the edge it crosses next. The edge to the right of
 * node n is numbered 2n, and the one below it 2n + 1.
 * @param {Float64Array} values
 * @param {number} width
 */
function linkEdges(values, width) {
  /** @type {Map<number, number>} */
  const next = new Map();
  for (let node = 0; node < values.length - width - 1; node++) {
    const a = values[node] > 0;
    const b = values[node + 1] > 0;
    const c = values[node + width + 1] > 0;
    const d = values[node + width] > 0;
    if (a === b && b === c && c === d) continue;
    const inside = [a, b, c, d];
    const edges = [2 * node, 2 * (node + 1) + 1, 2 * (node + width), 2 * node + 1];
    for (let exit = 0; exit < 4; exit++) {
      if (!inside[exit] || inside[(exit + 1) % 4]) continue;
      let entry = exit;
      while (inside[entry]) entry = (entry + 3) % 4;
      next.set(edges[exit], edges[entry]);
    }
  }
  return next;
}
