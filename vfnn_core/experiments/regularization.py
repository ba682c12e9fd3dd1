"""Experiment 2: how the penalty λ keeps the map from folding, on sin."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Labels
from ..data.datasets import make_dataset
from ..model.folding import FoldMeter
from ..tasks.classification import Classification
from ..training.loop import Recipe
from ..training.regularizers import L2
from ..training.scoring import Scorer
from .data import Shape, Tables
from .jobs import Fit, Job, Result
from .networks import NetworkFit, dissertation_model
from .protocols import Protocol

PENALTIES = (0.0, 0.0005)
RATE = 3.0
MODEL = dissertation_model(16, 2)


@dataclass(frozen=True, kw_only=True)
class FoldJob(Job):
    """Its result is the measures, then the learned parameters."""

    MEASURES = ("folded_share", "accuracy", "loss", "field_size")
    l2: float
    epochs: int

    def prepare(self, tables: Tables) -> Fit:
        X, y = make_dataset("sin", random_state=self.seed)
        recipe = Recipe(Classification(), RATE, None, self.seed, regularizers=[L2(self.l2)])
        return _FoldFit(MODEL, recipe, X, y, self.epochs)

    @property
    def result_size(self) -> int:
        return len(self.MEASURES) + MODEL.n_parameters


class _FoldFit(NetworkFit):
    def measure(self, state: Floats) -> Result:
        parameters = MODEL.unpack(state)
        X, y = make_dataset("sin", random_state=self.recipe.seed, split="test")
        scores = Scorer(MODEL, self.recipe.task, X.astype(state.dtype), y)(parameters)
        size = float(np.linalg.norm(parameters.vectors))
        folded = FoldMeter(MODEL, self.X)(parameters)
        return [folded, scores["accuracy"], scores["loss"], size, *state.tolist()]


class Picture(NamedTuple):
    """A trained model at work on its points, and on a square lattice over them."""

    points: Floats
    """(2, m)"""
    moved_points: Floats
    labels: Labels
    lattice: Floats
    """(2, side, side)"""
    moved_lattice: Floats
    scores: Floats
    """w·x̃ + b, (side, side)"""
    determinants: Floats
    """det J, (side, side)"""
    line: Floats
    """w₁, w₂ and b"""


def picture(job: FoldJob, result: Result, side: int = 49) -> Picture:
    parameters = MODEL.unpack(np.array(result[len(job.MEASURES) :]))
    X, y = make_dataset("sin", random_state=job.seed)
    lattice = np.array(np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), side).T))
    nodes, network = lattice.reshape(2, -1), MODEL.network()
    return Picture(
        X.T,
        network.flow(parameters, X.T),
        y,
        lattice,
        network.flow(parameters, nodes).reshape(lattice.shape),
        network.outputs(parameters, nodes).reshape(side, side),
        np.linalg.det(network.jacobian(parameters, nodes).transpose(2, 0, 1)).reshape(side, side),
        np.append(parameters.weights, parameters.bias),
    )


def plan(protocol: Protocol, _: Sequence[Shape]) -> list[FoldJob]:
    seeds, epochs = protocol.regularization
    return [FoldJob(seed=seed, l2=l2, epochs=epochs) for seed in range(seeds) for l2 in PENALTIES]
