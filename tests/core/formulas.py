"""The model as its formulas, with explicit offsets. The tests hold the code that runs to this."""

import numpy as np
from scipy.interpolate import make_interp_spline

from vfnn_core.model.integrators import INTEGRATORS


def strengths(model, parameters, t):
    """Each gaussian's V, a and c at flow time t, with zeros for those that it lacks."""
    now = parameters.vectors
    if model.n_knots > 1:
        now = make_interp_spline(np.linspace(0, 1, model.n_knots), now, k=1)(t)
    V, a, c = np.zeros_like(parameters.centers), *np.zeros((2, model.n_gaussians, 1))
    return {
        "push": (now, a, c),
        "source": (V, now, c),
        "vortex": (V, a, now),
        "all": (now[:, :-2], now[:, -2:-1], now[:, -1:]),
    }[model.elements]


def field(model, parameters, t, x):
    """K(t, x) = Σᵢ Gᵢ(x)·[Vᵢ + aᵢ·(x − μᵢ) + cᵢ·R(x − μᵢ)], for points that are columns."""
    V, a, c = (each[:, :, None] for each in strengths(model, parameters, t))
    offsets = x - parameters.centers[:, :, None]
    turned = np.zeros_like(offsets)
    if len(x) > 1:
        turned[:, 0], turned[:, 1] = -offsets[:, 1], offsets[:, 0]
    G = np.exp(-model.gamma * (offsets**2).sum(axis=1, keepdims=True))
    return (G * (V + a * offsets + c * turned)).sum(axis=0)


def flow(model, parameters, x):
    step, h, N = INTEGRATORS[model.integrator].step, model.step_size, model.n_steps
    for k in range(N):
        x = step(lambda t, x: field(model, parameters, t / (N * h), x), k * h, x, h)
    return x


def outputs(model, parameters, x):
    return parameters.weights @ flow(model, parameters, x) + parameters.bias[:, None]
