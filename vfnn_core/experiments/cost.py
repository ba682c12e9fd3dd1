"""Experiment 4: time and parameter count, against gaussians and dimensions, on random data."""

import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import Floats
from ..data.streams import Stream
from ..tasks.classification import Classification
from ..training.loop import Checkpoint, Recipe
from .data import Shape, Tables
from .jobs import Fit, Job, Result
from .networks import NetworkFit, dissertation_model
from .protocols import Protocol

TRAINING_ROWS, HELD_OUT_ROWS = 800, 200
_PREDICTIONS = 10
# The thread's own time leaves out other work on the machine, but Windows counts it too coarsely.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


@dataclass(frozen=True, kw_only=True)
class CostJob(Job):
    MEASURES = ("train_seconds", "predict_seconds", "parameters")
    gaussians: int
    dimensions: int
    epochs: int

    def prepare(self, tables: Tables) -> Fit:
        return _TimedFit(self)


class _TimedFit(NetworkFit):
    """The state ends with the seconds spent on epochs so far."""

    def __init__(self, job: CostJob) -> None:
        rng = Stream.TRAINING_DATA.generator(job.seed)
        X = rng.random((TRAINING_ROWS + HELD_OUT_ROWS, job.dimensions), np.float32) - 0.5
        X /= job.dimensions**0.5  # the points stay within the gaussians' reach
        X, self._held_out = np.split(X, [TRAINING_ROWS])
        model = dissertation_model(job.gaussians, job.dimensions)
        recipe = Recipe(Classification(), 0.01, None, job.seed)
        super().__init__(model, recipe, X, rng.integers(2, size=len(X)), job.epochs)
        self.state_size += 1

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        trainer, began = self.trainer(start), _clock()
        for _ in epochs:
            trainer.run_epoch()
        return np.append(trainer.checkpoint.state, start.state[-1:] + (_clock() - began))

    def measure(self, state: Floats) -> Result:
        began = _clock()
        for _ in range(_PREDICTIONS):
            self.predict_proba(state, self._held_out)
        return [float(state[-1]), (_clock() - began) / _PREDICTIONS, self.model.n_parameters]


def plan(protocol: Protocol, _: Sequence[Shape]) -> list[CostJob]:
    (seeds, epochs), sizes = protocol.cost, protocol.cost_sizes
    return [
        CostJob(seed=seed, gaussians=gaussians, dimensions=dimensions, epochs=epochs)
        for seed, gaussians, dimensions in product(range(seeds), sizes, sizes)
    ]
