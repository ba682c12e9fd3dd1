"""The field as a generator. It has no head, and is trained on its own values, with no steps."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Loss
from ..data.datasets import SPREAD
from ..data.seeding import kmeans_plus_plus
from ..data.streams import Stream, legacy
from .buffers import Buffers
from .field import Field, Wanted
from .integrators import rk4
from .knots import at_time, shares_at
from .layout import Layout, Parameters
from .network import Network
from .vfnn import FieldModel

DISC = 3.2
"""The radius within which the centres start, in the plane. It holds 96% of the noise."""
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_DENSITY_STEPS = 35


class GenerativeModel(FieldModel):
    @classmethod
    def of(cls, arguments: Mapping[str, Any], n_dims: int, n_outputs: int) -> Self:
        """Its elements are pushes, and its steps add up to a flow time of 1."""
        fixed = {"elements": "push", "step_size": None, "extra_dims": 0}
        return super().of({**arguments, **fixed}, n_dims, n_outputs)

    @cached_property
    def layout(self) -> Layout:
        return Field.layout(self)

    def start(
        self, X: Floats, seed: int, scale: float = 1.0, weights: Floats | None = None
    ) -> Floats:
        """V is 0. In the plane, the centres lie evenly over a disc, as a sunflower's seeds do.

        They could not fill a larger space, so there they start where the pairs pass.
        """
        parameters, count = self.unpack(np.zeros(self.n_parameters, X.dtype)), self.n_gaussians
        if self.n_dims == 2:
            k = np.arange(count)
            spots = DISC * np.sqrt((k + 0.5) / count) * np.exp(1j * _GOLDEN_ANGLE * k)
            parameters.centers[:] = np.column_stack([spots.real, spots.imag])
        else:
            rng = Stream.CENTERS.generator(seed)
            data, t = rng.choice(X, 20 * count), rng.random((20 * count, 1))
            passing = t * data + (1 - t) * SPREAD * rng.standard_normal(data.shape)
            parameters.centers[:] = passing[kmeans_plus_plus(passing, count, legacy(rng), None)]
        return parameters.flat

    def network(self) -> "GenerativeNetwork":
        return GenerativeNetwork(self)

    @property
    def calls(self) -> int:
        return 1

    @property
    def cost(self) -> int:
        """Blending the knots and pairing the points take about as long as three more calls."""
        return 4 * self.n_gaussians

    def meter(self, X: Floats) -> Callable[[Parameters], dict[str, float]]:
        return lambda _: {}


class GenerativeNetwork(Network):
    """``outputs`` and ``backpropagate`` take points with a time each, (n + 1, m).

    ``Field`` sums every knot's vectors at once, as if they were pushes in T·n dimensions. Each
    point then blends those sums by its own time.
    """

    def _stacked(self, parameters: Parameters, x: Floats) -> tuple[Field, Floats]:
        count, n_dims = parameters.centers.shape
        vectors = parameters.vectors.reshape(-1, count, n_dims).transpose(1, 0, 2)
        stacked = Parameters(centers=parameters.centers, vectors=vectors.reshape(count, -1))
        return self._field(stacked, x[:-1]), shares_at(x[-1], self.shape.n_knots)[:, None]

    def outputs(self, parameters: Parameters, x: Floats) -> Floats:
        field, shares = self._stacked(parameters, x)
        return (shares * field(0, x[:-1])[0].reshape(len(shares), -1, x.shape[1])).sum(axis=0)

    def backpropagate(
        self, parameters: Parameters, x: Floats, loss: Loss, gradient: Parameters
    ) -> float:
        field, shares = self._stacked(parameters, x)
        sums, backward = field(0, x[:-1])
        value, d_field = loss((shares * sums.reshape(len(shares), -1, x.shape[1])).sum(axis=0))
        backward((shares * d_field).reshape(sums.shape), Wanted(x=False, parameters=True))
        d_stacked = np.empty_like(field.vectors)
        field.write_gradient(Parameters(centers=gradient.centers, vectors=d_stacked))
        by_knot = d_stacked.reshape(len(d_stacked), len(shares), -1).transpose(1, 0, 2)
        gradient.vectors[:] = by_knot.reshape(gradient.vectors.shape)
        return value

    def gradient_sizes(self, parameters: Parameters, x: Floats, loss: Loss) -> list[float]:
        return []

    def sampling_path(
        self, parameters: Parameters, x: Floats, churn: float, kicks: Callable[[int], Floats]
    ) -> Floats:
        """Like ``path``, for dx = [K + c·(t·K − x)] dt + σ·√(2c·(1 − t)) dW.

        ``kicks`` gives fresh noise like ``x`` for each step.
        """
        field, h, points = self._field(parameters, x), self.shape.step_size, [x]

        def drift(t: float, x: Floats) -> Floats:
            return (1 + churn * t) * field(t, x)[0] - churn * x

        for step in range(self.shape.n_steps):
            points.append(self.integrator.step(drift, step * h, points[-1], h))
            if churn:  # the variance of the step is the integral of 2c·(1 − t)
                points[-1] += math.sqrt(2 * churn * h * (1 - (step + 0.5) * h)) * kicks(step)
        return np.array(points)

    def log_density(self, parameters: Parameters, x: Floats, time: float = 1.0) -> Floats:
        """Of the exact flow: the noise's where the point started, less the integral of div K."""
        field = Field(self.shape, parameters, Buffers(self.shape.n_gaussians, x, 1))

        def with_divergence(t: float, state: Floats) -> Floats:
            """div K = −2γ·Σᵢ Gᵢ·Vᵢ·(x − μᵢ)"""
            x, V = state[:-1], at_time(field.vectors, t)
            G = field.gaussians(x, field.buffers.scratch)
            K, anchored = V.T.dot(G), np.vecdot(V, field.centers).dot(G)
            return np.vstack([K, field.two_gamma * (anchored - (K * x).sum(axis=0))])

        state, h = np.vstack([x, np.zeros_like(x[0])]), time / _DENSITY_STEPS
        for step in range(_DENSITY_STEPS, 0, -1):
            state = rk4(with_divergence, step * h, state, -h)
        squares = ((state[:-1] / SPREAD) ** 2).sum(axis=0)
        return state[-1] - squares / 2 - len(x) * math.log(SPREAD * math.sqrt(2 * math.pi))
