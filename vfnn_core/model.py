"""The whole network: field, flow and head, with the one forward and the one backward pass."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from .arrays import Floats, Labels
from .field import GaussianField
from .heads import Loss, cross_entropy
from .integrators import INTEGRATORS, Map, plus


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

    @property
    def penalised_size(self) -> float:
        return float(np.square(self.vectors).sum())


@dataclass(frozen=True)
class Model:
    """Everything about a network but its learned numbers."""

    n_gaussians: int
    n_dims: int
    n_steps: int
    step_size: float
    gamma: float
    integrator: str = "euler"
    n_classes: int = 2

    @property
    def n_outputs(self) -> int:
        return 1 if self.n_classes == 2 else self.n_classes

    @property
    def n_parameters(self) -> int:
        return (2 * self.n_gaussians + self.n_outputs) * self.n_dims + self.n_outputs

    def loss(self, y: Labels, dtype: DTypeLike) -> Loss:
        return cross_entropy(self.n_classes, y, dtype)

    def network(self, n_points: int, dtype: DTypeLike, *, trainable: bool = False) -> "Network":
        return Network(self, n_points, dtype, trainable=trainable)

    def pad(self, X: Floats) -> Floats:
        """Rows (m, features) with a zero for each extra dimension, (m, n)."""
        missing = self.n_dims - X.shape[1]
        return np.pad(X, [(0, 0), (0, missing)]) if missing else X

    def unpack(self, state: Floats) -> Parameters:
        """The parameters, which come first in a checkpoint's state."""
        flat, size = state[: self.n_parameters], self.n_gaussians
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
        # One score needs only one component of the last Euler step, since
        # w·(x + h·K(x)) = w·x + (h·w)·K(x). So that step is fused with the head.
        self._fused = model.n_outputs == 1 and model.integrator == "euler"
        self._plain_steps = model.n_steps - self._fused
        self._ones = np.ones(n_points, dtype)
        self._gradient = model.unpack(np.empty(model.n_parameters, dtype))

    def flow(self, parameters: Parameters, x: Floats) -> Floats:
        """x̃: where the points are after all N steps."""
        return self._integrate(self._field, parameters, x, self._model.n_steps)

    def jacobian(self, parameters: Parameters, x: Floats) -> Floats:
        """∂x̃/∂x of the discrete map at each point, (n, n, m)."""
        n, count = x.shape
        identity = np.broadcast_to(np.eye(n, dtype=x.dtype).reshape(-1, 1), (n * n, count))
        start = np.vstack([x, identity])
        end = self._integrate(self._field.with_tangents, parameters, start, self._model.n_steps)
        return end[n:].reshape(n, n, count)

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        """w·x̃ + b, (outputs, m)."""
        self._last = self._integrate(self._field, parameters, x, self._plain_steps)
        scores = parameters.weights.dot(self._last)
        if self._fused:
            scores += self._field.along(self._times_h(parameters.weights), self._last)
        scores += parameters.bias[:, None]
        return scores

    def loss_and_gradient(
        self, parameters: Parameters, x: Floats, loss: Loss, l2: float
    ) -> tuple[float, Floats]:
        """The mean cross-entropy, and the flat gradient of it plus λ·Σᵢ‖Vᵢ‖².

        The gradient's buffer is overwritten by the next call.
        """
        _, d_centers, d_vectors, d_weights, d_bias = self._gradient
        weights, field = parameters.weights, self._field
        value, d_scores = loss(self.scores(parameters, x))

        d_scores.dot(self._last.T, out=d_weights)
        d_scores.dot(self._ones, out=d_bias)
        through_field = None
        if self._fused:
            through_field, d_direction = field.along_backward(self._times_h(weights), d_scores)
            d_weights += self._times_h(d_direction)
        if self._plain_steps:
            d_x = plus(weights.T.dot(d_scores), through_field)
            for _ in range(self._plain_steps):
                d_x = self._integrator.backward(field.backward, d_x, self._model.step_size)

        field.gradients(d_centers, d_vectors)
        if l2:
            d_vectors += 2 * l2 * parameters.vectors
        return value, self._gradient.flat

    def _integrate(self, field: Map, parameters: Parameters, x: Floats, steps: int) -> Floats:
        self._field.load(parameters.centers, parameters.vectors)
        for _ in range(steps):
            x = self._integrator.step(field, x, self._model.step_size)
        return x

    def _times_h(self, values: Floats) -> Floats:
        return values if self._model.step_size == 1 else self._model.step_size * values
