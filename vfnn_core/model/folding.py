"""Where a field folds space: measured on a grid, unless a quick proof shows that it folds nothing.

Euler's step x + h·K(x) has a positive determinant wherever it squeezes no direction u flat:
1 + h·uᵀ·DK(x)·u > 0. The worst squeeze is found on a lattice, where each gaussian is a row of
factors times a column of them, and is bounded between the nodes and outside them. What is left of
the 1 is the clearance. The proof also holds for any field too like this one to use it up.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .layout import Parameters
from .network import Network
from .shape import Shape

_SIDE = 64
_NODES = np.linspace(0, 1, _SIDE, dtype=np.float32)
_MARGIN = 2
"""From the outermost centres to the lattice's edge, in gaussian widths."""
_SLOPE_OUTSIDE = 2 * _MARGIN * math.exp(-(_MARGIN**2))
_FIRST_DERIVATIVE, _SECOND_DERIVATIVE, _THIRD_DERIVATIVE = 0.86, 2, 3.91
"""None of exp(−‖x‖²) is larger."""
_ROUNDING = 0.01


class FoldMeter:
    """The folded share: how much of a grid over the rows ``X`` has det J ≤ 0.

    There the map turns space over, so that different points land on one another.
    """

    GRID_SIDE = 50

    def __init__(self, shape: Shape, X: Floats) -> None:
        self._network, self._X = Network(shape), X
        self._proof: Proof | None = None

    @cached_property
    def _grid(self) -> Floats:
        X = self._X
        axes = np.linspace(X[:, :2].min(axis=0), X[:, :2].max(axis=0), self.GRID_SIDE).T
        grid = np.zeros((self._network.shape.n_dims, self.GRID_SIDE**2), X.dtype)
        grid[:2] = np.reshape(np.meshgrid(*axes), (2, -1))
        return grid

    def __call__(self, parameters: Parameters) -> float:
        if not (self._proof and self._proof.covers(parameters)):
            self._proof = prove_unfolded(self._network.shape, parameters)
        if self._proof:
            return 0.0
        determinants = _determinants(self._network.jacobian(parameters, self._grid))
        return int(np.count_nonzero(determinants <= 0)) / len(determinants)


def _determinants(matrices: Floats) -> Floats:
    """Of (n, n, m). For 2 × 2 the formula is many times faster than LAPACK's loop."""
    if len(matrices) == 2:
        (a, b), (c, d) = matrices
        return a * d - b * c
    return np.linalg.det(matrices.transpose(2, 0, 1))


class Proof(NamedTuple):
    """A cost is the most clearance that a change of 1 in one coordinate can use up."""

    centers: Floats
    vectors: Floats
    center_costs: Floats
    vector_cost: float
    clearance: float

    def covers(self, parameters: Parameters) -> bool:
        used = self.center_costs.dot(abs(parameters.centers - self.centers)).sum()
        used += self.vector_cost * abs(parameters.vectors - self.vectors).sum()
        return bool(used < self.clearance)


def prove_unfolded(shape: Shape, parameters: Parameters) -> Proof | None:
    """None proves nothing. It speaks only for Euler's steps along steady pushes in the plane."""
    if (shape.integrator, shape.elements, shape.n_knots, shape.n_dims) != ("euler", "push", 1, 2):
        return None
    scale = math.sqrt(shape.gamma)  # to gaussian widths
    vectors = scale * shape.step_size * parameters.vectors.T
    lengths = np.hypot(*vectors)
    clearance = _clearance(scale * parameters.centers.T, vectors, float(lengths.sum()))
    if not clearance > 0:
        return None
    costs = (_SECOND_DERIVATIVE * scale * lengths, _FIRST_DERIVATIVE * scale * shape.step_size)
    return Proof(parameters.centers.copy(), parameters.vectors.copy(), *costs, clearance)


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
