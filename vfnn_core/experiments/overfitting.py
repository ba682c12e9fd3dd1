"""Experiment 6: every regularizer at several strengths, on mislabelled moons and on each table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.datasets import make_dataset
from ..model.vfnn import FieldModel
from ..tasks.classification import Classification
from ..training.loop import Recipe
from ..training.regularizers import switched_on
from ..training.scoring import Scorer
from .data import Shape, Split, Tables
from .jobs import Fit, Job, Result
from .networks import DEFAULTS, TableFit, default_setup
from .protocols import Protocol

STRENGTHS = {
    "l2": (0.005, 0.02, 0.1, 0.5),
    "l1": (0.003, 0.01, 0.02, 0.1),
    "dropout": (0.2, 0.5, 0.8, 0.95),
    "jitter": (0.15, 0.3, 0.6, 1.5),
}
NONE = "none"
POINTS, NOISE, FLIP, RATE = 60, 0.2, 0.1, 0.5
MODEL = FieldModel(32, 2, n_steps=4, step_size=0.25, gamma=2.0)


@dataclass(frozen=True, kw_only=True)
class CureJob(Job):
    MEASURES = ("train_accuracy", "test_accuracy", "train_loss", "test_loss")
    table: str | None
    """None for the generated data."""
    regularizer: str
    strength: float
    epochs: int

    def prepare(self, tables: Tables) -> Fit:
        strengths = {self.regularizer: self.strength}
        if self.table is None:
            recipe = Recipe(
                Classification(), RATE, None, self.seed, regularizers=switched_on(strengths)
            )
            return _BothPartsFit(MODEL, recipe, _moons(self.seed), self.epochs)
        split = tables[self.table].split(self.seed, "standard")
        model, recipe, scale = default_setup(split, self.seed, strengths)
        return _BothPartsFit(model, recipe, split, self.epochs, scale)


def _moons(seed: int) -> Split:
    """The playground's points for this seed."""
    X, y = make_dataset("moons", POINTS, noise=NOISE, flip=FLIP, random_state=seed)
    X_test, y_test = make_dataset("moons", POINTS, noise=NOISE, random_state=seed, split="test")
    return Split(X.astype(np.float32), y, X_test.astype(np.float32), y_test, 2)


class _BothPartsFit(TableFit):
    def measure(self, state: Floats) -> Result:
        train, test = (
            Scorer(self.model, self.recipe.task, *rows)(self.model.unpack(state))
            for rows in ((self.X, self.y), (self._split.X_test, self._split.y_test))
        )
        return [train["accuracy"], test["accuracy"], train["loss"], test["loss"]]


def plan(protocol: Protocol, shapes: Sequence[Shape]) -> list[CureJob]:
    """For one seed, every strength gets the same data and the same start."""
    seeds, epochs = protocol.overfitting
    cures = [(NONE, 0.0), *((name, each) for name in STRENGTHS for each in STRENGTHS[name])]
    sources = [(None, epochs), *((each.name, min(epochs, DEFAULTS.max_epochs)) for each in shapes)]
    return [
        CureJob(seed=seed, table=table, regularizer=name, strength=strength, epochs=length)
        for table, length in sources
        for seed in range(seeds)
        for name, strength in cures
    ]
