"""Ways to keep a model simple. Each takes a hand in the updates, and is off at a strength of 0."""

from collections.abc import Mapping
from typing import Any

from ..arrays import Floats
from ..model.layout import Parameters


class Update:
    """What the loop holds during one update. A regularizer may change any of it."""

    x: Floats
    """The batch, (n, m). Replace it, rather than altering it in place."""
    gradient: Parameters
    epoch: int

    def __init__(self, parameters: Parameters, rate: Floats, seed: int) -> None:
        self.parameters, self.rate, self.seed = parameters, rate, seed


class Regularizer:
    """Its methods are called in this order. It may remember nothing from one update to the next."""

    def __init__(self, strength: float) -> None:
        self.strength = strength

    def before_gradient(self, update: Update) -> None: ...

    def after_gradient(self, update: Update) -> None: ...

    def after_step(self, update: Update) -> None: ...


class L2(Regularizer):
    """Adds λ·Σᵢ‖Vᵢ‖² to the loss."""

    def after_gradient(self, update: Update) -> None:
        for d, values in zip(update.gradient.penalised, update.parameters.penalised, strict=True):
            d += 2 * self.strength * values


REGULARIZERS: dict[str, type[Regularizer]] = {"l2": L2}
"""By the name of the setting, and of the estimator's argument, that gives the strength."""


def switched_on(values: Mapping[str, Any]) -> list[Regularizer]:
    return [kind(float(values[name])) for name, kind in REGULARIZERS.items() if values.get(name)]
