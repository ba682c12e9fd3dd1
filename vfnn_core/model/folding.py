"""A quick proof that a field folds nothing. Without one, the folded share must be measured.

Euler's step x + h·K(x) has a positive determinant wherever it squeezes no direction u flat:
1 + h·uᵀ·DK(x)·u > 0. The worst squeeze is found on a lattice, where each gaussian is a row of
factors times a column of them, and is bounded between the nodes and outside them. What is left of
the 1 is the clearance. The proof also holds for any field too like this one to use it up.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .layout import Parameters
from .vfnn import Model

_SIDE = 64
_NODES = np.linspace(0, 1, _SIDE, dtype=np.float32)
_MARGIN = 2
"""From the outermost centres to the lattice's edge, in gaussian widths."""
_SLOPE_OUTSIDE = 2 * _MARGIN * math.exp(-(_MARGIN**2))
_FIRST_DERIVATIVE, _SECOND_DERIVATIVE, _THIRD_DERIVATIVE = 0.86, 2, 3.91
"""None of exp(−‖x‖²) is larger."""
_ROUNDING = 0.01


class Proof(NamedTuple):
    flat: Floats
    """The parameters that it was made for."""
    costs: Floats
    """For each of them, the most clearance that a change of 1 can use up."""
    clearance: float

    def covers(self, parameters: Parameters) -> bool:
        return bool(np.abs(parameters.flat - self.flat).dot(self.costs) < self.clearance)


def prove_unfolded(model: Model, parameters: Parameters) -> Proof | None:
    """None proves nothing. It speaks only for Euler's steps along steady pushes in the plane."""
    if not (model.steady_pushes and model.integrator == "euler" and model.n_dims == 2):
        return None
    scale = math.sqrt(model.gamma)  # to gaussian widths
    vectors = scale * model.step_size * parameters.vectors.T
    lengths = np.hypot(*vectors)
    clearance = _clearance(scale * parameters.centers.T, vectors, float(lengths.sum()))
    if not clearance > 0:
        return None
    costs = model.unpack(np.zeros_like(parameters.flat))
    costs.vectors[:] = _FIRST_DERIVATIVE * scale * model.step_size
    costs.centers.T[:] = _SECOND_DERIVATIVE * scale * lengths
    return Proof(parameters.flat.copy(), costs.flat, clearance)


def _clearance(centers: Floats, vectors: Floats, total_length: float) -> float:
    """Both are (2, S), in gaussian widths and for one step."""
    outside = 1 - _SLOPE_OUTSIDE * total_length
    if not outside > 0:
        return 0.0
    centers = centers - centers.min(axis=1, keepdims=True) + _MARGIN
    extent = float(centers.max()) + _MARGIN
    between_nodes = (extent / (_SIDE - 1)) ** 2 / 4 * _THIRD_DERIVATIVE * total_length

    offsets = centers[:, None] - extent * _NODES[:, None]  # (axis, node, gaussian)
    factors = np.exp(np.maximum(-offsets * offsets, -30))  # clear of slow denormal numbers
    (along_x, along_y), (slope_x, slope_y), (u, v) = factors, offsets * factors, vectors
    # The symmetric part of h·DK is [[2a, b], [b, 2d]].
    a, d = (u * slope_x) @ along_y.T, (v * along_x) @ slope_y.T
    b = (v * slope_x) @ along_y.T + (u * along_x) @ slope_y.T
    least_eigenvalue = float((a + d - np.sqrt(np.square(a - d) + b * b)).min())
    return min(1 + least_eigenvalue - between_nodes, outside) - _ROUNDING
