/** The forward rules of `vfnn_core/model/integrators.py`. */

/** @typedef {(t: number, points: Float64Array) => Float64Array} Field */

/**
 * x + h·k
 * @param {Float64Array} x
 * @param {number} h
 * @param {Float64Array} k
 */
function along(x, h, k) {
  const moved = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) moved[i] = x[i] + h * k[i];
  return moved;
}

/** @type {Record<string, {stages: number, step: (field: Field, t: number, x: Float64Array, h: number) => Float64Array}>} */
export const INTEGRATORS = {
  euler: { stages: 1, step: (field, t, x, h) => along(x, h, field(t, x)) },
  rk4: {
    stages: 4,
    step(field, t, x, h) {
      const k1 = field(t, x);
      const k2 = field(t + h / 2, along(x, h / 2, k1));
      const k3 = field(t + h / 2, along(x, h / 2, k2));
      const k4 = field(t + h, along(x, h, k3));
      for (let i = 0; i < x.length; i++) k1[i] += 2 * (k2[i] + k3[i]) + k4[i];
      return along(x, h / 6, k1);
    },
  },
};
