"""Training rows with their targets and weights."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.utils import check_array

from ..arrays import Floats, Labels, Targets


class Rows(NamedTuple):
    """In the order that ``Trainer`` and ``Scorer`` take them."""

    X: Floats
    y: Targets
    weights: Floats | None

    def take(self, index: Labels | slice) -> "Rows":
        X, y, weights = self
        return Rows(X[index], y[index], None if weights is None else weights[index])

    def counting(self) -> "Rows":
        """Rows of weight 0 are left out, and weights that are all 1 become None."""
        if self.weights is None:
            return self
        kept = np.flatnonzero(self.weights)
        return (self._replace(weights=None) if (self.weights[kept] == 1).all() else self).take(kept)

    def merged(self) -> "Rows":
        """Each distinct row once, with its total weight, in an order that their values fix."""
        labelled = np.column_stack([self.X, self.y])
        _, first, group = np.unique(labelled, axis=0, return_index=True, return_inverse=True)
        return Rows(self.X[first], self.y[first], np.bincount(group, self.weights).astype(float))

    @property
    def size(self) -> float:
        """A row of weight 2 counts twice. Weights that add up to 1 make no table shorter."""
        return len(self.y) if self.weights is None else max(len(self.y), self.weights.sum())


def sample_weights(given: Any, count: int) -> Floats | None:
    if given is None:
        return None
    given = np.full(count, given) if np.isscalar(given) else given
    weights = check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (count,):
        raise ValueError(f"sample_weight must have the shape ({count},); got {weights.shape}.")
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative; got {weights.min()}.")
    if not weights.any():
        raise ValueError("Every weight is zero. Check sample_weight.")
    return weights
