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

const SWEEPS = 6;

/**
 * @typedef {object} Integrator
 * @property {number} stages evaluations of the field in one step
 * @property {(field: Field, t: number, x: Float64Array, h: number) => Float64Array} step
 * @property {(field: Field, t: number, x: Float64Array, after: Float64Array, h: number) => Float64Array} [residual]
 */

/** @type {Record<string, Integrator>} */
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
  "crank-nicolson": {
    stages: 1 + SWEEPS,
    step(field, t, x, h) {
      const first = field(t, x);
      const known = along(x, h / 2, first);
      let guess = along(x, h, first);
      for (let sweep = 0; sweep < SWEEPS; sweep++) guess = along(known, h / 2, field(t + h, guess));
      return guess;
    },
    residual: (field, t, x, after, h) =>
      along(after, -1, along(along(x, h / 2, field(t, x)), h / 2, field(t + h, after))),
  },
};
