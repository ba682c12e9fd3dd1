"""Steps that carry points along a field. Each backward rule sits under its forward rule."""

from collections.abc import Callable
from typing import NamedTuple

from .arrays import Floats

Map = Callable[[Floats], Floats]


def euler(field: Map, x: Floats, h: float) -> Floats:
    return x + h * field(x)


def euler_backward(field_backward: Map, d_x: Floats, h: float) -> Floats:
    return d_x + field_backward(h * d_x)


class Integrator(NamedTuple):
    step: Callable[[Map, Floats, float], Floats]
    backward: Callable[[Map, Floats, float], Floats]
    stages: int
    """Evaluations of the field in one step."""


INTEGRATORS = {"euler": Integrator(euler, euler_backward, stages=1)}
