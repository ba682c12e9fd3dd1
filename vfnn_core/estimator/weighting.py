"""``sample_weight`` and ``class_weight``, as one weight for each row."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_array

from ..arrays import Floats, Labels

ClassWeight = Mapping[Any, float] | str | None


class Rows(NamedTuple):
    """In the order that ``Trainer`` and ``Scorer`` take them."""

    X: Floats
    y: NDArray[Any]
    weights: Floats | None

    def take(self, index: Labels | slice) -> "Rows":
        X, y, weights = self
        return Rows(X[index], y[index], None if weights is None else weights[index])

    def merged(self) -> "Rows":
        """Each distinct row once, with its total weight, in an order that their values fix."""
        labelled = np.column_stack([self.X, np.unique(self.y, return_inverse=True)[1]])
        _, first, group = np.unique(labelled, axis=0, return_index=True, return_inverse=True)
        return Rows(self.X[first], self.y[first], np.bincount(group, self.weights).astype(float))

    @property
    def size(self) -> float:
        """A row of weight 2 counts twice. Weights that add up to 1 make no table shorter."""
        return len(self.y) if self.weights is None else max(len(self.y), self.weights.sum())


def weighted(
    X: Floats, y: NDArray[Any], sample_weight: ArrayLike | None, class_weight: ClassWeight
) -> Rows:
    """Rows of weight 0 are left out, and weights that are all 1 become None."""
    if sample_weight is None and class_weight is None:
        return Rows(X, y, None)
    weights = _of_samples(1 if sample_weight is None else sample_weight, len(y))
    if class_weight is not None:
        classes, indices = np.unique(y, return_inverse=True)
        totals = np.bincount(indices, weights)
        weights = weights * _of_classes(class_weight, classes.tolist(), totals)[indices]
    if not weights.any():
        raise ValueError("Every weight is zero. Check sample_weight and class_weight.")
    kept = np.flatnonzero(weights)
    return Rows(X, y, None if (weights[kept] == 1).all() else weights).take(kept)


def _of_samples(given: Any, count: int) -> Floats:
    given = np.full(count, given) if np.isscalar(given) else given
    weights = check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (count,):
        raise ValueError(f"sample_weight must have the shape ({count},); got {weights.shape}.")
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative; got {weights.min()}.")
    return weights


def _of_classes(given: Mapping[Any, float] | str, classes: list[Any], totals: Floats) -> Floats:
    if isinstance(given, str):  # "balanced": each class has the same share of the whole
        return totals.sum() / np.count_nonzero(totals) / np.where(totals, totals, 1)
    # A fold of a cross-validation may lack a class, so a spare key alone is no slip.
    spare = [key for key in given if key not in classes]
    if spare and any(label not in given for label in classes):
        raise ValueError(f"class_weight names {spare}, but the classes are {classes}.")
    return np.array([given.get(label, 1) for label in classes], float)
