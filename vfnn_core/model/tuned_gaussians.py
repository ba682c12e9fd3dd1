"""The gaussians at many points, Gᵢ(x), and the sums over them, as tuned code needs them.

Points are columns, shape (n, m). Expanding the square turns the exponent into one matrix product,

    −γ‖x − μᵢ‖² = γ·[−‖μᵢ‖², 2μᵢ, −1] · [1, x, ‖x‖²],

so no points × gaussians × dimensions array is built. The expansion cancels badly far from the
origin: centre the data first.
"""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats

if TYPE_CHECKING:
    from .vfnn import Model

EXPONENT_RANGE = (-40, 0)
"""exp(−40) is as good as zero, and stays clear of slow denormal numbers."""
LARGE = 40_000
"""From this many gaussians × points on, a few extra calls that spare a pass over them pay off."""
TAPE_BYTES = 16_000_000
"""A tape that would be larger keeps only the points, and works their gaussians out again."""


def weighted_sums(matrix: Floats, weights: Floats, out: Floats | None = None) -> Floats:
    """matrix @ weights.T. BLAS takes rows of weights in fours; the rest go faster singly."""
    if len(weights) <= 3:
        columns = None if out is None else out.T[..., None]
        return np.matmul(matrix, weights[..., None], columns)[..., 0].T
    if len(weights) % 4 == 1 and matrix.size >= LARGE:
        return np.concatenate([matrix @ weights[:-1].T, matrix.dot(weights[-1:].T)], 1, out)
    return np.matmul(matrix, weights.T, out)


class Columns:
    """[1, x, ‖x‖²] for each point, with room for the gaussians there."""

    notes: Any
    """What a richer field keeps for its backward pass."""

    def __init__(self, n_dims: int, gaussians: Floats) -> None:
        self._source: Floats | None = None
        self.ones = np.ones(n_dims, gaussians.dtype)
        self.all = np.ones((n_dims + 2, gaussians.shape[1]), gaussians.dtype)
        self.one_and_x, self.x, self.squares = self.all[:-1], self.all[1:-1], self.all[-1]
        self.gaussians = gaussians

    def take(self, x: Floats) -> None:
        """Full-batch training starts every epoch from the same array, which is never altered."""
        if x is not self._source:
            self._source = self.x[...] = x
            self.ones.dot(x * x, self.squares)


class Gaussians:
    """The rows γ·[−‖μᵢ‖², 2μᵢ, −1], and a tape of ``Columns`` for ``n_points`` points each."""

    def __init__(self, model: "Model", n_points: int, tape_length: int, dtype: DTypeLike) -> None:
        self._gamma, self._shape = model.gamma, (model.n_gaussians, n_points)
        # Constants are arrays already: converting a float costs as much as a small operation.
        self.two_gamma, self._lowest, self._highest = (
            np.array(value, dtype) for value in (2 * model.gamma, *EXPONENT_RANGE)
        )
        self._minus_gamma = np.full(model.n_dims, -model.gamma, dtype)
        self._rows = np.full((model.n_gaussians, model.n_dims + 2), -model.gamma, dtype, order="F")
        self._constant_terms, self._linear_terms = self._rows[:, 0], self._rows[:, 1:-1]
        self.slopes = self._rows[:, 1:]
        self._small = math.prod(self._shape) < LARGE
        # dot is the cheaper call, but it clears its output first.
        self.product: Any = np.ndarray.dot if self._small else np.matmul
        self.scratch = self._buffer()
        self.forgets = tape_length > 1 and tape_length * self.scratch.nbytes > TAPE_BYTES
        buffers = [self._buffer() for _ in range(1 if self.forgets else tape_length)]
        self.tape = [Columns(model.n_dims, buffers[i % len(buffers)]) for i in range(tape_length)]

    def _buffer(self) -> Floats:
        """It starts on a cache line, so that no vector load straddles two."""
        size = math.prod(self._shape) * self._rows.itemsize
        raw = np.empty(size + 64, np.uint8)
        return raw[-raw.ctypes.data % 64 :][:size].view(self._rows.dtype).reshape(self._shape)

    def load(self, centers: Floats) -> None:
        self.centers = centers
        (centers * centers).dot(self._minus_gamma, self._constant_terms)
        np.multiply(centers, self.two_gamma, self._linear_terms)

    def at(self, columns: Columns) -> Floats:
        """Gᵢ(x), shape (S, m), written to ``columns.gaussians``."""
        exponent = self.product(self._rows, columns.all, columns.gaussians)
        if self._small or self._may_underflow(columns):
            exponent.clip(self._lowest, self._highest, exponent)
        return np.exp(exponent, exponent)

    def _may_underflow(self, columns: Columns) -> bool:
        """By γ‖x − μ‖² ≤ γ(‖x‖ + ‖μ‖)². float32's normal numbers end at exp(−87)."""
        point = self._gamma * columns.squares.item(columns.squares.argmax())
        center = -self._constant_terms.item(self._constant_terms.argmin())
        return not math.sqrt(point) + math.sqrt(center) < math.sqrt(87)

    def gradient(self, d_rows: Floats, d_centers: Floats) -> None:
        """Write ∂L/∂μ, from the gradient for each row's first n + 1 numbers."""
        np.multiply(d_rows[:, :1], self.centers, d_centers)
        np.subtract(d_rows[:, 1:], d_centers, d_centers)
        d_centers *= self.two_gamma
