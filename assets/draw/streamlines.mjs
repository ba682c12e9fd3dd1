/** Curves that follow the field's direction, and the tracers that drift along them. */

/** @typedef {(points: Float64Array) => Float64Array} Field */

/** Points on each side of a line's seed, and the pixels between them. */
const HALF = 14;
const STRIDE = 5.5;
const LENGTH = 2 * HALF + 1;
/** Tracers fade in and out over this many points. */
const FADE = 3;
const SHADES = 5;
/** Tracers show the field's speed in slow motion: this much flow time passes in a second. */
const FLOW_TIME_PER_SECOND = 0.3;

/**
 * How visible a speed is, from 0 to 1. The scale is fixed, so that a weak field looks weak.
 * @param {number} speed
 */
export function prominence(speed) {
  return speed / (speed + 0.6);
}

export class Streamlines {
  /**
   * The seeds stay put on the screen, so the lines bend smoothly as the field learns.
   * @param {Field} field
   * @param {View} view
   * @param {number} size scales the spacing
   */
  constructor(field, view, size) {
    const seeds = scatter(view, 42 * size);
    this.count = seeds.length / 2;
    this.stride = (STRIDE * size) / view.scale;
    this.positions = new Float64Array(2 * LENGTH * this.count);
    this.speeds = new Float64Array(LENGTH * this.count);
    for (const sense of [-1, 1]) this.#trace(field, seeds, sense);
  }

  /**
   * Midpoint steps of a fixed length. A line ends where the field turns back on it.
   * @param {Field} field
   * @param {Float64Array} seeds
   * @param {number} sense 1 with the field, −1 against it
   */
  #trace(field, seeds, sense) {
    const here = seeds.slice();
    const halfway = seeds.slice();
    const length = sense * this.stride;
    for (let n = 0; n <= HALF; n++) {
      const first = field(here);
      for (let i = 0; i < here.length; i += 2) {
        const speed = Math.sqrt(first[i] * first[i] + first[i + 1] * first[i + 1]);
        const slot = (i / 2) * LENGTH + HALF + sense * n;
        this.positions[2 * slot] = here[i];
        this.positions[2 * slot + 1] = here[i + 1];
        this.speeds[slot] = speed;
        halfway[i] = here[i] + (0.5 * length * first[i]) / (speed || 1);
        halfway[i + 1] = here[i + 1] + (0.5 * length * first[i + 1]) / (speed || 1);
      }
      const second = field(halfway);
      for (let i = 0; i < here.length; i += 2) {
        if (first[i] * second[i] + first[i + 1] * second[i + 1] <= 0) continue;
        const speed = Math.sqrt(second[i] * second[i] + second[i + 1] * second[i + 1]);
        here[i] += (length * second[i]) / speed;
        here[i + 1] += (length * second[i + 1]) / speed;
      }
    }
  }

  /**
   * Lines fade where the field is weak, and towards their ends.
   * @param {Pen} pen
   */
  draw(pen) {
    const { positions, speeds } = this;
    const { view } = pen;
    const shades = Array.from({ length: SHADES + 1 }, () => new Path2D());
    for (let line = 0; line < this.count; line++) {
      let previous = -1;
      for (let n = 1, i = line * LENGTH + 1; n < LENGTH; n++, i++) {
        const taper = Math.min(1, Math.min(n, LENGTH - n) / 4);
        const shade = Math.round(SHADES * taper * Math.sqrt(prominence(speeds[i])));
        if (shade !== previous)
          shades[shade].moveTo(view.x(positions[2 * i - 2]), view.y(positions[2 * i - 1]));
        shades[shade].lineTo(view.x(positions[2 * i]), view.y(positions[2 * i + 1]));
        previous = shade;
      }
    }
    for (let shade = 1; shade <= SHADES; shade++) {
      pen.stroke(shades[shade], pen.theme.stream, pen.hairline, (0.6 * shade) / SHADES);
    }
  }

  /**
   * Moves one tracer along each line, and draws it.
   * @param {Pen} pen
   * @param {number[]} progress how many points along its line each tracer is; updated in place
   * @param {number} seconds since the last call
   */
  drift(pen, progress, seconds) {
    const { positions, speeds } = this;
    const shades = Array.from({ length: SHADES + 1 }, () => new Path2D());
    const last = LENGTH - 1;
    for (let line = 0; line < this.count; line++) {
      const before = progress[line] ?? ((line * 0.618034) % 1) * last;
      const speed = speeds[line * LENGTH + Math.floor(before)];
      const advance = (seconds * FLOW_TIME_PER_SECOND * Math.max(speed, 0.1)) / this.stride;
      const at = (before + advance) % last;
      progress[line] = at;
      const taper = Math.min(1, Math.min(at, last - at) / FADE);
      const shade = Math.round(SHADES * taper * Math.sqrt(prominence(speed)));
      if (!shade) continue;
      // A dart, which points the way of the flow in a still picture too.
      const i = 2 * (line * LENGTH + Math.floor(at));
      const [dx, dy] = [positions[i + 2] - positions[i], positions[i + 3] - positions[i + 1]];
      const x = pen.view.x(positions[i] + (at % 1) * dx);
      const y = pen.view.y(positions[i + 1] + (at % 1) * dy);
      const scale = (pen.size * (4.5 + 3.5 * prominence(speed))) / this.stride;
      const [ux, uy] = [scale * dx, -scale * dy];
      shades[shade].moveTo(x + 0.5 * ux, y + 0.5 * uy);
      shades[shade].lineTo(x - 0.5 * ux + 0.38 * uy, y - 0.5 * uy - 0.38 * ux);
      shades[shade].lineTo(x - 0.25 * ux, y - 0.25 * uy);
      shades[shade].lineTo(x - 0.5 * ux - 0.38 * uy, y - 0.5 * uy + 0.38 * ux);
    }
    for (let shade = 1; shade <= SHADES; shade++)
      pen.fill(shades[shade], pen.theme.stream, shade / SHADES);
  }
}

/**
 * Points spread evenly over a view without lining up: the R2 low-discrepancy sequence.
 * @param {View} view
 * @param {number} spacing in pixels
 */
function scatter(view, spacing) {
  const count = Math.min(160, Math.round((view.width * view.height) / spacing ** 2));
  const seeds = new Float64Array(2 * count);
  for (let n = 0; n < count; n++) {
    const [across, down] = [(0.5 + n * 0.7548777) % 1, (0.5 + n * 0.5698403) % 1];
    seeds.set(view.pointAt(across * view.width, down * view.height), 2 * n);
  }
  return seeds;
}
