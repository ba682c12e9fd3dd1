"""Where data lies, and how widely it is spread."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats

LARGEST_TARGET = 1e150
"""The squares of larger errors overflow."""


class Extent(NamedTuple):
    """Where the rows lie."""

    origin: Floats
    """Their mean. Training works relative to it, where float32 is precise."""
    spread: float
    """√Σ variances: their typical distance from the origin."""

    @classmethod
    def of(cls, X: Floats, weights: Floats | None = None) -> "Extent":
        if weights is None:
            mean, variances = X.mean(axis=0, dtype=np.float64), X.var(axis=0, dtype=np.float64)
        else:
            mean = np.average(X, axis=0, weights=weights)
            variances = np.average((X - mean) ** 2, axis=0, weights=weights)
        spread = float(np.sqrt(variances.sum())) or 1.0
        # Data that is centred already stays as it is, to the bit, and so trains as on the page.
        return cls(np.where(abs(mean) < 1e-4 * spread, 0, mean).astype(X.dtype), spread)


def is_constant(values: Floats) -> bool:
    """Apart from rounding, as between 0.3 and 0.1 + 0.2."""
    return bool(np.ptp(values) <= 4 * np.spacing(abs(values).max()))


def standard_scale(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation; 1 for a column that varies only by rounding."""
    mean, variance, rounding = X.mean(axis=0), X.var(axis=0), len(X) * np.finfo(float).eps
    return mean, np.where(variance > (rounding * mean) ** 2, np.sqrt(variance), 1)
