"""``field.GaussianField`` made fast. A test holds the two equal."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats
from .tuned_gaussians import Gaussians, weighted_sums

if TYPE_CHECKING:
    from .vfnn import Model


class TunedField:
    """The field at ``n_points`` points at a time, in buffers that are reused.

    Each call is recorded on a tape of ``tape_length`` entries, and each ``backward`` undoes the
    latest call not yet undone. A tape of one entry serves any number of forward-only calls.
    """

    def __init__(self, model: "Model", n_points: int, tape_length: int, dtype: DTypeLike) -> None:
        self._gaussians = Gaussians(model, n_points, tape_length, dtype)
        self._tape, self._calls = self._gaussians.tape, 0
        self._slopes, self._zero = self._gaussians.slopes.T, np.array(0, dtype)

    def load(self, centers: Floats, vectors: Floats) -> None:
        """Take the centres μ and vectors V, both (S, n), and start an empty tape."""
        self._vectors = vectors
        self._gaussians.load(centers)
        self._shares: tuple[Floats, Floats] | None = None
        self._calls = 0

    def __call__(self, t: float, x: Floats) -> Floats:
        """K(x), shape (n, m)."""
        return self._vectors.T.dot(self._record(x))

    def backward(self, d_field: Floats) -> Floats:
        """Add the latest call's share to the gradients, and turn ∂L/∂K into ∂L/∂x, both (n, m).

        The first call's x is the data, whose gradient nobody needs: it gives zero.
        """
        self._calls -= 1
        gaussians, columns = self._gaussians, self._tape[self._calls]
        G = gaussians.at(columns) if gaussians.forgets else columns.gaussians
        d_exponent = gaussians.product(self._vectors, d_field, gaussians.scratch)
        d_exponent *= G
        self._add_share(weighted_sums(d_exponent, columns.one_and_x), weighted_sums(G, d_field))
        if not self._calls:
            return self._zero
        d_columns = self._slopes.dot(d_exponent)  # for [x, ‖x‖²]
        d_squares = d_columns[-1]
        d_x = columns.x * (d_squares + d_squares)
        d_x += d_columns[:-1]
        return d_x

    def gradients(self, d_centers: Floats, d_vectors: Floats) -> None:
        """Write ∂L/∂μ and ∂L/∂V, summed over every call that has been undone."""
        assert self._shares
        d_rows, d_vectors[:] = self._shares
        self._gaussians.gradient(d_rows, d_centers)

    def with_tangents(self, t: float, state: Floats) -> Floats:
        """The field for points that carry a Jacobian J along: [x, J] ↦ [K(x), DK(x)·J].

        ``state`` is (n + n², m). Any integrator's step on it moves x, and gives the exact
        Jacobian of that step too.
        """
        n = self._gaussians.centers.shape[1]
        field, derivative = self._with_derivative(t, state[:n])
        tangents = np.einsum("abm,bcm->acm", derivative, state[n:].reshape(n, n, -1))
        return np.vstack([field, tangents.reshape(n * n, -1)])

    def _with_derivative(self, t: float, x: Floats) -> tuple[Floats, Floats]:
        """K(x), and DK(x) = 2γ·(Σᵢ Gᵢ(x)·Vᵢμᵢᵀ − K(x)·xᵀ), shape (n, n, m)."""
        size, rows = self._vectors.shape
        outer = (self._vectors[:, :, None] * self._gaussians.centers[:, None]).reshape(size, -1)
        sums = np.hstack([self._vectors, outer]).T @ self._record(x)
        field, moments = sums[:rows], sums[rows:].reshape(rows, *x.shape)
        return field, self._gaussians.two_gamma * (moments - field[:, None] * x)

    def _record(self, x: Floats) -> Floats:
        """Gᵢ(x), shape (S, m), as the tape's next entry."""
        columns = self._tape[self._calls % len(self._tape)]
        self._calls += 1
        columns.take(x)
        return self._gaussians.at(columns)

    def _add_share(self, d_rows: Floats, d_vectors: Floats) -> None:
        if self._shares:
            d_rows += self._shares[0]
            d_vectors += self._shares[1]
        self._shares = d_rows, d_vectors
