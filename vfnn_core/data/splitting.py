"""Holds a share of each class out of training."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Labels


def held_out_count(rows: int, share: float = 0.2) -> int:
    """Of a class, which always keeps a row. Of one or two rows, a fifth is none."""
    return min(round(share * rows), rows - 1)


def can_hold_out(y: ArrayLike) -> bool:
    """Whether at least two classes have a row to spare."""
    return sum(held_out_count(count) > 0 for count in np.unique(y, return_counts=True)[1]) >= 2


def hold_out(
    y: ArrayLike, order: Labels | None = None, share: float = 0.2
) -> tuple[Labels, Labels]:
    """The indices of the training rows and of the held-out rows, each in rising order.

    Each class gives up the rows that come first in ``order``, by default one fixed shuffle. So the
    split does not depend on what the classes are called.
    """
    _, classes, counts = np.unique(np.asarray(y), return_inverse=True, return_counts=True)
    order = np.random.default_rng(0).permutation(len(classes)) if order is None else order
    held = np.zeros(len(classes), bool)
    for rows in np.split(order[np.argsort(classes[order], kind="stable")], np.cumsum(counts)[:-1]):
        held[rows[: held_out_count(len(rows), share)]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
