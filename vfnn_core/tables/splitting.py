"""Holds a share of each class out of training."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

RARE = 2
"""A class of so few rows has none to spare."""


def hold_out(
    y: ArrayLike, share: float = 0.2, seed: int = 0
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The indices of the training rows and of the held-out rows, each in rising order.

    A class of three rows or more is on both sides, unless ``share`` is 0. The split does not
    depend on what the classes are called.
    """
    if not 0 <= share < 1:
        raise ValueError(f"share must be at least 0 and below 1; got {share}.")
    _, classes, counts = np.unique(np.asarray(y), return_inverse=True, return_counts=True)
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    held = np.zeros(len(classes), bool)
    for rows in np.split(by_class, np.cumsum(counts)[:-1]):
        if share and len(rows) > RARE:
            held[rows[: np.clip(round(share * len(rows)), 1, len(rows) - 1)]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
