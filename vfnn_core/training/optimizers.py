"""Update rules. Each changes the parameters, and its own memory, in place.

The memory is a flat array that starts at zero and travels in the checkpoint.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

MOMENTUM = 0.9
SQUARE_DECAY = 0.999
EPSILON = 1e-8


def gradient_descent(parameters: Floats, gradient: Floats, rate: Floats, _: Floats) -> None:
    parameters -= rate * gradient


def momentum(parameters: Floats, gradient: Floats, rate: Floats, velocity: Floats) -> None:
    velocity *= MOMENTUM
    velocity += gradient
    parameters -= rate * velocity


def adam(parameters: Floats, gradient: Floats, rate: Floats, memory: Floats) -> None:
    """The memory holds running means of the gradient and of its square, then a count of updates."""
    mean, square = memory[:-1].reshape(2, -1)
    memory[-1] += 1
    count = max(float(memory[-1]), 1.0)  # a damaged checkpoint may hold any number
    mean += (1 - MOMENTUM) * (gradient - mean)
    square += (1 - SQUARE_DECAY) * (gradient * gradient - square)
    typical = np.sqrt(square / (1 - SQUARE_DECAY**count))
    parameters -= rate * (mean / (1 - MOMENTUM**count)) / (typical + EPSILON)


class Optimizer(NamedTuple):
    label: str
    update: Callable[[Floats, Floats, Floats, Floats], None]
    memory_size: Callable[[int], int]
    """From the number of parameters."""
    base_rate: float
    """A learning rate for data with a spread of 1."""


OPTIMIZERS = {
    "gd": Optimizer("Gradient descent", gradient_descent, lambda _: 0, 0.3),
    "momentum": Optimizer("Momentum", momentum, lambda size: size, 0.03),
    "adam": Optimizer("Adam", adam, lambda size: 2 * size + 1, 0.01),
}
