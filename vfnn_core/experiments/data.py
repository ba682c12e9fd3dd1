"""Tables for the experiments, and their division into a training and a held-out part."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from ..arrays import Floats, Labels

HELD_OUT_SHARE = 0.2
_SCALERS = {"standard": StandardScaler, "min-max": MinMaxScaler}
_SPLIT_STREAM = 100
_FAR = 1e6
"""Scaled values are kept within this, so that float32 can square a held-out outlier."""


def _held_out(count: int) -> int:
    """Of a class's rows. A class of one or two stays in the training part."""
    return round(HELD_OUT_SHARE * count)


class Shape(NamedTuple):
    """All that planning needs to know of a table."""

    name: str
    n_features: int
    class_counts: tuple[int, ...]

    @classmethod
    def of(cls, name: str, n_features: int, labels: ArrayLike) -> Self:
        counts = np.unique(labels, return_counts=True)[1].tolist()
        if sum(_held_out(count) > 0 for count in counts) < 2:
            raise ValueError("needs two classes of at least 3 rows each, so as to hold some out")
        return cls(name, n_features, tuple(counts))

    @property
    def n_rows(self) -> int:
        return sum(self.class_counts)

    @property
    def caption(self) -> str:
        columns = f"{self.n_features} column{'s' * (self.n_features > 1)}"
        return f"{self.name}: {self.n_rows:,} rows, {columns}, {len(self.class_counts)} classes"

    @property
    def n_train(self) -> int:
        return self.n_rows - sum(map(_held_out, self.class_counts))

    @property
    def majority_rate(self) -> float:
        """The held-out accuracy of always answering the commonest class."""
        return _held_out(max(self.class_counts)) / (self.n_rows - self.n_train)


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
    """Unscaled."""
    y: Labels

    @classmethod
    def of(cls, name: str, X: ArrayLike, labels: ArrayLike) -> Self:
        rows = np.ascontiguousarray(X, np.float64)
        shape = Shape.of(name, rows.shape[1], labels)
        return cls(shape, rows, np.unique(labels, return_inverse=True)[1])

    def held_out(self, seed: int) -> NDArray[Any]:
        """A mask of the same share of every class."""
        rng = np.random.default_rng([seed, _SPLIT_STREAM])
        mask = np.zeros(len(self.y), bool)
        for label, count in enumerate(self.shape.class_counts):
            mask[rng.permutation(np.flatnonzero(self.y == label))[: _held_out(count)]] = True
        return mask

    def split(self, seed: int, scaling: Literal["standard", "min-max"]) -> Split:
        """The seed alone decides the rows. The scaling is fitted on the training part only."""
        test = self.held_out(seed)
        scaler = _SCALERS[scaling]().fit(self.X[~test])
        X = scaler.transform(self.X).clip(-_FAR, _FAR).astype(np.float32)
        return Split(X[~test], self.y[~test], X[test], self.y[test], len(self.shape.class_counts))


Tables = Mapping[str, Table]
