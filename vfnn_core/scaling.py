"""The estimator's defaults, which follow the size and spread of the data."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats
from .model import Model

_BASE_RATES = {"gd": 0.3, "momentum": 0.03, "adam": 0.01}


class Extent(NamedTuple):
    """Where the rows lie."""

    origin: Floats
    """Their mean. Training works relative to it, where float32 is precise."""
    spread: float
    """√Σ variances: their typical distance from the origin."""

    @classmethod
    def of(cls, X: Floats) -> "Extent":
        spread = float(np.sqrt(X.var(axis=0, dtype=np.float64).sum())) or 1.0
        mean = X.mean(axis=0, dtype=np.float64)
        # Data that is centred already stays as it is, to the bit, and so trains as on the page.
        return cls(np.where(abs(mean) < 1e-4 * spread, 0, mean).astype(X.dtype), spread)


def automatic_rates(model: Model, n_rows: int, spread: float, optimizer: str, l2: float) -> Floats:
    """A learning rate for each of the flat parameters.

    μ and V are lengths and w is one over a length, so these rates train the data as one rate would
    train it shrunk to a spread of 1. Fewer rows get a lower rate: they can support less fitting.
    The head's rate grows with the classes, each of which has a smaller share of the gradient.
    """
    rate = _BASE_RATES[optimizer] * np.clip(np.sqrt(n_rows / 400), 0.3, 1.5)
    unit = spread if optimizer == "adam" else spread**2  # Adam ignores the gradient's own unit
    rates = model.unpack(np.empty(model.n_parameters))
    rates.centers[:] = rates.vectors[:] = rate * unit
    rates.weights[:] = rate / unit * min(model.n_classes / 2, 5)
    rates.bias[:] = rate
    if l2 and optimizer != "adam":  # the penalty alone must never carry V past zero
        rates.vectors[:] = min(rate * unit, 1 / (2 * l2))
    return rates.flat
