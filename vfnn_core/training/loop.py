"""The one training loop. All it carries from epoch to epoch is in a ``Checkpoint``."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Labels
from ..data.streams import Stream
from ..model.heads import Loss
from ..model.layout import Trainable
from .optimizers import OPTIMIZERS
from .regularizers import Regularizer, Update


class DivergenceError(ValueError):
    """The loss blew up."""


class Checkpoint(NamedTuple):
    epoch: int
    """Epochs completed."""
    state: Floats
    """The flat parameters, then the optimiser's memory."""

    @classmethod
    def fresh(cls, parameters: Floats, optimizer: str) -> "Checkpoint":
        memory = OPTIMIZERS[optimizer].memory_size(len(parameters))
        return cls(0, np.pad(parameters, (0, memory)))


def state_size(model: Trainable, optimizer: str) -> int:
    return model.n_parameters + OPTIMIZERS[optimizer].memory_size(model.n_parameters)


@dataclass(frozen=True)
class Recipe:
    """How to train. It may change between epochs."""

    learning_rate: float | Floats
    """One for all, or one for each of the flat parameters."""
    batch_size: int | None
    seed: int
    optimizer: str = "gd"
    regularizers: Sequence[Regularizer] = ()
    loss_limit: float = 1e4
    """A mean cross-entropy past this counts as divergence. Guessing scores log(classes)."""
    emphasis: float = 1.0
    """A factor on the loss's gradient, for rows that are one part of a stream."""


class Trainer:
    """Trains on the rows ``X`` (m, n) from a checkpoint, in the checkpoint's precision.

    An epoch's batch order depends only on the seed and the epoch's number, so stopping at a
    checkpoint and going on with a new trainer changes no bit of the result.
    """

    def __init__(
        self,
        model: Trainable,
        recipe: Recipe,
        X: Floats,
        y: Labels,
        start: Checkpoint,
        weights: Floats | None = None,
    ) -> None:
        self.epoch = start.epoch
        self._model, self._recipe = model, recipe
        self._state = start.state.copy()
        dtype = self._state.dtype
        self.parameters = model.unpack(self._state)
        self._memory = self._state[model.n_parameters :]
        self._step = OPTIMIZERS[recipe.optimizer].update
        self._rate = np.asarray(recipe.learning_rate, dtype)
        self._update = Update(model, self.parameters, recipe.seed)

        self._x, self._y = np.ascontiguousarray(X.T, dtype), y
        self._batch_size = min(recipe.batch_size or len(X), len(X))
        self._weights = None if weights is None else weights / weights.mean()
        self._whole = [(self._x, self._loss(slice(None)))] if self._batch_size == len(X) else None
        self._networks = {
            size: model.network(size, dtype, trainable=True)
            for size in {self._batch_size, len(X) % self._batch_size} - {0}
        }

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.epoch, self._state.copy())

    @np.errstate(all="ignore")  # an overflow is reported below, as divergence
    def run_epoch(self) -> float:
        """One pass over the data. Returns the mean loss, each batch's taken before its update."""
        total, update, regularizers = 0.0, self._update, self._recipe.regularizers
        update.begin(self.epoch)
        for update.x, loss in self._whole or self._shuffled_batches():
            size = update.x.shape[1]
            for regularizer in regularizers:
                regularizer.before_gradient(update)
            value, d_scores = loss(self._networks[size].scores(self.parameters, update.x))
            if self._recipe.emphasis != 1:
                d_scores *= self._recipe.emphasis
            update.gradient = self._networks[size].gradient(self.parameters, d_scores)
            if self._model.n_knots > 1:  # or each of T knots would learn T times as slowly
                update.gradient.vectors *= self._model.n_knots
            for regularizer in regularizers:
                regularizer.after_gradient(update)
            if not value < self._recipe.loss_limit:
                raise DivergenceError(f"Training diverged at epoch {self.epoch}.")
            update.reach = self._step(
                self.parameters.flat, update.gradient.flat, self._rate, self._memory
            )
            for regularizer in regularizers:
                regularizer.after_step(update)
            total += value * size
        self.epoch += 1
        return total / len(self._y)

    def _shuffled_batches(self) -> Iterable[tuple[Floats, Loss]]:
        order = Stream.BATCH_ORDER.generator(self._recipe.seed, self.epoch).permutation(
            len(self._y)
        )
        for first in range(0, len(order), self._batch_size):
            batch = order[first : first + self._batch_size]
            yield self._x.take(batch, axis=1), self._loss(batch)

    def _loss(self, batch: Labels | slice) -> Loss:
        weights = None if self._weights is None else self._weights[batch]
        return self._model.loss(self._y[batch], self._x.dtype, weights)
