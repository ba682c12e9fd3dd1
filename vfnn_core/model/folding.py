"""A quick proof that a field folds nothing. Without one, the folded share must be measured.

It succeeds on most default runs, in a seventh of the time that measuring takes.

Euler's step x + h·K(x) has a positive determinant wherever it squeezes no direction u flat:
1 + h·uᵀ·DK(x)·u > 0. The worst squeeze is found on a lattice, where each gaussian is a row of
factors times a column of them, and is bounded between the nodes and outside them.
"""

import math

import numpy as np

from .layout import Parameters
from .vfnn import Model

_SIDE = 64
_NODES = np.linspace(0, 1, _SIDE, dtype=np.float32)
_MARGIN = 2
"""From the outermost centres to the lattice's edge, in gaussian widths."""
_SLOPE_OUTSIDE = 2 * _MARGIN * math.exp(-(_MARGIN**2))
_THIRD_DERIVATIVE = 3.91
"""No third derivative of exp(−‖x‖²) is larger."""
_ROUNDING = 0.01


def cannot_fold(model: Model, parameters: Parameters) -> bool:
    """False proves nothing. It speaks only for Euler's steps along steady pushes in the plane."""
    if (model.integrator, model.elements, model.n_knots, model.n_dims) != ("euler", "push", 1, 2):
        return False
    # In gaussian widths, and for one step.
    centers = math.sqrt(model.gamma) * parameters.centers.T
    vectors = math.sqrt(model.gamma) * model.step_size * parameters.vectors.T
    centers = centers - centers.min(axis=1, keepdims=True) + _MARGIN
    extent = float(centers.max()) + _MARGIN
    total = float(np.hypot(*vectors).sum())
    if not _SLOPE_OUTSIDE * total < 1:
        return False
    between_nodes = (extent / (_SIDE - 1)) ** 2 / 4 * _THIRD_DERIVATIVE * total

    offsets = centers[:, None] - extent * _NODES[:, None]  # (axis, node, gaussian)
    factors = np.exp(np.maximum(-offsets * offsets, -30))  # clear of slow denormal numbers
    (along_x, along_y), (slope_x, slope_y), (u, v) = factors, 2 * offsets * factors, vectors
    # The symmetric part of I + h·DK, less the doubt, is [[a, b], [b, d]].
    sure = 1 - between_nodes - _ROUNDING
    a = (u * slope_x) @ along_y.T + sure
    d = (v * along_x) @ slope_y.T + sure
    b = (v / 2 * slope_x) @ along_y.T + (u / 2 * along_x) @ slope_y.T
    return bool(a.min() > 0 and (a * d - b * b).min() > 0)
