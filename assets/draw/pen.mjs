/** The marks that the panels share, drawn in the plane's coordinates. */

import { MarkerLayer } from "./markers.mjs";
import { theme } from "./theme.mjs";

/** @type {WeakMap<CanvasRenderingContext2D, MarkerLayer>} */
const layers = new WeakMap();

/**
 * Which of the data's points are drawn.
 * @param {Data} data
 * @param {Look} look
 */
export function visible({ training }, { heldout = true }) {
  return (/** @type {number} */ index) => heldout || index < training;
}

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   */
  constructor(context, view) {
    this.context = context;
    this.view = view;
    this.theme = theme();
    /** Device pixels per CSS pixel. */
    this.density = context.canvas.width / view.width;
    /** Marks shrink in a small panel and grow with the text. */
    this.size =
      this.theme.size * Math.min(1, Math.max(0.6, Math.min(view.width, view.height) / 330));
    /** Lines of one device pixel take a much faster path through the rasteriser. */
    this.hairline = this.density > 2.5 ? 0.6 : 0.99 / this.density;
    context.setTransform(this.density, 0, 0, context.canvas.height / view.height, 0, 0);
    context.globalAlpha = 1;
    context.lineJoin = "round";
  }

  /** Covers the canvas with the surface's colour. */
  blank() {
    this.context.fillStyle = this.theme.surface;
    this.context.fillRect(0, 0, this.view.width, this.view.height);
    return this;
  }

  /** Makes the canvas transparent. */
  clear() {
    this.context.clearRect(0, 0, this.view.width, this.view.height);
    return this;
  }

  /**
   * @param {Path2D} path
   * @param {string} color
   * @param {number} width
   */
  stroke(path, color, width, opacity = 1) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, globalAlpha: opacity });
    this.context.stroke(path);
    this.context.globalAlpha = 1;
  }

  /**
   * @param {Path2D} path
   * @param {string} color
   */
  fill(path, color, opacity = 1) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: opacity });
    this.context.fill(path);
    this.context.globalAlpha = 1;
  }

  /**
   * Adds a line through points of the plane to a path.
   * @param {number[][]} points
   */
  line(points, path = new Path2D()) {
    points.forEach(([x, y], i) => {
      if (i) path.lineTo(this.view.x(x), this.view.y(y));
      else path.moveTo(this.view.x(x), this.view.y(y));
    });
    return path;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius in pixels
   */
  circle(x, y, radius, path = new Path2D()) {
    path.moveTo(this.view.x(x) + radius, this.view.y(y));
    path.arc(this.view.x(x), this.view.y(y), radius, 0, 2 * Math.PI);
    return path;
  }

  /**
   * The outline of where `values` is positive, on a lattice whose points lie at `positions`.
   * @param {Lattice} lattice
   * @param {Float64Array} values
   */
  region(lattice, values, positions = lattice.points) {
    const path = new Path2D();
    for (const loop of lattice.outline(values)) {
      const corners = loop.map(([column, row]) => [
        lattice.sample(positions, column, row, 2, 0),
        lattice.sample(positions, column, row, 2, 1),
      ]);
      this.line(corners, path).closePath();
    }
    return path;
  }

  /**
   * Stretches an image with one pixel for each lattice point, or a finer one, over the lattice.
   * @param {HTMLCanvasElement} image
   * @param {Lattice} lattice
   */
  image(image, { box }) {
    const { view } = this;
    const [width, height] = [
      view.scale * (box.right - box.left),
      view.scale * (box.top - box.bottom),
    ];
    this.context.drawImage(image, view.x(box.left), view.y(box.top), width, height);
  }

  /**
   * The data at the given positions: held-out points hollow, training points on top of them, and
   * those with a wrong label ringed.
   * Where `positions` is the data's own array, the picture is kept until the view changes.
   * @param {Pick<Data, "points" | "labels" | "training"> & Partial<Data>} data
   * @param {Float64Array} positions
   * @param {(index: number) => boolean} [shown]
   * @param {number} pixels a marker's radius, if it is not to follow the number of points
   */
  points(data, positions, shown = () => true, pixels = 0) {
    const { context, view, density } = this;
    const { labels, training } = data;
    const layer = layers.get(context) ?? new MarkerLayer();
    layers.set(context, layer);
    const radius =
      this.size *
      density *
      (pixels ||
        (training > 900 ? 2.3 : training <= 12 && !data.numeric ? 9 : training < 150 ? 3.8 : 3));
    const key =
      positions === (data.numeric?.plotted ?? data.points)
        ? [data, view.key, radius, this.theme, shown(training)]
        : [Symbol()];
    layer.update(key, context.canvas, radius, (stamp) => {
      for (let i = labels.length - 1; i >= 0; i--) {
        if (!shown(i)) continue;
        const [x, y] = [view.x(positions[2 * i]), view.y(positions[2 * i + 1])];
        stamp(labels[i], i >= training, x * density, y * density);
      }
    });
    context.save();
    context.resetTransform();
    context.drawImage(layer.canvas, 0, 0);
    context.restore();
    const rings = new Path2D();
    for (const i of Object.keys(data.flipped ?? {})
      .map(Number)
      .filter(shown))
      this.circle(positions[2 * i], positions[2 * i + 1], (2.1 * radius) / density, rings);
    this.stroke(
      rings,
      this.theme.ink,
      1.2 * this.size,
      context.globalAlpha * Math.min(1, (0.4 * view.width) / training + 0.25),
    );
  }

  /**
   * Text on a small plate, beside a point of the plane and inside the panel.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  label(text, x, y) {
    const { context, view } = this;
    const { size, font, ink, surface } = this.theme;
    Object.assign(context, {
      font: `600 ${12 * size}px ${font}`,
      textAlign: "left",
      textBaseline: "middle",
    });
    const [width, height] = [
      Math.min(view.width - 4, context.measureText(text).width + 12 * size),
      20 * size,
    ];
    const left = Math.max(2, Math.min(view.x(x) + 10, view.width - width - 2));
    const top = Math.max(2, Math.min(view.y(y) - height - 10, view.height - height - 2));
    const plate = new Path2D();
    plate.roundRect(left, top, width, height, 5 * size);
    this.fill(plate, ink, 0.92);
    context.fillStyle = surface;
    context.fillText(text, left + 6 * size, top + height / 2 + 1, width - 12 * size);
  }

  /**
   * Ticks and their numbers, inside the bottom and left edges.
   * @param {Axis[] | null} axes the user's own names and units
   */
  axes(axes) {
    const { context, view } = this;
    const { size, font, muted, ink } = this.theme;
    if (Math.max(view.width, view.height) < 150 * size || view.height < 105 * size) return; // a thumbnail
    const box = view.box(-16 * size);
    const marks = new Path2D();
    const spacing = ((axes ? 60 : 46) * size) / view.scale;
    Object.assign(context, { font: `${10.5 * size}px ${font}`, fillStyle: muted });
    Object.assign(context, { textAlign: "center", textBaseline: "bottom" });
    for (const { at, text } of ticks(box.left, box.right, spacing, axes?.[0])) {
      marks.rect(Math.round(view.x(at)), view.height - 4, 1, 4);
      context.fillText(text, view.x(at), view.height - 5);
    }
    Object.assign(context, { textAlign: "left", textBaseline: "middle" });
    const top = axes ? view.box(-28 * size).top : box.top;
    for (const { at, text } of ticks(box.bottom, top, spacing, axes?.[1])) {
      marks.rect(0, Math.round(view.y(at)), 4, 1);
      context.fillText(text, 7, view.y(at) + 1);
    }
    if (axes) {
      const room = view.width - 16;
      Object.assign(context, { font: `600 ${11.5 * size}px ${font}`, fillStyle: ink });
      context.fillText(`↑ ${axes[1].name}`, 6, 12 * size, room);
      context.textAlign = "right";
      context.fillText(`${axes[0].name} →`, view.width - 6, view.height - 27 * size, room);
    }
    this.fill(marks, muted);
  }
}

/**
 * Round numbers in an axis's unit, each with the coordinate at which it stands.
 * @param {number} from
 * @param {number} to
 * @param {number} spacing the least distance between them
 * @param {{offset: number, scale: number}} [unit]
 */
export function ticks(from, to, spacing, { offset, scale } = { offset: 0, scale: 1 }) {
  const power = 10 ** Math.floor(Math.log10(spacing * scale));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= spacing * scale) ?? 10);
  const first = Math.ceil((offset + scale * from) / step);
  const count = Math.ceil((offset + scale * to) / step) - first;
  return Array.from({ length: Math.min(100, count) }, (_, n) => {
    const value = (first + n) * step;
    return {
      at: (value - offset) / scale,
      text: `${Number(value.toPrecision(12))}`.replace("-", "−"),
    };
  });
}
