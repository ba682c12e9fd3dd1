"""Points that the user drew or uploaded. The browser holds them, and sends them each time."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from vfnn_core.arrays import Labels
from vfnn_core.data.datasets import Sample
from vfnn_core.words import say

from .wire import Packed, Strict

MAX_POINTS = 2000
MAX_CLASSES = 10
LONGEST_NAME = 200

Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Axis(Strict):
    """In the user's own unit, a coordinate stands for ``offset + scale * coordinate``."""

    name: Name
    offset: float
    scale: Annotated[float, Field(gt=0)]


class OwnData(Strict):
    name: Name
    points: Packed
    """x, y, x, y, …, ready scaled: the training points, then the held-out ones."""
    labels: Annotated[list[int], Field(max_length=MAX_POINTS + 500)]
    """A generated set that is drawn on brings its 500 held-out points along."""
    training: Annotated[int, Field(ge=1, le=MAX_POINTS)]
    classes: Annotated[list[Name], Field(min_length=2, max_length=MAX_CLASSES)]
    axes: Annotated[list[Axis], Field(min_length=2, max_length=2)] | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.points) != 2 * len(self.labels):
            raise ValueError("points must hold two numbers for each label")
        if self.training >= len(self.labels):
            raise ValueError("training must leave at least one point held out")
        if not 0 <= min(self.labels) <= max(self.labels) < len(self.classes):
            raise ValueError("labels must count the classes from 0")
        if abs(self.points).max() > 1000:
            raise ValueError("points must be scaled to lie within 1000 of the origin")
        return self

    def split(self) -> tuple[Sample, Sample]:
        X, y = self.points.reshape(-1, 2), np.array(self.labels)
        return (X[: self.training], y[: self.training]), (X[self.training :], y[self.training :])


def sample_rows(y: Labels, notes: list[str]) -> Labels:
    """As many as the page takes. If that is not all, it is noted."""
    if len(y) > MAX_POINTS:
        notes.append(say("upload.sampled", kept=MAX_POINTS, rows=len(y)))
    # Rank each row within its class, as a share: every class's first row ranks 0, and stays.
    order, rank = np.random.default_rng(0).permutation(len(y)), np.empty(len(y))
    for label in np.unique(y):
        members = order[y[order] == label]
        rank[members] = np.arange(len(members)) / len(members)
    return np.sort(np.argsort(rank, kind="stable")[:MAX_POINTS])
