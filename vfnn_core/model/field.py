"""The vector field and its gradients. Points are columns: ``x`` has the shape (n, m)."""

from collections.abc import Callable
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from .buffers import Buffers, least, sum_over_gaussians, sum_over_points
from .knots import at_time, at_time_backward, sum_over_knots
from .layout import Block, Layout, Parameters
from .shape import Shape


class Wanted(NamedTuple):
    """Training needs no gradient for the data, and a Jacobian needs none for the parameters."""

    x: bool
    parameters: bool


Backward = Callable[[Floats, Wanted], Any]
"""Of one call of a field. From ∂L/∂K there, it adds up the parameters' share and gives ∂L/∂x."""

UNDERFLOW, NEGLIGIBLE = -80.0, -40.0
"""Below exp(−87), float32 has slow denormal numbers. exp(−40) is as good as zero."""


class Field:
    """K(t, x) = Σᵢ Vᵢ(t)·Gᵢ(x), with Gᵢ(x) = exp(−γ‖x − μᵢ‖²), for one pass through the network.

    Expanding the square makes every exponent one matrix product:

        −γ‖x − μᵢ‖² = 2γ·[−½‖μᵢ‖², μᵢ, 1] · [1, x, −½‖x‖²]

    Far from the origin those terms cancel and lose precision, so centre the data first.
    """

    @staticmethod
    def layout(shape: Shape) -> Layout:
        """The centres μ, and the vectors V, which have a first axis for any knots."""
        knots = (shape.n_knots,) if shape.n_knots > 1 else ()
        width = shape.columns.stop - shape.columns.start
        return {
            "centers": Block((shape.n_gaussians, shape.n_dims)),
            "vectors": Block((*knots, shape.n_gaussians, width), penalised=True),
        }

    def __init__(self, shape: Shape, parameters: Parameters, buffers: Buffers) -> None:
        self.centers, self.vectors = parameters.centers, parameters.vectors
        self.two_gamma, self.buffers, self.free = 2 * shape.gamma, buffers, cycle(buffers.gaussians)
        terms = buffers.center_terms
        terms[1:-1] = self.centers.T
        (self.centers * self.centers).dot(buffers.minus_halves, terms[0])
        self.center_terms, self.farthest = self.two_gamma * terms, least(terms[0])
        self.d_vectors: Any = 0
        self.moments: Any = 0

    def gaussians(self, x: Floats, out: Floats) -> Floats:
        """Gᵢ(x), shape (S, m)."""
        point_terms = self.buffers.point_terms
        point_terms[1:-1] = x
        squares = self.buffers.minus_halves.dot(x * x, point_terms[-1])
        exponent = self.buffers.product(self.center_terms.T, point_terms, out)
        # By ‖x − μ‖² ≤ 2‖x‖² + 2‖μ‖², most passes have no exponent that needs clipping.
        if not 2 * self.two_gamma * (least(squares) + self.farthest) > UNDERFLOW:
            exponent.clip(NEGLIGIBLE, 0.0, exponent)
        return np.exp(exponent, exponent)

    def __call__(self, t: float, x: Floats) -> tuple[Floats, Backward]:
        """K(t, x), and the backward rule of this call."""
        V, G = at_time(self.vectors, t), self.gaussians(x, next(self.free))

        def backward(d_field: Floats, wanted: Wanted) -> Any:
            if self.buffers.overwritten:
                self.gaussians(x, G)
            d_exponent = self.buffers.product(V, d_field, self.buffers.scratch)
            d_exponent *= G
            if wanted.parameters:
                self.d_vectors += at_time_backward(self.vectors, t, sum_over_points(G, d_field))
                self.moments += sum_over_points(d_exponent, x)
            if not wanted.x:
                return 0
            d_terms = sum_over_gaussians(self.center_terms[1:], d_exponent)  # for [x, −½‖x‖²]
            return d_terms[:-1] - x * d_terms[-1]

        return sum_over_gaussians(V.T, G), backward

    def write_gradient(self, gradient: Parameters) -> None:
        """After the last backward rule. ∂L/∂μᵢ is the sum of 2γ·(x − μᵢ)·∂L/∂exponent.

        The sum of ∂L/∂exponent alone is Vᵢ·∂L/∂Vᵢ, since scaling Gᵢ is the same as scaling Vᵢ.
        """
        totals = sum_over_knots(np.vecdot(self.vectors, self.d_vectors)[..., None])
        gradient.centers[:] = self.two_gamma * (self.moments - totals * self.centers)
        gradient.vectors[:] = self.d_vectors
