"""``Network`` for the built-in fields, made fast. A test holds the two equal."""

from functools import cached_property
from typing import TYPE_CHECKING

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
    """It takes ``n_points`` points at a time, and the next call overwrites its results."""

    def __init__(self, model: "Model", n_points: int, dtype: DTypeLike, trainable: bool) -> None:
        super().__init__(model)
        self._tape_length = model.n_steps * self.integrator.stages if trainable else 1
        self._ones = np.ones(n_points, dtype)
        self._gradient = model.unpack(np.empty(model.n_parameters, dtype))

    @cached_property
    def _tuned(self) -> TunedField:
        kind = TunedField if self.model.steady_pushes else TunedRichField
        return kind(self.model, len(self._ones), self._tape_length, self._ones.dtype)

    def flow(self, parameters: Parameters, x: Floats) -> Floats:
        return self._integrate(self._tuned, parameters, x)

    def _field_of(self, parameters: Parameters) -> Field:
        self._tuned.load(parameters.centers, parameters.vectors)
        return self._tuned

    def jacobian(self, parameters: Parameters, x: Floats) -> Floats:
        n, count = x.shape
        identity = np.broadcast_to(np.eye(n, dtype=x.dtype).reshape(-1, 1), (n * n, count))
        end = self._integrate(self._tuned.with_tangents, parameters, np.vstack([x, identity]))
        return end[n:].reshape(n, n, count)

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        self._landed = self.flow(parameters, x)
        scores = parameters.weights.dot(self._landed)
        scores += parameters.bias[:, None]
        return scores

    def gradient(self, parameters: Parameters, d_scores: Floats) -> Parameters:
        gradient, field = self._gradient, self._tuned
        d_scores.dot(self._landed.T, out=gradient.weights)
        d_scores.dot(self._ones, out=gradient.bias)
        d_x = parameters.weights.T.dot(d_scores)
        for _ in range(self.model.n_steps):
            d_x = self.integrator.backward(field.backward, d_x, self.model.step_size)
        field.gradients(gradient.centers, gradient.vectors)
        return gradient

    def _integrate(self, field: Field, parameters: Parameters, x: Floats) -> Floats:
        self._tuned.load(parameters.centers, parameters.vectors)
        h = self.model.step_size
        for step in range(self.model.n_steps):
            x = self.integrator.step(field, step * h, x, h)
        return x
