"""The fields of ``rich_fields.py`` made fast. A test holds the two equal.

Sorting the terms of K by their power of x,

    K(x) = Σᵢ Gᵢ·(Vᵢ − aᵢμᵢ − cᵢRμᵢ) + (Σᵢ Gᵢaᵢ)·x + (Σᵢ Gᵢcᵢ)·Rx,

leaves three sums that ``TunedField`` makes at one go, as if they were pushes in n + 2 dimensions.
"""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats
from .rich_fields import columns, knot_shares, turned
from .tuned_field import TunedField

if TYPE_CHECKING:
    from .vfnn import Model


class TunedRichField(TunedField):
    """Its ``t`` is the integrator's, from 0 to N·h."""

    def __init__(self, model: "Model", n_points: int, tape_length: int, dtype: DTypeLike) -> None:
        super().__init__(model, n_points, tape_length, dtype)
        self._columns, self._pushes_only = columns(model), model.elements == "push"
        self._turn = turned(np.eye(model.n_dims, dtype=dtype))
        width = model.n_dims + (0 if self._pushes_only else 2)
        self._strengths = np.zeros((model.n_knots, model.n_gaussians, width), dtype)
        self._knots = np.empty_like(self._strengths)
        self._flat_knots = self._knots.reshape(model.n_knots, -1)
        length = model.n_steps * model.step_size
        self._shares_at = cache(lambda t: knot_shares(t / length, model.n_knots).astype(dtype))

    def load(self, centers: Floats, vectors: Floats) -> None:
        super().load(centers, vectors)
        self._strengths[..., self._columns] = vectors
        self._knots[:] = self._strengths
        if not self._pushes_only:
            a, c = self._strengths[..., -2:-1], self._strengths[..., -1:]
            self._knots[..., :-2] -= a * centers + c * centers.dot(self._turn.T)

    def __call__(self, t: float, x: Floats) -> Floats:
        self._set_time(t)
        sums = super().__call__(t, x)
        self._tape[(self._calls - 1) % len(self._tape)].notes = t, sums
        if self._pushes_only:
            return sums
        return sums[:-2] + sums[-2] * x + sums[-1] * self._turn.dot(x)

    def backward(self, d_field: Floats) -> Floats:
        columns = self._tape[self._calls - 1]
        t, sums = columns.notes
        self._set_time(t)
        if self._pushes_only:
            return super().backward(d_field)
        x, turned_back = columns.x, self._turn.T.dot(d_field)
        d_sums = np.empty_like(sums)
        d_sums[:-2] = d_field
        columns.ones.dot(d_field * x, out=d_sums[-2])
        columns.ones.dot(turned_back * x, out=d_sums[-1])
        return super().backward(d_sums) + sums[-2] * d_field + sums[-1] * turned_back

    def gradients(self, d_centers: Floats, d_vectors: Floats) -> None:
        d_knots = np.empty_like(self._knots)
        super().gradients(d_centers, d_knots)
        if not self._pushes_only:
            d_first, turned_back = d_knots[..., :-2], d_knots[..., :-2].dot(self._turn)
            a, c = self._strengths[..., -2:-1], self._strengths[..., -1:]
            d_centers -= (a * d_first + c * turned_back).sum(axis=0)
            d_knots[..., -2] -= np.vecdot(d_first, self._gaussians.centers)
            d_knots[..., -1] -= np.vecdot(turned_back, self._gaussians.centers)
        d_vectors[:] = d_knots[..., self._columns].reshape(d_vectors.shape)

    def _with_derivative(self, t: float, x: Floats) -> tuple[Floats, Floats]:
        self._set_time(t)
        sums, slopes = super()._with_derivative(t, x)
        if self._pushes_only:
            return sums, slopes
        field, derivative = sums[:-2], slopes[:-2]
        for row, matrix in ((-2, np.eye(len(x), dtype=x.dtype)), (-1, self._turn)):
            moved = matrix.dot(x)
            field += sums[row] * moved
            derivative += moved[:, None] * slopes[row] + matrix[:, :, None] * sums[row]
        return field, derivative

    def _set_time(self, t: float) -> None:
        self._now = self._shares_at(t)
        self._vectors = self._now.dot(self._flat_knots).reshape(self._knots.shape[1:])

    def _add_share(self, d_rows: Floats, d_vectors: Floats) -> None:
        super()._add_share(d_rows, np.multiply.outer(self._now, d_vectors))
