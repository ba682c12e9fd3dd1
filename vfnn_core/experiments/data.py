"""Tables for the experiments, and their division into a training and a held-out part."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from ..arrays import Floats, Labels
from ..data.splitting import can_hold_out, held_out_count, hold_out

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
        if not can_hold_out(labels):
            raise ValueError("needs two classes of at least 3 rows each, so as to hold some out")
        return cls(name, n_features, tuple(np.unique(labels, return_counts=True)[1].tolist()))

    @property
    def n_rows(self) -> int:
        return sum(self.class_counts)

    @property
    def caption(self) -> str:
        columns = f"{self.n_features} column{'s' * (self.n_features > 1)}"
        return f"{self.name}: {self.n_rows:,} rows, {columns}, {len(self.class_counts)} classes"

    @property
    def n_train(self) -> int:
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

    @classmethod
    def of(cls, name: str, X: ArrayLike, labels: ArrayLike) -> Self:
        rows = np.ascontiguousarray(X, np.float64)
        shape = Shape.of(name, rows.shape[1], labels)
        return cls(shape, rows, np.unique(labels, return_inverse=True)[1])

    def hold_out(self, seed: int) -> tuple[Labels, Labels]:
        """The training rows and the held-out ones. Each class has a shuffle of its own."""
        rng = np.random.default_rng([seed, _SPLIT_STREAM])
        classes = (np.flatnonzero(self.y == label) for label in np.unique(self.y))
        return hold_out(self.y, np.concatenate(list(map(rng.permutation, classes))))

    def split(self, seed: int, scaling: Literal["standard", "min-max"]) -> Split:
        """The seed alone decides the rows. Filling and scaling are fitted on the training part."""
        (train, test), X = self.hold_out(seed), self.X
        if np.isnan(X).any():
            X = (
                SimpleImputer(strategy="median", keep_empty_features=True)
                .fit(X[train])
                .transform(X)
            )
        X = _SCALERS[scaling]().fit(X[train]).transform(X).clip(-_FAR, _FAR).astype(np.float32)
        return Split(X[train], self.y[train], X[test], self.y[test], len(self.shape.class_counts))


Tables = Mapping[str, Table]
