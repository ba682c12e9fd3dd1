/** From the plane to a canvas, with equal scale on both axes. */

import { Camera } from "../run/camera.mjs";

/** @typedef {{left: number, right: number, bottom: number, top: number}} Box */

/**
 * @param {ArrayLike<number>} points
 * @param {number} [dims]
 * @returns {Box}
 */
export function boundingBox(points, dims = 2) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (let i = 0; i < points.length; i += dims) {
    box.left = Math.min(box.left, points[i]);
    box.right = Math.max(box.right, points[i]);
    box.bottom = Math.min(box.bottom, points[i + 1]);
    box.top = Math.max(box.top, points[i + 1]);
  }
  return box;
}

export class View {
  /**
   * Frames a box, with a margin, and then applies the camera.
   * @param {number} width in CSS pixels
   * @param {number} height
   * @param {Box} box
   * @param {Camera} camera
   */
  constructor(width, height, box, camera = new Camera()) {
    this.width = width;
    this.height = height;
    const fit = Math.min(width / (box.right - box.left), height / (box.top - box.bottom));
    this.zoom = camera.zoom;
    this.turn = camera.turn;
    /** Pixels per unit. */
    this.scale = 0.88 * fit * camera.zoom;
    this.originX = width / 2 - this.scale * ((box.left + box.right) / 2 + camera.x);
    this.originY = height / 2 + this.scale * ((box.bottom + box.top) / 2 + camera.y);
    /** Equal for views that show the same. */
    this.key = [width, height, this.scale, this.originX, this.originY, this.turn].join();
  }

  /** @param {number} x */
  x(x) {
    return this.originX + this.scale * x;
  }

  /** @param {number} y */
  y(y) {
    return this.originY - this.scale * y;
  }

  /**
   * The point of the plane under a pixel.
   * @param {number} across
   * @param {number} down
   * @returns {[number, number]}
   */
  pointAt(across, down) {
    return [(across - this.originX) / this.scale, (this.originY - down) / this.scale];
  }

  /**
   * What is visible.
   * @param {number} margin pixels beyond each edge
   * @returns {Box}
   */
  box(margin = 0) {
    const [left, top] = this.pointAt(-margin, -margin);
    const [right, bottom] = this.pointAt(this.width + margin, this.height + margin);
    return { left, right, bottom, top };
  }
}
