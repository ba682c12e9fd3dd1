"""``field.GaussianField`` made fast. A test holds the two equal.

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


def _aligned(shape: tuple[int, int], dtype: DTypeLike) -> Floats:
    """An empty array that starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.empty(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


def _weighted_sums(matrix: Floats, weights: Floats) -> Floats:
    """matrix @ weights.T. BLAS takes rows of weights in fours; the rest go faster singly."""
    if len(weights) <= 3:
        return np.matvec(matrix, weights).T
    if len(weights) % 4 == 1 and matrix.size >= LARGE:
        return np.hstack([matrix @ weights[:-1].T, matrix.dot(weights[-1:].T)])
    return matrix @ weights.T


class _Call:
    """What one evaluation of the field leaves for the backward pass."""

    notes: Any
    """A richer field's own."""

    def __init__(self, n_dims: int, gaussians: Floats) -> None:
        self.x: Floats | None = None
        self.ones = np.ones(n_dims, gaussians.dtype)
        self.columns = np.ones((n_dims + 2, gaussians.shape[1]), gaussians.dtype)
        self.one_and_x, self.just_x = self.columns[:-1], self.columns[1:-1]
        self._squares, self.gaussians = self.columns[-1], gaussians

    def take(self, x: Floats) -> None:
        """Full-batch training starts every epoch from the same array, which is never altered."""
        if x is not self.x:
            self.x = self.just_x[...] = x
            self.ones.dot(x * x, out=self._squares)
            self._largest_square: float | None = None

    def largest_square(self) -> float:
        """max ‖x‖²"""
        if self._largest_square is None:
            self._largest_square = self._squares.max().item()
        return self._largest_square

    def d_x(self, d_columns: Floats) -> Floats:
        """From the gradient for [x, ‖x‖²] to the gradient for x."""
        d_squares = d_columns[-1]
        d_x = self.just_x * (d_squares + d_squares)
        d_x += d_columns[:-1]
        return d_x


class TunedField:
    """The field at ``n_points`` points at a time, in buffers that are reused.

    Each call is recorded on a tape of ``tape_length`` entries, and each ``backward`` undoes the
    latest call not yet undone. A tape of one entry serves any number of forward-only calls.
    """

    def __init__(self, model: "Model", n_points: int, tape_length: int, dtype: DTypeLike) -> None:
        n_gaussians, n_dims, gamma = model.n_gaussians, model.n_dims, model.gamma
        self._gamma = gamma
        # Constants are arrays already: converting a float costs as much as a small operation.
        self._zero, self._two_gamma, self._lowest, self._highest = (
            np.array(value, dtype) for value in (0, 2 * gamma, *EXPONENT_RANGE)
        )
        self._minus_gamma = np.full(n_dims, -gamma, dtype)
        self._rows = np.full((n_gaussians, n_dims + 2), -gamma, dtype, order="F")
        self._constant_terms, self._linear_terms = self._rows[:, 0], self._rows[:, 1:-1]
        self._slopes = self._rows[:, 1:].T
        self._d_exponent = _aligned((n_gaussians, n_points), dtype)
        # dot is the cheaper call, but it clears its output first.
        self._product: Any = np.ndarray.dot if n_gaussians * n_points < LARGE else np.matmul
        self._forgets = tape_length > 1 and tape_length * self._d_exponent.nbytes > TAPE_BYTES
        buffers = [
            _aligned((n_gaussians, n_points), dtype)
            for _ in range(1 if self._forgets else tape_length)
        ]
        self._tape = [_Call(n_dims, buffers[i % len(buffers)]) for i in range(tape_length)]
        self._calls = 0

    def load(self, centers: Floats, vectors: Floats) -> None:
        """Take the centres μ and vectors V, both (S, n), and start an empty tape."""
        self._centers, self._vectors = centers, vectors
        (centers * centers).dot(self._minus_gamma, out=self._constant_terms)
        np.multiply(centers, self._two_gamma, out=self._linear_terms)
        self._shares: tuple[Floats, Floats] | None = None
        self._calls = 0

    def __call__(self, t: float, x: Floats) -> Floats:
        """K(x), shape (n, m)."""
        return self._vectors.T.dot(self._gaussians(x))

    def backward(self, d_field: Floats) -> Floats:
        """Add the latest call's share to the gradients, and turn ∂L/∂K into ∂L/∂x, both (n, m).

        The first call's x is the data, whose gradient nobody needs: it gives zero.
        """
        call = self._undo()
        d_exponent = self._product(self._vectors, d_field, self._d_exponent)
        d_exponent *= call.gaussians
        d_rows = _weighted_sums(d_exponent, call.one_and_x)
        self._add_share(d_rows, _weighted_sums(call.gaussians, d_field))
        return call.d_x(self._slopes.dot(d_exponent)) if self._calls else self._zero

    def along(self, direction: Floats, x: Floats) -> Floats:
        """direction · K(x), shape (1, m), as Σᵢ (direction · Vᵢ)·Gᵢ(x): K is never formed."""
        self._lengths = self._vectors.dot(direction.T)
        return self._lengths.T.dot(self._gaussians(x))

    def along_backward(self, direction: Floats, d_along: Floats) -> tuple[Floats, Floats]:
        """``backward`` for ``along``. Gives ∂L/∂x and ∂L/∂direction.

        ∂L/∂exponent is the gaussians scaled by row and by column, and the scales can move onto
        the small matrices: nothing of shape (S, m) is written.
        """
        call = self._undo()
        moments = _weighted_sums(call.gaussians, call.one_and_x * d_along)
        d_lengths = moments[:, :1]
        self._add_share(self._lengths * moments, d_lengths.dot(direction))
        d_direction = d_lengths.T.dot(self._vectors)
        if not self._calls:
            return self._zero, d_direction
        d_columns = (self._lengths * self._rows[:, 1:]).T.dot(call.gaussians)
        return call.d_x(d_columns) * d_along, d_direction

    def gradients(self, d_centers: Floats, d_vectors: Floats) -> None:
        """Write ∂L/∂μ and ∂L/∂V, summed over every call that has been undone."""
        assert self._shares
        d_rows, d_vectors[:] = self._shares
        np.multiply(d_rows[:, :1], self._centers, out=d_centers)
        np.subtract(d_rows[:, 1:], d_centers, out=d_centers)
        d_centers *= self._two_gamma

    def with_tangents(self, t: float, state: Floats) -> Floats:
        """The field for points that carry a Jacobian J along: [x, J] ↦ [K(x), DK(x)·J].

        ``state`` is (n + n², m). Any integrator's step on it moves x, and gives the exact
        Jacobian of that step too.
        """
        n = self._centers.shape[1]
        field, derivative = self._with_derivative(t, state[:n])
        tangents = np.einsum("abm,bcm->acm", derivative, state[n:].reshape(n, n, -1))
        return np.vstack([field, tangents.reshape(n * n, -1)])

    def _with_derivative(self, t: float, x: Floats) -> tuple[Floats, Floats]:
        """K(x), and DK(x) = 2γ·(Σᵢ Gᵢ(x)·Vᵢμᵢᵀ − K(x)·xᵀ), shape (n, n, m)."""
        size, rows = self._vectors.shape
        outer = (self._vectors[:, :, None] * self._centers[:, None]).reshape(size, -1)
        sums = np.hstack([self._vectors, outer]).T @ self._gaussians(x)
        field, moments = sums[:rows], sums[rows:].reshape(rows, *x.shape)
        return field, self._two_gamma * (moments - field[:, None] * x)

    def _gaussians(self, x: Floats) -> Floats:
        """Gᵢ(x), shape (S, m), as the tape's next entry."""
        call = self._tape[self._calls % len(self._tape)]
        self._calls += 1
        call.take(x)
        return self._evaluate(call)

    def _evaluate(self, call: _Call) -> Floats:
        exponent = self._product(self._rows, call.columns, call.gaussians)
        if exponent.size < LARGE or self._may_underflow(call):
            exponent.clip(self._lowest, self._highest, out=exponent)
        return np.exp(exponent, out=exponent)

    def _may_underflow(self, call: _Call) -> bool:
        """By γ‖x − μ‖² ≤ γ(‖x‖ + ‖μ‖)². float32's normal numbers end at exp(−87)."""
        point = self._gamma * call.largest_square()
        center = -self._constant_terms.item(self._constant_terms.argmin())
        return not math.sqrt(point) + math.sqrt(center) < math.sqrt(87)

    def _undo(self) -> _Call:
        self._calls -= 1
        call = self._tape[self._calls]
        if self._forgets:
            self._evaluate(call)
        return call

    def _add_share(self, d_rows: Floats, d_vectors: Floats) -> None:
        if self._shares:
            d_rows += self._shares[0]
            d_vectors += self._shares[1]
        self._shares = d_rows, d_vectors
