/** The vector field K(x) = Σᵢ Vᵢ·exp(−γ‖x − μᵢ‖²), for many points at once. */

/**
 * The twins of the fields in `vfnn_core/model/field.py`, by the same names.
 * @type {Record<string, (shape: Shape, parameters: Record<string, Float64Array>) => {at: Field, withTangents: Field}>}
 */
export const FIELDS = {
  gaussians: ({ dims, gamma }, { centers, vectors }) => ({
    at: (_, x) => (dims === 2 ? planarField : spatialField)(centers, vectors, gamma, x, 3),
    withTangents: (_, x) =>
      (dims === 2 ? planarTangents : spatialField)(centers, vectors, gamma, x, 12),
  }),
};

const REACH = 24;
const FINENESS = 128;
const DECAY = Float64Array.from({ length: REACH * FINENESS }, (_, i) => Math.exp(-i / FINENESS));

/**
 * exp(−u) for 0 ≤ u < REACH, from a table and two Taylor terms: true to float32's precision, and
 * several times faster than `Math.exp`. Past REACH a gaussian is left out.
 * @param {number} u
 */
function decay(u) {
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
 * The field for points that carry a Jacobian J along: [x, J] ↦ [K(x), DK(x)·J], six numbers a point.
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
 * `planarField` in three dimensions or, with 12 numbers a point, `planarTangents`.
 * @param {Float64Array} centers
 * @param {Float64Array} vectors
 * @param {number} gamma
 * @param {Float64Array} state
 * @param {3 | 12} width
 */
function spatialField(centers, vectors, gamma, state, width) {
  const field = new Float64Array(state.length);
  const slopes = new Float64Array(9);
  for (let p = 0; p < state.length; p += width) {
    for (let i = 0; i < centers.length; i += 3) {
      const dx = state[p] - centers[i];
      const dy = state[p + 1] - centers[i + 1];
      const dz = state[p + 2] - centers[i + 2];
      const u = gamma * (dx * dx + dy * dy + dz * dz);
      if (!(u < REACH)) continue;
      const gaussian = decay(u);
      for (let row = 0; row < 3; row++) {
        const push = gaussian * vectors[i + row];
        field[p + row] += push;
        if (width === 3) continue;
        slopes[3 * row] += push * dx;
        slopes[3 * row + 1] += push * dy;
        slopes[3 * row + 2] += push * dz;
      }
    }
    if (width === 3) continue;
    for (let entry = 0; entry < 9; entry++) {
      const row = entry - (entry % 3);
      const column = p + 3 + (entry % 3);
      const sum =
        slopes[row] * state[column] +
        slopes[row + 1] * state[column + 3] +
        slopes[row + 2] * state[column + 6];
      field[p + 3 + entry] = -2 * gamma * sum;
    }
    slopes.fill(0);
  }
  return field;
}
