"""``Network`` for the built-in fields, made fast. A test holds the two equal."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats
from .integrators import Field
from .layout import Parameters
from .network import Network
from .tuned_field import TunedField
from .tuned_rich_field import TunedRichField

if TYPE_CHECKING:
    from .vfnn import Model


class TunedNetwork(Network):
    """It takes ``n_points`` points at a time, and the next call overwrites its gradient."""

    def __init__(self, model: "Model", n_points: int, dtype: DTypeLike, trainable: bool) -> None:
        super().__init__(model)
        tape_length = model.n_steps * self.integrator.stages if trainable else 1
        plain = model.elements == "push" and model.n_knots == 1
        self._tuned = (TunedField if plain else TunedRichField)(model, n_points, tape_length, dtype)
        # One score needs only one component of the last Euler step, since
        # w·(x + h·K(x)) = w·x + (h·w)·K(x). So that step is fused with the head.
        self._fused = plain and model.n_outputs == 1 and model.integrator == "euler"
        self._plain_steps = model.n_steps - self._fused
        # As an array h spares a conversion each time. RK4 divides it, and needs it unrounded.
        self._h: Any = np.array(model.step_size, dtype) if self._fused else model.step_size
        self._ones = np.ones(n_points, dtype)
        self._gradient = model.unpack(np.empty(model.n_parameters, dtype))

    def flow(self, parameters: Parameters, x: Floats) -> Floats:
        return self._integrate(self._tuned, parameters, x, self.model.n_steps)

    def _field_of(self, parameters: Parameters) -> Field:
        self._tuned.load(parameters.centers, parameters.vectors)
        return self._tuned

    def jacobian(self, parameters: Parameters, x: Floats) -> Floats:
        n, count = x.shape
        identity = np.broadcast_to(np.eye(n, dtype=x.dtype).reshape(-1, 1), (n * n, count))
        start = np.vstack([x, identity])
        end = self._integrate(self._tuned.with_tangents, parameters, start, self.model.n_steps)
        return end[n:].reshape(n, n, count)

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        self._last = self._integrate(self._tuned, parameters, x, self._plain_steps)
        scores = parameters.weights.dot(self._last)
        if self._fused:
            scores += self._tuned.along(self._times_h(parameters.weights), self._last)
        scores += parameters.bias[:, None]
        return scores

    def gradient(self, parameters: Parameters, d_scores: Floats) -> Parameters:
        gradient, weights, field = self._gradient, parameters.weights, self._tuned
        d_scores.dot(self._last.T, out=gradient.weights)
        d_scores.dot(self._ones, out=gradient.bias)
        if self._fused:
            through_field, d_direction = field.along_backward(self._times_h(weights), d_scores)
            gradient.weights += self._times_h(d_direction)
        if self._plain_steps:
            d_x = weights.T.dot(d_scores)
            if self._fused:
                d_x += through_field
            for _ in range(self._plain_steps):
                d_x = self.integrator.backward(field.backward, d_x, self._h)
        field.gradients(gradient.centers, gradient.vectors)
        return gradient

    def _integrate(self, field: Field, parameters: Parameters, x: Floats, steps: int) -> Floats:
        self._tuned.load(parameters.centers, parameters.vectors)
        for step in range(steps):
            x = self.integrator.step(field, step * self.model.step_size, x, self._h)
        return x

    def _times_h(self, values: Floats) -> Floats:
        return values if self.model.step_size == 1 else self._h * values
