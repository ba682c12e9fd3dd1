"""What training and scoring need of any task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats, Labels, Loss, Targets
from ..data.streams import Stream

Draws = Callable[[Stream], np.random.Generator]
"""One epoch's random numbers. They depend on the seed and the epoch's number alone."""


def batch_order(random: Draws, count: int) -> Labels:
    """The rows, in the order in which an epoch's batches take them."""
    return random(Stream.BATCH_ORDER).permutation(count)


class Batch(NamedTuple):
    x: Floats
    """What the model is given, (n, m)."""
    loss: Loss
    """It holds the targets."""


class Task(ABC):
    """Any ``weights`` have a mean of 1, and multiply the points' losses."""

    @property
    @abstractmethod
    def n_outputs(self) -> int:
        """How many numbers a model must give for each point."""

    @abstractmethod
    def loss(self, y: Targets, dtype: DTypeLike, weights: Floats | None = None) -> Loss: ...

    @abstractmethod
    def scores(self, outputs: Floats, y: Targets) -> dict[str, float]:
        """What is reported beside the loss, by name."""

    def examples(self, x: Floats, loss: Loss, random: Draws) -> tuple[Floats, Loss]:
        """What a model learns from, given a batch as the regularizers have left it."""
        return x, loss

    def test_examples(self, x: Floats, loss: Loss) -> tuple[Floats, Loss]:
        """What a model is scored on. They are the same each time."""
        return x, loss

    def strata(self, y: Targets) -> Labels:
        """Groups of rows, each of which gives its share when rows are set aside."""
        return np.zeros(len(y), np.intp)

    def batches(
        self, x: Floats, y: Targets, weights: Floats | None, size: int | None
    ) -> Callable[[Draws], Iterable[Batch]]:
        """Makes each epoch's batches from the points ``x`` (n, m): whole, or in shuffled parts."""
        if size is None or size >= len(y):
            whole = [Batch(x, self.loss(y, x.dtype, weights))]
            return lambda _: whole

        def part(rows: Labels) -> Batch:
            loss = self.loss(y[rows], x.dtype, None if weights is None else weights[rows])
            return Batch(x.take(rows, axis=1), loss)

        def shuffled(random: Draws) -> Iterable[Batch]:
            order = batch_order(random, len(y))
            return (part(order[first : first + size]) for first in range(0, len(y), size))

        return shuffled
