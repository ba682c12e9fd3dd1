"""Tables for the experiments, and their division into a training and a held-out part."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from ..arrays import Floats, Labels
from ..data.splitting import can_hold_out, find_copies, held_out_count, hold_out
from ..tables.preparation import median
from ..words import say

_SCALERS = {"standard": StandardScaler, "min-max": MinMaxScaler}
_SPLIT_STREAM = 100
_FAR = 1e6
"""Scaled values are kept within this, so that float32 can square a held-out outlier."""


class Shape(NamedTuple):
    """All that planning needs to know of a table."""

    name: str
    n_features: int
    class_counts: tuple[int, ...]

    @classmethod
    def of(cls, name: str, n_features: int, labels: ArrayLike) -> Self:
        return cls(name, n_features, tuple(np.unique(labels, return_counts=True)[1].tolist()))

    @property
    def n_rows(self) -> int:
        return sum(self.class_counts)

    @property
    def caption(self) -> str:
        columns, classes = say("counts.column", count=self.n_features), len(self.class_counts)
        return say(
            "lab.caption", name=self.name, rows=self.n_rows, columns=columns, classes=classes
        )

    @property
    def n_train(self) -> int:
        """Only about so many, if rows have copies."""
        return self.n_rows - sum(map(held_out_count, self.class_counts))

    @property
    def majority_rate(self) -> float:
        """The held-out accuracy of always answering the commonest class."""
        return held_out_count(max(self.class_counts)) / (self.n_rows - self.n_train)


class Split(NamedTuple):
    """Scaled, in float32."""

    X: Floats
    y: Labels
    X_test: Floats
    y_test: Labels
    n_classes: int


class Table(NamedTuple):
    shape: Shape
    X: Floats
    """Unscaled, with NaN for a gap."""
    y: Labels
    copies: Labels
    indicators: tuple[int, ...]
    """The columns that are 1 for a category, and otherwise 0."""

    @classmethod
    def of(cls, name: str, X: ArrayLike, labels: ArrayLike, indicators: Iterable[int] = ()) -> Self:
        rows, y = np.ascontiguousarray(X, np.float64), np.unique(labels, return_inverse=True)[1]
        hot = tuple(map(int, indicators))
        if not can_hold_out(y, copies := find_copies(rows.T, y)):
            raise ValueError(
                "needs two classes of at least 3 different rows each, to hold some out"
            )
        return cls(Shape.of(name, rows.shape[1], y), rows, y, copies, hot)

    def hold_out(self, seed: int) -> tuple[Labels, Labels]:
        """The training rows and the held-out ones. Each class has a shuffle of its own."""
        rng = np.random.default_rng([seed, _SPLIT_STREAM])
        classes = (np.flatnonzero(self.y == label) for label in np.unique(self.y))
        order = np.concatenate(list(map(rng.permutation, classes)))
        return hold_out(self.y, order, copies=self.copies)

    def split(self, seed: int, scaling: Literal["standard", "min-max"]) -> Split:
        """The seed alone decides the rows. All else is fitted on the training part."""
        (train, test), X, hot = self.hold_out(seed), self.X, list(self.indicators)
        if np.isnan(X).any():
            X = np.where(np.isnan(X), [median(column) for column in X[train].T], X)
        X = _SCALERS[scaling]().fit(X[train]).transform(X).clip(-_FAR, _FAR).astype(np.float32)
        # Categories are not scaled, and one that training never saw counts as none.
        X[:, hot] = np.nan_to_num(self.X[:, hot]) * (self.X[train][:, hot] == 1).any(axis=0)
        return Split(X[train], self.y[train], X[test], self.y[test], len(self.shape.class_counts))


Tables = Mapping[str, Table]
