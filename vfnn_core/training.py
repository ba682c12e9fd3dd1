"""The one training loop. All it carries from epoch to epoch is in a ``Checkpoint``."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Labels
from .model import Model, Network
from .streams import Stream


class DivergenceError(ValueError):
    """The loss blew up."""


class Checkpoint(NamedTuple):
    epoch: int
    """Epochs completed."""
    state: Floats
    """The flat parameters."""


@dataclass(frozen=True)
class Recipe:
    """How to train. It may change between epochs."""

    learning_rate: float
    l2: float
    batch_size: int | None
    seed: int
    loss_limit: float = 1e4
    """A mean cross-entropy past this counts as divergence. Guessing scores log(classes)."""


class Trainer:
    """Trains on the rows ``X`` (m, n) from a checkpoint, in the checkpoint's precision.

    An epoch's batch order depends only on the seed and the epoch's number, so stopping at a
    checkpoint and going on with a new trainer changes no bit of the result.
    """

    def __init__(
        self, model: Model, recipe: Recipe, X: Floats, y: Labels, start: Checkpoint
    ) -> None:
        self.epoch = start.epoch
        self._recipe = recipe
        self._state = start.state.copy()
        self.parameters = model.unpack(self._state)
        self._x = np.ascontiguousarray(X.T, self._state.dtype)
        self._targets = model.head.targets(y, like=self._x)
        self._batch_size = min(recipe.batch_size or len(X), len(X))
        self._networks = {
            size: Network(model, size, self._state.dtype, trainable=True)
            for size in {self._batch_size, len(X) % self._batch_size} - {0}
        }

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.epoch, self._state.copy())

    @np.errstate(all="ignore")  # an overflow is reported below, as divergence
    def run_epoch(self) -> float:
        """One pass over the data. Returns the mean loss, each batch's taken before its update."""
        total = 0.0
        for x, targets in self._batches():
            size = x.shape[1]
            loss, gradient = self._networks[size].loss_and_gradient(
                self.parameters, x, targets, self._recipe.l2
            )
            if not loss < self._recipe.loss_limit:
                raise DivergenceError(f"Training diverged at epoch {self.epoch}.")
            self._state -= self._recipe.learning_rate * gradient
            total += loss * size
        self.epoch += 1
        return total / self._x.shape[1]

    def _batches(self) -> Iterator[tuple[Floats, Floats]]:
        n_points = self._x.shape[1]
        if self._batch_size == n_points:
            yield self._x, self._targets
            return
        order = Stream.BATCH_ORDER.generator(self._recipe.seed, self.epoch).permutation(n_points)
        for first in range(0, n_points, self._batch_size):
            batch = order[first : first + self._batch_size]
            yield self._x.take(batch, axis=1), self._targets.take(batch, axis=1)
