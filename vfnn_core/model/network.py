"""Field, flow and head put together, forwards and backwards. Points are columns, (n, m)."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from .integrators import INTEGRATORS, Field
from .layout import Parameters

if TYPE_CHECKING:
    from .vfnn import Model


class Network:
    """Runs any field. A forward pass notes where it called the field, for the backward pass."""

    def __init__(self, model: "Model") -> None:
        self.model, self.integrator = model, INTEGRATORS[model.integrator]

    def flow(self, parameters: Parameters, x: Floats) -> Floats:
        """x̃: where the points are after all N steps."""
        field, h = self._field_of(parameters), self.model.step_size
        for step in range(self.model.n_steps):
            x = self.integrator.step(field, step * h, x, h)
        return x

    def path(self, parameters: Parameters, x: Floats) -> Floats:
        """The points before the first step and after each, (N + 1, n, m)."""
        field, h, points = self._field_of(parameters), self.model.step_size, [x]
        for step in range(self.model.n_steps):
            points.append(self.integrator.step(field, step * h, points[-1], h))
        return np.array(points)

    def field(self, parameters: Parameters, t: float, x: Floats) -> Floats:
        """K(t, x), at a flow time from 0 to 1."""
        return self._field_of(parameters)(t * self.model.n_steps * self.model.step_size, x)

    def _field_of(self, parameters: Parameters) -> Field:
        self._field = self.model.field(self.model, parameters)
        self._calls: list[tuple[float, Floats]] = []
        length = self.model.n_steps * self.model.step_size

        def field(t: float, x: Floats) -> Floats:
            self._calls.append((t / length, x))  # flow time runs from 0 to 1, whatever h is
            return self._field(*self._calls[-1])

        return field

    def flow_backward(self, d_x: Floats, gradient: Parameters) -> Floats:
        """From ∂L/∂x̃ back to ∂L/∂x. The field adds its own parameters' share to ``gradient``."""
        calls = reversed(self._calls)

        def undo(d_field: Floats) -> Floats:
            return self._field.backward(*next(calls), d_field, gradient)

        for _ in range(self.model.n_steps):
            d_x = self.integrator.backward(undo, d_x, self.model.step_size)
        return d_x

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        """w·x̃ + b, (outputs, m)."""
        self._landed = self.flow(parameters, x)
        return parameters.weights @ self._landed + parameters.bias[:, None]

    def gradient(self, parameters: Parameters, d_scores: Floats) -> Parameters:
        """∂L/∂ of every parameter, from ∂L/∂scores for the latest ``scores``."""
        gradient = self.model.unpack(np.zeros_like(parameters.flat))
        gradient.weights += d_scores @ self._landed.T
        gradient.bias += d_scores.sum(axis=1)
        self.flow_backward(parameters.weights.T @ d_scores, gradient)
        return gradient

    def jacobian(self, parameters: Parameters, x: Floats) -> Floats:
        """∂x̃/∂x at each point, (n, n, m). Row k is the backward pass of x̃'s coordinate k."""
        self.flow(parameters, x)
        unused = self.model.unpack(np.zeros_like(parameters.flat))
        units = np.eye(len(x), dtype=x.dtype)[:, :, None] * np.ones_like(x)
        return np.array([self.flow_backward(unit, unused) for unit in units])

    def residual(self, parameters: Parameters, x: Floats) -> float:
        """The most by which an implicit step misses its own equation, in gaussian widths, 1/√γ."""
        if not (residual := self.integrator.residual):
            return 0.0
        steps = enumerate(pairwise(self.path(parameters, x)))
        field, h = self._field_of(parameters), self.model.step_size
        misses = [
            np.linalg.norm(residual(field, step * h, before, after, h), axis=0).max()
            for step, (before, after) in steps
        ]
        return float(max(misses)) * self.model.gamma**0.5
