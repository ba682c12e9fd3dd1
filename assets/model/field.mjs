/** The steady fields of `vfnn_core/model/`, for many points at once. */

/**
 * `at` gives K. `withTangents` is for points that carry a Jacobian J: [x, J] ↦ [K(x), DK(x)·J].
 * @typedef {Record<"at" | "withTangents", (points: Float64Array) => Float64Array>} SteadyField
 */

/** @typedef {(shape: Shape, parameters: Record<string, Float64Array>) => SteadyField} Twin */

/** @type {Twin} */
function elements(shape, { centers, vectors }) {
  const { dims, gamma } = shape;
  const rows = strengthsOf(shape, vectors).flatMap((strengths, i) => {
    const inSpace = (/** @type {Float64Array} */ v) => [v[0], v[1], dims === 3 ? v[2] : 0];
    return [
      ...inSpace(centers.subarray(i * dims)),
      ...inSpace(strengths),
      ...strengths.slice(dims),
    ];
  });
  const table = Float64Array.from(rows);
  return {
    at: (x) => anyField(table, gamma, x, dims, false),
    withTangents: (x) => anyField(table, gamma, x, dims, true),
  };
}

/** @type {Twin} */
function pushes(shape, parameters) {
  if (shape.dims === 3) return elements(shape, parameters);
  const { centers, vectors } = parameters;
  return {
    at: (x) => planarField(centers, vectors, shape.gamma, x),
    withTangents: (x) => planarTangents(centers, vectors, shape.gamma, x),
  };
}

/** @type {Record<string, Twin>} By the value of `elements`. */
export const FIELDS = { push: pushes, source: elements, vortex: elements, all: elements };

/**
 * Each gaussian's [V…, a, c], with 0 for what it does not have.
 * @param {Shape} shape
 * @param {Float64Array} vectors of one moment
 */
export function strengthsOf({ gaussians, dims, columns: [first, end] }, vectors) {
  return Array.from({ length: gaussians }, (_, i) => {
    const strengths = new Float64Array(dims + 2);
    strengths.set(vectors.subarray(i * (end - first), (i + 1) * (end - first)), first);
    return strengths;
  });
}

const REACH = 24;
const FINENESS = 128;
const DECAY = Float64Array.from({ length: REACH * FINENESS }, (_, i) => Math.exp(-i / FINENESS));

/**
 * exp(−u) for 0 ≤ u < REACH, from a table and two Taylor terms: true to float32's precision, and
 * several times faster than `Math.exp`. Past REACH a gaussian is left out.
 * @param {number} u
 */
export function decay(u) {
  const index = (u * FINENESS) | 0;
  const rest = u - index / FINENESS;
  return DECAY[index] * (1 - rest * (1 - 0.5 * rest));
}

/**
 * K at each point of `points`, which holds x, y, x, y, …
 * @param {Float64Array} centers μ, flat
 * @param {Float64Array} vectors V, flat
 * @param {number} gamma
 * @param {Float64Array} points
 */
function planarField(centers, vectors, gamma, points) {
  const field = new Float64Array(points.length);
  for (let p = 0; p < points.length; p += 2) {
    const x = points[p];
    const y = points[p + 1];
    let kx = 0;
    let ky = 0;
    for (let i = 0; i < centers.length; i += 2) {
      const dx = x - centers[i];
      const dy = y - centers[i + 1];
      const u = gamma * (dx * dx + dy * dy);
      if (u < REACH) {
        const gaussian = decay(u);
        kx += gaussian * vectors[i];
        ky += gaussian * vectors[i + 1];
      }
    }
    field[p] = kx;
    field[p + 1] = ky;
  }
  return field;
}

/**
 * `planarField` with tangents: six numbers a point.
 * @param {Float64Array} centers
 * @param {Float64Array} vectors
 * @param {number} gamma
 * @param {Float64Array} state
 */
function planarTangents(centers, vectors, gamma, state) {
  const field = new Float64Array(state.length);
  for (let p = 0; p < state.length; p += 6) {
    const x = state[p];
    const y = state[p + 1];
    let kx = 0;
    let ky = 0;
    let xx = 0;
    let xy = 0;
    let yx = 0;
    let yy = 0;
    for (let i = 0; i < centers.length; i += 2) {
      const dx = x - centers[i];
      const dy = y - centers[i + 1];
      const u = gamma * (dx * dx + dy * dy);
      if (u < REACH) {
        const gaussian = decay(u);
        const pushX = gaussian * vectors[i];
        const pushY = gaussian * vectors[i + 1];
        kx += pushX;
        ky += pushY;
        xx += pushX * dx;
        xy += pushX * dy;
        yx += pushY * dx;
        yy += pushY * dy;
      }
    }
    field[p] = kx;
    field[p + 1] = ky;
    for (let column = 2; column < 4; column++) {
      const top = -2 * gamma * state[p + column];
      const bottom = -2 * gamma * state[p + column + 2];
      field[p + column] = xx * top + xy * bottom;
      field[p + column + 2] = yx * top + yy * bottom;
    }
  }
  return field;
}

/**
 * K = Σᵢ Gᵢ·[Vᵢ + aᵢ·d + cᵢ·Rd], with d = x − μᵢ, in the plane or in space.
 * @param {Float64Array} table for each gaussian μ and V, in three dimensions, then a and c
 * @param {number} gamma
 * @param {Float64Array} state
 * @param {number} dims
 * @param {boolean} tangents
 */
function anyField(table, gamma, state, dims, tangents) {
  const field = new Float64Array(state.length);
  const slopes = new Float64Array(9);
  for (let p = 0; p < state.length; p += tangents ? dims + dims * dims : dims) {
    const x = state[p];
    const y = state[p + 1];
    const z = dims === 3 ? state[p + 2] : 0;
    let kx = 0;
    let ky = 0;
    let kz = 0;
    for (let i = 0; i < table.length; i += 8) {
      const dx = x - table[i];
      const dy = y - table[i + 1];
      const dz = z - table[i + 2];
      const u = gamma * (dx * dx + dy * dy + dz * dz);
      if (!(u < REACH)) continue;
      const gaussian = decay(u);
      const a = gaussian * table[i + 6];
      const c = gaussian * table[i + 7];
      const mx = gaussian * table[i + 3] + a * dx - c * dy;
      const my = gaussian * table[i + 4] + a * dy + c * dx;
      const mz = gaussian * table[i + 5] + a * dz;
      kx += mx;
      ky += my;
      kz += mz;
      if (!tangents) continue;
      const fade = -2 * gamma;
      slopes[0] += fade * mx * dx + a;
      slopes[1] += fade * mx * dy - c;
      slopes[3] += fade * my * dx + c;
      slopes[4] += fade * my * dy + a;
      if (dims === 2) continue;
      slopes[2] += fade * mx * dz;
      slopes[5] += fade * my * dz;
      slopes[6] += fade * mz * dx;
      slopes[7] += fade * mz * dy;
      slopes[8] += fade * mz * dz + a;
    }
    field[p] = kx;
    field[p + 1] = ky;
    if (dims === 3) field[p + 2] = kz;
    if (!tangents) continue;
    for (let row = 0, at = p + dims; row < dims; row++)
      for (let column = 0; column < dims; column++, at++)
        for (let k = 0; k < dims; k++)
          field[at] += slopes[3 * row + k] * state[p + dims + k * dims + column];
    slopes.fill(0);
  }
  return field;
}
