"""Steps that carry points along a field. Each backward rule sits under its forward rule.

A backward rule turns ∂L/∂x after a step into ∂L/∂x before it. ``undo`` does that for the field's
latest call that is not yet undone: it turns ∂L/∂K into ∂L/∂x.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..arrays import Floats

Field = Callable[[float, Floats], Floats]
Undo = Callable[[Floats], Floats]


def euler(field: Field, t: float, x: Floats, h: float) -> Floats:
    return x + h * field(t, x)


def euler_backward(undo: Undo, d_x: Floats, h: float) -> Floats:
    return d_x + undo(h * d_x)


def rk4(field: Field, t: float, x: Floats, h: float) -> Floats:
    k1 = field(t, x)
    k2 = field(t + h / 2, x + h / 2 * k1)
    k3 = field(t + h / 2, x + h / 2 * k2)
    k4 = field(t + h, x + h * k3)
    return x + h / 6 * (k1 + k4 + 2 * (k2 + k3))


def rk4_backward(undo: Undo, d_x: Floats, h: float) -> Floats:
    """Each kᵢ feeds the final sum and the next stage's input, so its gradient has two terms."""
    outer, inner = h * (1 / 6) * d_x, h * (1 / 3) * d_x
    d_4 = undo(outer)
    d_3 = undo(inner + h * d_4)
    d_2 = undo(inner + h / 2 * d_3)
    d_1 = undo(outer + h / 2 * d_2)
    return d_x + d_4 + d_3 + d_2 + d_1


class Integrator(NamedTuple):
    label: str
    step: Callable[[Field, float, Floats, float], Floats]
    backward: Callable[[Undo, Floats, float], Floats]
    stages: int
    """Evaluations of the field in one step."""


INTEGRATORS = {
    "euler": Integrator("Euler", euler, euler_backward, stages=1),
    "rk4": Integrator("RK4", rk4, rk4_backward, stages=4),
}
