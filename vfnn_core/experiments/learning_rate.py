"""Experiment 1: the training loss on circles, over many starts, at three learning rates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..arrays import Floats
from ..data.datasets import make_dataset
from ..tasks.classification import Classification
from ..training.loop import Checkpoint, Recipe
from .data import Shape, Tables
from .jobs import Fit, Job, Result
from .networks import NetworkFit, dissertation_model
from .protocols import Protocol

RATES = (0.03, 0.3, 3.0)
GAUSSIANS = 8


@cache
def noted_epochs(epochs: int) -> tuple[int, ...]:
    """Those whose loss is kept: evenly spread on a logarithmic axis, and counted from 1."""
    return tuple(np.unique(np.geomspace(1, epochs, 80).round().astype(int)).tolist())


@dataclass(frozen=True, kw_only=True)
class CurveJob(Job):
    """Its result is the loss at each of the noted epochs. Every seed has the same points."""

    MEASURES = ("loss",)
    learning_rate: float
    epochs: int

    def prepare(self, tables: Tables) -> Fit:
        return _CurveFit(self)

    @property
    def result_size(self) -> int:
        return len(noted_epochs(self.epochs))

    def readings(self, result: Result) -> list[tuple[dict[str, Any], Result]]:
        pairs = zip(noted_epochs(self.epochs), result, strict=True)
        return [({"epoch": epoch}, [loss]) for epoch, loss in pairs]


class _CurveFit(NetworkFit):
    """The state ends with the losses."""

    def __init__(self, job: CurveJob) -> None:
        recipe = Recipe(Classification(), job.learning_rate, None, job.seed)
        X, y = make_dataset("circles")
        super().__init__(dissertation_model(GAUSSIANS, 2), recipe, X, y, job.epochs)
        self.state_size += job.result_size

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        trainer, losses = self.trainer(start), start.state[self.model.n_parameters :].copy()
        places = {epoch: place for place, epoch in enumerate(noted_epochs(self.epochs))}
        for _ in epochs:
            loss = trainer.run_epoch()
            if trainer.epoch in places:
                losses[places[trainer.epoch]] = loss
        return np.concatenate([trainer.checkpoint.state, losses])

    def measure(self, state: Floats) -> Result:
        return state[self.model.n_parameters :].tolist()


def plan(protocol: Protocol, _: Sequence[Shape]) -> list[CurveJob]:
    seeds, epochs = protocol.learning_rate
    return [
        CurveJob(seed=seed, learning_rate=rate, epochs=epochs)
        for seed in range(seeds)
        for rate in RATES
    ]
