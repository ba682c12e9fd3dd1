/** Each class has a shape as well as a colour. */

import { LEVELS } from "../model/regression.mjs";
import { channels, theme } from "./theme.mjs";

/** Corners, turn, and how far every other corner is pulled in. */
const SHAPES = [
  [24, 0, 1],
  [3, 0, 1],
  [4, 0.125, 1],
  [4, 0, 1],
  [3, 0.5, 1],
  [10, 0, 0.5],
  [8, 0, 0.42],
  [3, 0.25, 1],
  [8, 0.125, 0.42],
  [3, 0.75, 1],
];

/** Positions within a pixel, along each axis, that a marker is prepared for. */
const PHASES = 4;
/** An opacity, out of 255, that cannot be seen. */
const FAINTEST = 3;

/**
 * A transparent picture of many markers. Blending them pixel by pixel is several times faster
 * than a `drawImage` each, where there is no graphics card.
 */
export class MarkerLayer {
  canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #image = new ImageData(1, 1);
  #pixels = new Int32Array(this.#image.data.buffer);
  /** @type {unknown[]} */
  #key = [];
  /** @type {{radius: number, theme: unknown, images: Int32Array[]}} */
  #sprites = { radius: 0, theme: null, images: [] };

  /**
   * Draws the markers again, unless `key` is what it was last time. All in device pixels.
   * @param {unknown[]} key
   * @param {{width: number, height: number}} size
   * @param {number} radius
   * @param {(stamp: (label: number, hollow: boolean, x: number, y: number) => void) => void} draw
   */
  update(key, { width, height }, radius, draw) {
    if (key.every((part, i) => part === this.#key[i])) return;
    this.#key = key;
    if (width !== this.#image.width || height !== this.#image.height) {
      Object.assign(this.canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#pixels = new Int32Array(this.#image.data.buffer);
    }
    if (radius !== this.#sprites.radius || theme() !== this.#sprites.theme) {
      this.#sprites = { radius, theme: theme(), images: [] };
    }
    this.#pixels.fill(0);
    draw((label, hollow, x, y) => this.#stamp(label, hollow, x, y));
    this.#context.putImageData(this.#image, 0, 0);
  }

  /**
   * @param {number} label
   * @param {boolean} hollow
   * @param {number} x
   * @param {number} y
   */
  #stamp(label, hollow, x, y) {
    if (!(Math.abs(x) + Math.abs(y) < 1e6)) return;
    const { images, radius } = this.#sprites;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const [across, down] = [((x - column) * PHASES) | 0, ((y - row) * PHASES) | 0];
    const kind = ((2 * label + Number(hollow)) * PHASES + across) * PHASES + down;
    images[kind] ??= sparse(markerImage(label, hollow, radius, across / PHASES, down / PHASES));
    blend(images[kind], this.#pixels, this.#image.width, column | 0, row | 0);
  }
}

/**
 * A square picture as its visible pixels alone: for each, x and y from the centre, and its colour.
 * @param {Int32Array} pixels packed as 0xAABBGGRR
 */
function sparse(pixels) {
  const side = Math.sqrt(pixels.length);
  const from = (/** @type {number} */ at) => Math.floor(at) - side / 2;
  const listed = [...pixels].flatMap((pixel, i) =>
    pixel >>> 24 > FAINTEST ? [from(i % side), from(i / side), pixel] : [],
  );
  return Int32Array.from(listed);
}

/**
 * Lays a sprite over an image.
 * @param {Int32Array} sprite see `sparse`
 * @param {Int32Array} image
 * @param {number} width of the image
 * @param {number} column where the sprite's centre goes
 * @param {number} row
 */
function blend(sprite, image, width, column, row) {
  for (let i = 0; i < sprite.length; i += 3) {
    const x = column + sprite[i];
    const at = (row + sprite[i + 1]) * width + x;
    if (x < 0 || x >= width || at < 0 || at >= image.length) continue;
    const over = sprite[i + 2];
    const opacity = over >>> 24;
    const under = image[at];
    if (under === 0 || opacity === 255) {
      image[at] = over;
      continue;
    }
    const total = opacity + (((under >>> 24) * (255 - opacity)) >> 8);
    const share = ((opacity << 8) / total) | 0;
    const redBlue = Math.imul(over & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share);
    const green = (over & 0xff00) * share + (under & 0xff00) * (256 - share);
    image[at] = (total << 24) | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
  }
}

/**
 * A class's, or that of a target's level: from the first class's colour, through grey, to the second's.
 * @param {number} label
 */
function colorOf(label) {
  const { classes, mesh } = theme();
  if (label < LEVELS.first) return classes[label];
  const side = (2 * (label - LEVELS.first)) / (LEVELS.count - 1) - 1;
  const [from, to] = [mesh, classes[Number(side > 0)]].map(channels);
  return `rgb(${from.map((value, c) => value + Math.abs(side) ** 0.7 * (to[c] - value)).join(" ")})`;
}

/** @type {HTMLCanvasElement} */
let easel;

/**
 * A marker as a picture's address, for legends.
 * @param {number} label
 */
export function markerUrl(label) {
  markerImage(label, false, 14, 0, 0);
  return easel.toDataURL();
}

/**
 * @param {number} label
 * @param {boolean} hollow
 * @param {number} radius in device pixels
 * @param {number} dx how far off centre it is
 * @param {number} dy
 */
function markerImage(label, hollow, radius, dx, dy) {
  const { surface } = theme();
  const color = colorOf(label);
  easel ??= document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (
    easel.getContext("2d", { willReadFrequently: true })
  );
  const side = 2 * Math.ceil(1.6 * radius + 0.5);
  Object.assign(context.canvas, { width: side, height: side });
  context.translate(side / 2 + dx, side / 2 + dy);
  context.lineJoin = "round";
  const outline = markerPath(label, hollow ? 0.78 * radius : radius);
  context.strokeStyle = hollow ? color : surface;
  context.fillStyle = color;
  Object.assign(context, {
    lineWidth: radius / (hollow ? 3 : 2.5),
    globalAlpha: hollow ? 0.75 : 1,
  });
  context.stroke(outline);
  if (!hollow) context.fill(outline);
  return new Int32Array(context.getImageData(0, 0, side, side).data.buffer);
}

/**
 * @param {number} label
 * @param {number} radius of a disc that looks as large
 */
function markerPath(label, radius) {
  const [corners, turn, pull] = SHAPES[label] ?? SHAPES[0];
  const reach = radius * (corners === 24 ? 0.95 : corners === 4 ? 1.2 : 1.42);
  const path = new Path2D();
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (corner / corners + turn);
    const distance = corner % 2 ? reach * pull : reach;
    path.lineTo(distance * Math.sin(angle), -distance * Math.cos(angle));
  }
  path.closePath();
  return path;
}
