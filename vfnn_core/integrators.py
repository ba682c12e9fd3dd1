"""Steps that carry points along a field. Each backward rule sits under its forward rule.

A backward rule turns ∂L/∂x after a step into ∂L/∂x before it. ``undo`` does that for the field's
latest call, and gives None for the very first, whose input is the data.
"""

from collections.abc import Callable
from typing import NamedTuple

from .arrays import Floats

Map = Callable[[Floats], Floats]
Undo = Callable[[Floats], Floats | None]


def euler(field: Map, x: Floats, h: float) -> Floats:
    return x + (field(x) if h == 1 else h * field(x))


def euler_backward(undo: Undo, d_x: Floats, h: float) -> Floats:
    return plus(d_x, undo(h * d_x))


def rk4(field: Map, x: Floats, h: float) -> Floats:
    k1 = field(x)
    k2 = field(x + h / 2 * k1)
    k3 = field(x + h / 2 * k2)
    k4 = field(x + h * k3)
    return x + h / 6 * (k1 + k4 + 2 * (k2 + k3))


def rk4_backward(undo: Undo, d_x: Floats, h: float) -> Floats:
    """Each kᵢ feeds the final sum and the next stage's input, so its gradient has two terms."""
    total, d_input = d_x, None
    for weight, reach in ((1 / 6, 0), (1 / 3, 1), (1 / 3, 1 / 2), (1 / 6, 1 / 2)):  # k4 to k1
        d_k = h * weight * d_x
        d_input = undo(d_k if d_input is None else d_k + h * reach * d_input)
        total = plus(total, d_input)
    return total


def plus(total: Floats, part: Floats | None) -> Floats:
    return total if part is None else total + part


class Integrator(NamedTuple):
    step: Callable[[Map, Floats, float], Floats]
    backward: Callable[[Undo, Floats, float], Floats]
    stages: int
    """Evaluations of the field in one step."""


INTEGRATORS = {
    "euler": Integrator(euler, euler_backward, stages=1),
    "rk4": Integrator(rk4, rk4_backward, stages=4),
}
