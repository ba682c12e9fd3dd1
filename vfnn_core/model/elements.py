"""Gaussians that spread and turn the points, as well as pushing them."""

from functools import cache
from typing import Any

import numpy as np

from ..arrays import Floats
from .buffers import Buffers
from .field import Backward, Field, Wanted
from .knots import sum_over_knots
from .layout import Parameters
from .shape import Shape


@cache
def quarter_turn(n_dims: int, dtype: np.dtype[np.floating]) -> Floats:
    """R, (n, n): it turns the first two coordinates anticlockwise, and gives 0 in any others."""
    R = np.zeros((n_dims, n_dims), dtype)
    if n_dims > 1:
        R[0, 1], R[1, 0] = -1, 1
    return R


class ElementField(Field):
    """K = Σᵢ Gᵢ(x)·[Vᵢ + aᵢ·(x − μᵢ) + cᵢ·R(x − μᵢ)]: a push, a source and a vortex.

    Sorted by their power of x, its terms are

        Σᵢ Gᵢ·(Vᵢ − aᵢμᵢ − cᵢRμᵢ) + (Σᵢ Gᵢaᵢ)·x + (Σᵢ Gᵢcᵢ)·Rx

    ``Field`` makes those three sums at once, as if they were pushes in n + 2 dimensions.
    """

    def __init__(self, shape: Shape, parameters: Parameters, buffers: Buffers) -> None:
        super().__init__(shape, parameters, buffers)
        self.columns, self.R = shape.columns, quarter_turn(shape.n_dims, self.centers.dtype)
        self.vectors = np.zeros((*self.vectors.shape[:-1], shape.n_dims + 2), self.vectors.dtype)
        self.vectors[..., self.columns] = parameters.vectors
        self.a, self.c = self.vectors[..., -2:-1], self.vectors[..., -1:]
        self.vectors[..., :-2] -= self.a * self.centers + self.c * self.centers.dot(self.R.T)

    def __call__(self, t: float, x: Floats) -> tuple[Floats, Backward]:
        sums, sums_backward = super().__call__(t, x)
        push, spread, turn, turned = sums[:-2], sums[-2], sums[-1], self.R.dot(x)

        def backward(d_field: Floats, wanted: Wanted) -> Any:
            d_sums = np.empty_like(sums)
            d_sums[:-2] = d_field
            (d_field * x).sum(axis=0, out=d_sums[-2])
            (d_field * turned).sum(axis=0, out=d_sums[-1])
            return sums_backward(d_sums, wanted) + spread * d_field + turn * self.R.T.dot(d_field)

        return push + spread * x + turn * turned, backward

    def write_gradient(self, gradient: Parameters) -> None:
        """Back through Vᵢ − aᵢμᵢ − cᵢRμᵢ."""
        d_vectors = np.empty_like(self.vectors)
        super().write_gradient(Parameters(centers=gradient.centers, vectors=d_vectors))
        d_push = d_vectors[..., :-2]
        turned_back = d_push.dot(self.R)
        d_vectors[..., -2] -= np.vecdot(d_push, self.centers)
        d_vectors[..., -1] -= np.vecdot(turned_back, self.centers)
        gradient.vectors[:] = d_vectors[..., self.columns]
        gradient.centers -= sum_over_knots(self.a * d_push + self.c * turned_back)


FIELDS = {"push": Field, "source": ElementField, "vortex": ElementField, "all": ElementField}
"""By the value of ``elements``."""
