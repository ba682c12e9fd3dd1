"""Field, steps and head put together, forwards and backwards. Points are columns, (n, m)."""

import math
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Loss
from .buffers import Buffers
from .elements import FIELDS
from .field import Backward, Field, Wanted
from .integrators import INTEGRATORS, Velocity
from .layout import Parameters
from .shape import Shape

_X, _PARAMETERS, _BOTH = Wanted(True, False), Wanted(False, True), Wanted(True, True)


class Network:
    """Runs any field with any integrator. It holds nothing between calls but buffers."""

    def __init__(self, shape: Shape) -> None:
        self.shape, self.integrator = shape, INTEGRATORS[shape.integrator]
        self._buffers: dict[object, Buffers] = {}

    def outputs(self, parameters: Parameters, x: Floats) -> Floats:
        """w·x̃ + b, (outputs, m)."""
        return parameters.weights.dot(self.flow(parameters, x)) + parameters.bias[:, None]

    def backpropagate(
        self, parameters: Parameters, x: Floats, loss: Loss, gradient: Parameters
    ) -> float:
        """The loss of the outputs. Its gradient overwrites ``gradient``."""
        field = self._field(parameters, x, taped=True)
        tape: list[Backward] = []
        landed = self._carry(field, x, tape)
        value, d_outputs = loss(parameters.weights.dot(landed) + parameters.bias[:, None])
        d_outputs.dot(landed.T, gradient.weights)
        d_outputs.dot(field.buffers.ones, gradient.bias)
        self._carry_back(tape, parameters.weights.T.dot(d_outputs), learning=True)
        field.write_gradient(gradient)
        return value

    def gradient_sizes(self, parameters: Parameters, x: Floats, loss: Loss) -> list[float]:
        """For where each step puts the point."""
        landed = self._carry(self._field(parameters, x, taped=True), x, tape := list[Backward]())
        _, d_outputs = loss(parameters.weights.dot(landed) + parameters.bias[:, None])
        reaching, h = [parameters.weights.T.dot(d_outputs)], self.shape.step_size
        for _ in range(self.shape.n_steps - 1):
            reaching.append(self.integrator.backward(lambda d: tape.pop()(d, _X), reaching[-1], h))
        return [math.sqrt(x.shape[1] * np.vdot(d_x, d_x)) for d_x in reversed(reaching)]

    def _carry(self, field: Field, x: Floats, tape: list[Backward] | None = None) -> Floats:
        velocity, h = self._velocity(field, tape), self.shape.step_size
        for step in range(self.shape.n_steps):
            x = self.integrator.step(velocity, step * h, x, h)
        return x

    def _carry_back(self, tape: list[Backward], d_x: Floats, *, learning: bool) -> Floats:
        """From ∂L/∂x̃ back through every call on the tape, which it empties."""
        later, first = (_BOTH, _PARAMETERS) if learning else (_X, _X)

        def undo(d_field: Floats) -> Floats:
            backward = tape.pop()
            return backward(d_field, later if tape else first)

        for _ in range(self.shape.n_steps):
            d_x = self.integrator.backward(undo, d_x, self.shape.step_size)
        return d_x

    def _velocity(self, field: Field, tape: list[Backward] | None = None) -> Velocity:
        """The field as an integrator calls it. Each call adds its backward rule to the tape."""
        duration = self.shape.n_steps * self.shape.step_size

        def velocity(t: float, x: Floats) -> Floats:
            K, backward = field(t / duration, x)  # flow time runs from 0 to 1, whatever h is
            if tape is not None:
                tape.append(backward)
            return K

        return velocity

    def _field(self, parameters: Parameters, x: Floats, *, taped: bool = False) -> Field:
        calls = self.shape.n_steps * self.integrator.stages if taped else 1
        if (key := (x.shape, x.dtype, calls)) not in self._buffers:
            self._buffers[key] = Buffers(self.shape.n_gaussians, x, calls)
        return FIELDS[self.shape.elements](self.shape, parameters, self._buffers[key])

    def field(self, parameters: Parameters, t: float, x: Floats) -> Floats:
        """K(t, x), at a flow time from 0 to 1."""
        return self._field(parameters, x)(t, x)[0]

    def flow(self, parameters: Parameters, x: Floats) -> Floats:
        """x̃: where the points are after all N steps."""
        return self._carry(self._field(parameters, x), x)

    def path(self, parameters: Parameters, x: Floats) -> Floats:
        """The points before the first step and after each, (N + 1, n, m)."""
        velocity, h, points = self._velocity(self._field(parameters, x)), self.shape.step_size, [x]
        for step in range(self.shape.n_steps):
            points.append(self.integrator.step(velocity, step * h, points[-1], h))
        return np.array(points)

    def jacobian(self, parameters: Parameters, x: Floats) -> Floats:
        """∂x̃/∂x at each point, (n, n, m). Row k is the backward pass of x̃'s coordinate k."""
        self._carry(self._field(parameters, x, taped=True), x, tape := list[Backward]())
        units = np.eye(len(x), dtype=x.dtype)[:, :, None] * np.ones_like(x)
        return np.array([self._carry_back(tape.copy(), unit, learning=False) for unit in units])

    def residual(self, parameters: Parameters, x: Floats) -> float:
        """The most by which an implicit step misses its own equation, in gaussian widths, 1/√γ."""
        if not (residual := self.integrator.residual):
            return 0.0
        steps = enumerate(pairwise(self.path(parameters, x)))
        velocity, h = self._velocity(self._field(parameters, x)), self.shape.step_size
        misses = [
            np.linalg.norm(residual(velocity, step * h, before, after, h), axis=0).max()
            for step, (before, after) in steps
        ]
        return float(max(misses)) * self.shape.gamma**0.5
