/** The vector field K(x) = Σᵢ Vᵢ·exp(−γ‖x − μᵢ‖²), for many points at once. */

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
export function planarField(centers, vectors, gamma, points) {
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
export function planarTangents(centers, vectors, gamma, state) {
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
