"""Points that the user drew or uploaded. The browser holds them, and sends them each time."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from vfnn_core.arrays import Floats, Labels, Targets
from vfnn_core.data.datasets import Sample
from vfnn_core.data.splitting import strata
from vfnn_core.words import say

from .wire import Packed, RefusedError, Strict

MAX_POINTS = 2000
MAX_CLASSES = 10
LONGEST_NAME = 200

Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Axis(Strict):
    """In the user's own unit, a coordinate stands for ``offset + scale * coordinate``."""

    name: Name
    offset: float
    scale: Annotated[float, Field(gt=0)]


class Reserved(Strict):
    """Points for the final test. They are not drawn, and no other score uses them."""

    points: Packed
    values: Packed
    """Their classes or targets."""


class OwnData(Strict):
    name: Name
    points: Packed
    """x, y, x, y, …, ready scaled: the training points, then the held-out ones.

    With one input, y is 0, and x lies within about ±2.2, where the polynomials are at home.
    """
    labels: Annotated[list[int], Field(max_length=MAX_POINTS + 500)] = []  # noqa: RUF012
    """A generated set that is drawn on brings its 500 held-out points along.

    Points with neither labels nor targets are for generation alone.
    """
    training: Annotated[int, Field(ge=1, le=MAX_POINTS)]
    classes: Annotated[list[Name], Field(max_length=MAX_CLASSES)] = []  # noqa: RUF012
    axes: Annotated[list[Axis], Field(min_length=1, max_length=2)] | None = None
    """One for each input."""
    targets: Packed | None = None
    """For regression, in place of labels and classes. They are ready standardised."""
    target: Axis | None = None
    reserved: Reserved | None = None
    drawn: bool = False
    """The brush made or changed it. The next stroke may replace such a set, but never a table."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.targets is None) != (self.target is None) or (
            self.target and (self.labels or self.classes)
        ):
            raise ValueError("it may have either labels and classes, or targets and their target")
        if bool(self.labels) != bool(self.classes):
            raise ValueError("labels must count two or more classes from 0")
        if self.n_inputs == 1 and not self.target:
            raise ValueError("axes must be two, unless it has targets")
        if self.training >= len(self.values):
            raise ValueError("training must leave at least one point held out")
        self._check(self.points, self.values)
        if self.reserved:
            self._check(self.reserved.points, self.reserved.values)
        return self

    def _check(self, points: Floats, values: Targets) -> None:
        if not 0 < len(points) == 2 * len(values) <= 2 * (MAX_POINTS + 500):
            raise ValueError("points must hold two numbers for each label")
        if abs(np.append(points, values if self.target else [])).max() > 1000:
            raise ValueError("points must be scaled to lie within 1000 of the origin")
        if self.classes and not (
            len(self.classes) > 1 and np.isin(values, range(len(self.classes))).all()
        ):
            raise ValueError("labels must count two or more classes from 0")

    @property
    def tasks(self) -> tuple[str, ...]:
        """That these points can serve, the likeliest first."""
        return ("regress",) if self.target else ("classify", "generate")[not self.labels :]

    @property
    def n_inputs(self) -> int:
        return len(self.axes) if self.axes else 2

    @property
    def values(self) -> Targets:
        """Each point's class or target. Without either, 0."""
        if self.targets is not None:
            return self.targets
        return np.array(self.labels) if self.classes else np.zeros(len(self.points) // 2, int)

    def split(self) -> tuple[Sample, Sample]:
        X, y = self.points.reshape(-1, 2)[:, : self.n_inputs], self.values
        return (X[: self.training], y[: self.training]), (X[self.training :], y[self.training :])

    def final(self) -> Sample:
        if not self.reserved:
            raise RefusedError("settings.own: has no points that were kept for a final test")
        X, y = self.reserved.points.reshape(-1, 2), self.reserved.values
        return X[:, : self.n_inputs], y.astype(self.values.dtype)


def sample_rows(y: Targets, notes: list[str]) -> Labels:
    """As many as the page takes. If that is not all, it is noted."""
    if len(y) > MAX_POINTS:
        key = "upload.sampled_targets" if y.dtype.kind == "f" else "upload.sampled"
        notes.append(say(key, kept=MAX_POINTS, rows=len(y)))
    y = strata(y)
    # Rank each row within its class, as a share: every class's first row ranks 0, and stays.
    order, rank = np.random.default_rng(0).permutation(len(y)), np.empty(len(y))
    for label in np.unique(y):
        members = order[y[order] == label]
        rank[members] = np.arange(len(members)) / len(members)
    return np.sort(np.argsort(rank, kind="stable")[:MAX_POINTS])
