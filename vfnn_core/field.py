"""The vector field K(x) = Σᵢ Vᵢ·exp(−γ‖x − μᵢ‖²) and its gradients.

Points are columns, shape (n, m). Expanding the square turns the exponent into one matrix product,

    −γ‖x − μᵢ‖² = [−γ‖μᵢ‖², 2γμᵢ, −γ] · [1, x, ‖x‖²],

so no points × gaussians × dimensions array is built. The expansion cancels badly far from the
origin: centre the data first.
"""

import numpy as np
from numpy.typing import DTypeLike

from .arrays import Floats

LOWEST_EXPONENT = -40.0
"""exp(−40) is as good as zero, and stays clear of slow denormal numbers."""


class GaussianField:
    """The field at ``n_points`` points at a time, in buffers that are reused.

    Each call is recorded on a tape of ``tape_length`` entries, and each ``backward`` undoes the
    latest call not yet undone. A tape of one entry serves any number of forward-only calls.
    """

    def __init__(
        self,
        gamma: float,
        shape: tuple[int, int],
        n_points: int,
        tape_length: int,
        dtype: DTypeLike,
    ) -> None:
        n_gaussians, n_dims = shape
        self._gamma = gamma
        self._rows = np.full((n_gaussians, n_dims + 2), -gamma, dtype)
        self._tape = [
            (np.ones((n_dims + 2, n_points), dtype), np.empty((n_gaussians, n_points), dtype))
            for _ in range(tape_length)
        ]
        self._calls = 0
        self._d_exponent = np.empty((n_gaussians, n_points), dtype)
        self._d_rows = np.zeros((n_gaussians, n_dims + 1), dtype)
        self._d_vectors = np.zeros(shape, dtype)

    def load(self, centers: Floats, vectors: Floats) -> None:
        """Take the centres μ and vectors V, both (S, n), and start an empty tape."""
        self._centers, self._vectors = centers, vectors
        np.multiply(np.vecdot(centers, centers), -self._gamma, out=self._rows[:, 0])
        np.multiply(centers, 2 * self._gamma, out=self._rows[:, 1:-1])
        self._d_rows.fill(0)
        self._d_vectors.fill(0)
        self._calls = 0

    def __call__(self, x: Floats) -> Floats:
        """K(x), shape (n, m)."""
        return self._vectors.T @ self._gaussians(x)

    def with_tangents(self, state: Floats) -> Floats:
        """The field for points that carry a Jacobian J along: [x, J] ↦ [K(x), DK(x)·J].

        ``state`` is (n + n², m). Any integrator's step on it moves x, and gives the exact
        Jacobian of that step too. DK(x) = 2γ·(Σᵢ Gᵢ(x)·Vᵢμᵢᵀ − K(x)·xᵀ).
        """
        size, n = self._centers.shape
        x, jacobian = state[:n], state[n:].reshape(n, n, -1)
        outer = (self._vectors[:, :, None] * self._centers[:, None]).reshape(size, -1)
        sums = np.hstack([self._vectors, outer]).T @ self._gaussians(x)
        derivative = 2 * self._gamma * (sums[n:].reshape(n, n, -1) - sums[:n, None] * x)
        sums[n:] = np.einsum("abm,bcm->acm", derivative, jacobian).reshape(n * n, -1)
        return sums

    def _gaussians(self, x: Floats) -> Floats:
        """Gᵢ(x), shape (S, m), as the tape's next entry."""
        columns, gaussians = self._tape[self._calls % len(self._tape)]
        self._calls += 1
        columns[1:-1] = x
        np.einsum("ij,ij->j", x, x, out=columns[-1])
        np.matmul(self._rows, columns, out=gaussians)
        gaussians.clip(LOWEST_EXPONENT, 0.0, out=gaussians)
        return np.exp(gaussians, out=gaussians)

    def backward(self, d_field: Floats) -> Floats:
        """Turn ∂L/∂K into ∂L/∂x, both (n, m), and add this call's share to the gradients."""
        columns, gaussians = self._undo()
        d_exponent = np.matmul(self._vectors, d_field, out=self._d_exponent)
        d_exponent *= gaussians
        self._d_vectors += gaussians @ d_field.T
        self._d_rows += d_exponent @ columns[:-1].T
        d_columns = self._rows[:, 1:].T @ d_exponent
        return d_columns[:-1] + 2 * d_columns[-1] * columns[1:-1]

    def backward_rank_one(self, direction: Floats, amounts: Floats) -> Floats:
        """``backward`` of the outer product of ``direction`` (n,) and ``amounts`` (m,).

        ∂L/∂exponent is then the gaussians scaled by row and by column, and the scales can move
        onto the small matrices: nothing of shape (S, m) is written.
        """
        columns, gaussians = self._undo()
        along = (self._vectors @ direction)[:, None]
        moments = gaussians @ (columns[:-1] * amounts).T
        self._d_vectors += moments[:, :1] * direction
        self._d_rows += along * moments
        d_columns = (along * self._rows[:, 1:]).T @ gaussians
        return (d_columns[:-1] + 2 * d_columns[-1] * columns[1:-1]) * amounts

    def gradients(self, d_centers: Floats, d_vectors: Floats) -> None:
        """Write ∂L/∂μ and ∂L/∂V, summed over every call that has been undone."""
        np.subtract(self._d_rows[:, 1:], self._d_rows[:, :1] * self._centers, out=d_centers)
        d_centers *= 2 * self._gamma
        d_vectors[:] = self._d_vectors

    def _undo(self) -> tuple[Floats, Floats]:
        self._calls -= 1
        return self._tape[self._calls]
