"""Fitting a number. A model's one output is its prediction of the standardised target, (1, m)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats, Loss
from .base import Task


@dataclass(frozen=True)
class Regression(Task):
    """By the mean squared error."""

    unit: float = 1.0
    """What 1 of the standardised target is, in the target's own unit."""

    @property
    def n_outputs(self) -> int:
        return 1

    def loss(self, y: Floats, dtype: DTypeLike, weights: Floats | None = None) -> Loss:
        targets = y.astype(dtype)
        shares = ((np.ones(len(y)) if weights is None else weights) / len(y)).astype(dtype)

        def mean_squared_error(outputs: Floats) -> tuple[float, Floats]:
            errors = outputs - targets
            halves = errors * shares
            return float(np.vdot(errors, halves)), 2 * halves

        return mean_squared_error

    def scores(self, outputs: Floats, y: Floats) -> dict[str, float]:
        """The root mean squared error, in the target's unit."""
        return {"error": self.unit * float(np.sqrt(np.mean((outputs[0] - y) ** 2)))}
