"""The one training loop. All it carries from epoch to epoch is in a ``Checkpoint``."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Targets
from ..model.base import Model
from ..tasks.base import Task
from .optimizers import MOMENTUM, OPTIMIZERS
from .regularizers import Regularizer, Update
from .schedules import rate_factor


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


def state_size(model: Model, optimizer: str) -> int:
    return model.n_parameters + OPTIMIZERS[optimizer].memory_size(model.n_parameters)


@dataclass(frozen=True)
class Recipe:
    """A task, and the method by which a model learns it. It may change between epochs."""

    task: Task
    learning_rate: float | Floats
    """One for all, or one for each of the flat parameters."""
    batch_size: int | None
    seed: int
    optimizer: str = "gd"
    regularizers: Sequence[Regularizer] = ()
    loss_limit: float = 1e4
    """A mean loss past this counts as divergence."""
    emphasis: float = 1.0
    """A factor on the loss's gradient, for rows that are one part of a stream."""
    momentum: float = MOMENTUM
    schedule: str = "constant"
    decay: int = 1


class Trainer:
    """Trains on the rows ``X`` (m, n) from a checkpoint, in the checkpoint's precision.

    An epoch's random numbers depend only on the seed and the epoch's number, so stopping at a
    checkpoint and going on with a new trainer changes no bit of the result.
    """

    def __init__(
        self,
        model: Model,
        recipe: Recipe,
        X: Floats,
        y: Targets,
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
        self._update = Update(model, self.parameters, recipe.seed, recipe.optimizer)
        self._network = model.network()
        weights = None if weights is None else weights / weights.mean()
        x = np.ascontiguousarray(X.T, dtype)
        self._batches = recipe.task.batches(x, y, weights, recipe.batch_size)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.epoch, self._state.copy())

    @np.errstate(all="ignore")  # an overflow is reported below, as divergence
    def run_epoch(self, after_update: Callable[[], None] | None = None) -> float:
        """One pass over the data. Returns the mean loss, each batch's taken before its update."""
        recipe, update, total, count = self._recipe, self._update, 0.0, 0
        parameters, gradient = update.parameters, update.gradient
        update.begin(self.epoch)
        factor = rate_factor(recipe.schedule, recipe.decay, self.epoch)
        update.rate = rate = self._rate if factor == 1 else self._rate * factor
        for x, loss in self._batches(update.random):
            update.x = x
            for regularizer in recipe.regularizers:
                regularizer.before_gradient(update)
            examples = recipe.task.examples(update.x, loss, update.random)
            value = self._network.backpropagate(parameters, *examples, gradient)
            self._model.precondition(gradient)
            if recipe.emphasis != 1:
                gradient.flat *= recipe.emphasis
            for regularizer in recipe.regularizers:
                regularizer.after_gradient(update)
            if not value < recipe.loss_limit:
                raise DivergenceError(f"Training diverged at epoch {self.epoch}.")
            update.reach = self._step(
                parameters.flat, gradient.flat, rate, self._memory, recipe.momentum
            )
            for regularizer in recipe.regularizers:
                regularizer.after_step(update)
            if after_update:
                after_update()
            total, count = total + value * x.shape[1], count + x.shape[1]
        self.epoch += 1
        return total / count
