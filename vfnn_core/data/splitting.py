"""Holds a share of each class out of training."""

import math
from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Labels, Targets

_NATURAL = 0.1
"""Repeats are natural if a row is this likely to have a twin by chance."""


def strata(y: Targets) -> Targets:
    """The groups that each give their share: the classes, or one for all numeric targets."""
    return np.zeros(len(y), np.intp) if y.dtype.kind == "f" else y


def held_out_count(rows: int, share: float = 0.2) -> int:
    """Of a class, which always keeps a row. Of one or two rows, a fifth is none."""
    return min(round(share * rows), rows - 1)


def can_hold_out(y: ArrayLike, copies: Labels | None = None) -> bool:
    """Whether at least two classes have a row to spare."""
    return len(np.unique(np.asarray(y)[hold_out(y, copies=copies)[1]])) >= 2


def hold_out(
    y: ArrayLike, order: Labels | None = None, share: float = 0.2, copies: Labels | None = None
) -> tuple[Labels, Labels]:
    """The indices of the training rows and of the held-out rows, each in rising order.

    Each class gives up the rows that come first in ``order``, by default one fixed shuffle. So the
    split does not depend on what the classes are called. Rows with one number in ``copies`` count
    as one row.
    """
    classes = np.unique(np.asarray(y), return_inverse=True)[1]
    order = np.random.default_rng(0).permutation(len(classes)) if order is None else order
    copies = np.arange(len(classes)) if copies is None else np.unique_inverse(copies)[1]
    order = order[np.sort(np.unique(copies[order], return_index=True)[1])]
    by_class = order[np.argsort(classes[order], kind="stable")]
    held = np.zeros(len(classes), bool)
    for rows in np.split(by_class, np.cumsum(np.bincount(classes[order]))[:-1]):
        held[copies[rows[: held_out_count(len(rows), share)]]] = True
    return np.flatnonzero(~held[copies]), np.flatnonzero(held[copies])


def find_copies(columns: Iterable[ArrayLike], y: ArrayLike) -> Labels:
    """For each row, the position of its first copy. A held-out copy would test only memory.

    Where the columns have so few values that rows are often equal by chance, as in a survey of
    yes and no, equal rows are separate examples, and each is its own first.
    """
    copies, seen = np.zeros(np.size(y), np.int64), []
    for column in chain([y], columns):
        seen.append(np.unique(column, return_inverse=True)[1])
        pairs = copies * len(copies) + seen[-1]
        _, first, copies = np.unique(pairs, return_index=True, return_inverse=True)
        if len(first) == len(copies):
            break
    shares = (np.bincount(codes[first]) / len(first) for codes in seen)
    chance = math.prod(float(each @ each) for each in shares)  # that two rows are equal
    return np.arange(len(copies)) if len(first) * chance >= _NATURAL else first[copies]
