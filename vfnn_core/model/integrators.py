"""Steps that carry points along a field. Each backward rule sits under its forward rule.

A backward rule turns ∂L/∂x after a step into ∂L/∂x before it. ``undo`` does that for the field's
latest call that is not yet undone: it turns ∂L/∂K into ∂L/∂x.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..arrays import Floats

Velocity = Callable[[float, Floats], Floats]
Undo = Callable[[Floats], Floats]


def euler(field: Velocity, t: float, x: Floats, h: float) -> Floats:
    return x + h * field(t, x)


def euler_backward(undo: Undo, d_x: Floats, h: float) -> Floats:
    return d_x + undo(h * d_x)


def rk4(field: Velocity, t: float, x: Floats, h: float) -> Floats:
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


SWEEPS = 6
RESIDUAL_LIMIT = 0.05
"""Past this many gaussian widths, the sweeps have not converged."""


def crank_nicolson(field: Velocity, t: float, x: Floats, h: float) -> Floats:
    """x′ = x + h/2·(K(x) + K(x′)). Each sweep puts its guess for x′ in, to get a better one.

    The first guess is Euler's. The guesses close in only where h·‖DK‖/2 < 1.
    """
    half = h / 2 * field(t, x)
    known = x + half
    guess = known + half
    for _ in range(SWEEPS):
        guess = known + h / 2 * field(t + h, guess)
    return guess


def crank_nicolson_backward(undo: Undo, d_x: Floats, h: float) -> Floats:
    """Back through the sweeps as they were made, so it is exact whether or not they converged."""
    d_known = d_guess = d_x
    for _ in range(SWEEPS):
        d_guess = undo(h / 2 * d_guess)
        d_known = d_known + d_guess
    return d_known + undo(h / 2 * (d_known + d_guess))


def crank_nicolson_residual(
    field: Velocity, t: float, x: Floats, after: Floats, h: float
) -> Floats:
    return after - x - h / 2 * (field(t, x) + field(t + h, after))


class Integrator(NamedTuple):
    step: Callable[[Velocity, float, Floats, float], Floats]
    backward: Callable[[Undo, Floats, float], Floats]
    stages: int
    """Evaluations of the field in one step."""
    residual: Callable[[Velocity, float, Floats, Floats, float], Floats] | None = None
    """Of an implicit step: by how much its result misses the equation that defines it."""


INTEGRATORS = {
    "euler": Integrator(euler, euler_backward, stages=1),
    "rk4": Integrator(rk4, rk4_backward, stages=4),
    "crank-nicolson": Integrator(
        crank_nicolson,
        crank_nicolson_backward,
        stages=1 + SWEEPS,
        residual=crank_nicolson_residual,
    ),
}
