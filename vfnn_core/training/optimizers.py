"""Update rules. Each changes the parameters, and its own memory, in place.

The memory is a flat array that starts at zero and travels in the checkpoint. Each rule returns its
reach: how far a steady gradient of 1 would move each parameter in this update.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

MOMENTUM = 0.9
"""The usual β."""
SQUARE_DECAY = 0.999
EPSILON = 1e-8


def gradient_descent(parameters: Floats, gradient: Floats, rate: Floats, *_: object) -> Floats:
    parameters -= rate * gradient
    return rate


def momentum(
    parameters: Floats, gradient: Floats, rate: Floats, velocity: Floats, beta: float
) -> Floats:
    velocity *= beta
    velocity += gradient
    parameters -= rate * velocity
    return rate / (1 - beta)


def adam(parameters: Floats, gradient: Floats, rate: Floats, memory: Floats, beta: float) -> Floats:
    """The memory holds running means of the gradient and of its square, then a count of updates."""
    mean, square = memory[:-1].reshape(2, -1)
    memory[-1] += 1
    count = max(float(memory[-1]), 1.0)  # a damaged checkpoint may hold any number
    mean += (1 - beta) * (gradient - mean)
    square += (1 - SQUARE_DECAY) * (gradient * gradient - square)
    typical = np.sqrt(square / (1 - SQUARE_DECAY**count)) + EPSILON
    parameters -= rate * (mean / (1 - beta**count)) / typical
    return rate / typical


class Optimizer(NamedTuple):
    update: Callable[[Floats, Floats, Floats, Floats, float], Floats]
    memory_size: Callable[[int], int]
    """From the number of parameters."""
    base_rate: float
    """A learning rate for data with a spread of 1."""
    adaptive: bool = False
    """It divides each gradient by its typical size."""
    decays: bool = False
    """λ shrinks the weights directly, and is no part of the gradient; see ``L2``."""


_ADAM = Optimizer(adam, lambda size: 2 * size + 1, 0.01, adaptive=True)
OPTIMIZERS = {
    "gd": Optimizer(gradient_descent, lambda _: 0, 0.3),
    "momentum": Optimizer(momentum, lambda size: size, 0.03),
    "adam": _ADAM,
    "adamw": _ADAM._replace(decays=True),
}
