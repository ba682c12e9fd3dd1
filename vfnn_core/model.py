"""The whole network: field, flow and head, with the one forward and the one backward pass."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from .arrays import Floats
from .field import GaussianField
from .heads import Logistic
from .integrators import INTEGRATORS, Map


class Parameters(NamedTuple):
    """Named views into one flat array, which an optimiser can update in a single operation."""

    flat: Floats
    centers: Floats
    """μ, (S, n)"""
    vectors: Floats
    """V, (S, n)"""
    weights: Floats
    """w, (outputs, n)"""
    bias: Floats
    """b, (outputs,)"""


@dataclass(frozen=True)
class Model:
    """Everything about a network but its learned numbers."""

    n_gaussians: int
    n_dims: int
    n_steps: int
    step_size: float
    gamma: float
    integrator: str = "euler"

    @property
    def n_outputs(self) -> int:
        return 1

    @property
    def head(self) -> type[Logistic]:
        return Logistic

    @property
    def n_parameters(self) -> int:
        return (2 * self.n_gaussians + self.n_outputs) * self.n_dims + self.n_outputs

    def unpack(self, flat: Floats) -> Parameters:
        size = self.n_gaussians
        rows = flat[: -self.n_outputs].reshape(-1, self.n_dims)
        return Parameters(
            flat, rows[:size], rows[size : 2 * size], rows[2 * size :], flat[-self.n_outputs :]
        )


class Network:
    """A model at work on ``n_points`` points at a time. Points are columns, (n, m)."""

    def __init__(
        self, model: Model, n_points: int, dtype: DTypeLike, *, trainable: bool = False
    ) -> None:
        self._model = model
        self._integrator = INTEGRATORS[model.integrator]
        tape_length = model.n_steps * self._integrator.stages if trainable else 1
        shape = (model.n_gaussians, model.n_dims)
        self._field = GaussianField(model.gamma, shape, n_points, tape_length, dtype)
        self._gradient = model.unpack(np.empty(model.n_parameters, dtype))

    def flow(self, parameters: Parameters, x: Floats) -> Floats:
        """x̃: where the points are after all N steps."""
        return self._integrate(self._field, parameters, x)

    def jacobian(self, parameters: Parameters, x: Floats) -> Floats:
        """∂x̃/∂x of the discrete map at each point, (n, n, m)."""
        n, count = x.shape
        identity = np.broadcast_to(np.eye(n, dtype=x.dtype).reshape(-1, 1), (n * n, count))
        end = self._integrate(self._field.with_tangents, parameters, np.vstack([x, identity]))
        return end[n:].reshape(n, n, count)

    def _integrate(self, field: Map, parameters: Parameters, x: Floats) -> Floats:
        self._field.load(parameters.centers, parameters.vectors)
        for _ in range(self._model.n_steps):
            x = self._integrator.step(field, x, self._model.step_size)
        return x

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        """w·x̃ + b, (outputs, m)."""
        return _scores(parameters, self.flow(parameters, x))

    def loss_and_gradient(
        self, parameters: Parameters, x: Floats, targets: Floats, l2: float
    ) -> tuple[float, Floats]:
        """The mean cross-entropy, and the flat gradient of it plus λ·Σᵢ‖Vᵢ‖².

        The gradient's buffer is overwritten by the next call.
        """
        _, d_centers, d_vectors, d_weights, d_bias = self._gradient
        moved = self.flow(parameters, x)
        loss, d_scores = self._model.head.loss(_scores(parameters, moved), targets)

        np.matmul(d_scores, moved.T, out=d_weights)
        d_scores.sum(axis=1, out=d_bias)
        self._flow_backward(parameters.weights, d_scores)
        self._field.gradients(d_centers, d_vectors)
        if l2:
            d_vectors += 2 * l2 * parameters.vectors
        return loss, self._gradient.flat

    def _flow_backward(self, weights: Floats, d_scores: Floats) -> None:
        h, steps = self._model.step_size, self._model.n_steps
        d_x = weights.T @ d_scores
        if len(weights) == 1 and self._model.integrator == "euler":
            # With one score every point's gradient is a multiple of w, until it has passed a step.
            d_x += self._field.backward_rank_one(h * weights[0], d_scores[0])
            steps -= 1
        for _ in range(steps):
            d_x = self._integrator.backward(self._field.backward, d_x, h)


def _scores(parameters: Parameters, moved: Floats) -> Floats:
    return parameters.weights @ moved + parameters.bias[:, None]
