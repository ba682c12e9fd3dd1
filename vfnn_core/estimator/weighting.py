"""``class_weight``, as a weight for each row, in one table or in a stream of batches."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arrays import Floats
from .file import ClassMix
from .rows import Rows

ClassWeight = Mapping[Any, float] | str | None
_EMPHASIS_LIMIT = 1000
"""It bounds the time of one call to ``partial_fit``."""


def mixed(earlier: ClassMix | None, rows: Rows, n_classes: int, amount: float) -> ClassMix:
    """The mix after so much more training on these rows."""
    totals = np.bincount(rows.y, rows.weights, n_classes)
    shares = totals / totals.sum()
    if earlier:
        total = earlier.amount + amount
        shares, amount = earlier.shares + (shares - earlier.shares) * (amount / total), total
    return ClassMix(shares=shares.tolist(), amount=amount)


def weighted(
    rows: Rows, class_weight: ClassWeight, classes: list[Any], mix: ClassMix
) -> tuple[Rows, float]:
    """The rows with their classes' weights, and their emphasis within the mix.

    Training divides the weights by their mean, which would cancel the weight of a class that comes
    alone. The emphasis restores it: it is the mean class weight of the rows over that of the mix.
    """
    if rows.weights is None and class_weight is None:
        return rows, 1
    weights, emphasis = np.ones(len(rows.y)) if rows.weights is None else rows.weights, 1.0
    if class_weight is not None:
        by_class = _of_classes(class_weight, classes, np.array(mix.shares))
        own = mixed(None, rows, len(classes), 1).shares @ by_class
        if not own:
            raise ValueError("Every weight is zero. Check sample_weight and class_weight.")
        emphasis = float(own / (mix.shares @ by_class))
        weights = weights * by_class[rows.y] / emphasis
    return rows._replace(weights=weights).counting(), min(emphasis, _EMPHASIS_LIMIT)


def _of_classes(given: Mapping[Any, float] | str, classes: list[Any], shares: Floats) -> Floats:
    if isinstance(given, str):  # "balanced": each class has the same share of the whole
        return 1 / (np.count_nonzero(shares) * np.where(shares, shares, 1))
    # A fold of a cross-validation may lack a class, so a spare key alone is no slip.
    spare = [key for key in given if key not in classes]
    if spare and any(label not in given for label in classes):
        raise ValueError(f"class_weight names {spare}, but the classes are {classes}.")
    return np.array([given.get(label, 1) for label in classes], float)
