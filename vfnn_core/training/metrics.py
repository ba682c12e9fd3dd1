"""What is measured about a model as it trains."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Labels
from ..model.folding import Proof, prove_unfolded
from ..model.heads import likeliest
from ..model.layout import Parameters, Trainable
from ..model.network import Network
from ..model.vfnn import Model


class Score(NamedTuple):
    loss: float
    """Mean cross-entropy, without the penalty. It alone heeds any weights."""
    accuracy: float


class Scorer:
    """Scores one set of labelled rows ``X`` (m, n), again and again."""

    def __init__(
        self, model: Trainable, X: Floats, y: Labels, weights: Floats | None = None
    ) -> None:
        self._network = model.network(len(X), X.dtype)
        self._x = np.ascontiguousarray(X.T)
        self._y = y
        weights = None if weights is None else weights / weights.mean()
        self._loss = model.loss(y, np.float64, weights)  # float32 cannot tell small losses apart

    def __call__(self, parameters: Parameters) -> Score:
        scores = self._network.scores(parameters, self._x)
        loss, _ = self._loss(scores.astype(np.float64))
        right = np.count_nonzero(likeliest(scores) == self._y)
        return Score(loss, int(right) / len(self._y))

    def residual(self, parameters: Parameters) -> float:
        """See ``Network.residual``. Only a field has one."""
        return self._network.residual(parameters, self._x)


class FoldMeter:
    """The folded share: how much of a grid over the rows ``X`` has det J ≤ 0.

    There the map turns space over, so that different points land on one another.
    """

    GRID_SIDE = 50

    def __init__(self, model: Model, X: Floats) -> None:
        self._model, self._X = model, X
        self._proof: Proof | None = None

    @cached_property
    def _probe(self) -> tuple[Floats, Network]:
        X = self._X
        axes = np.linspace(X[:, :2].min(axis=0), X[:, :2].max(axis=0), self.GRID_SIDE).T
        grid = np.zeros((self._model.n_dims, self.GRID_SIDE**2), X.dtype)
        grid[:2] = np.reshape(np.meshgrid(*axes), (2, -1))
        return grid, self._model.network(self.GRID_SIDE**2, X.dtype)

    def __call__(self, parameters: Parameters) -> float:
        if not (self._proof and self._proof.covers(parameters)):
            self._proof = prove_unfolded(self._model, parameters)
        if self._proof:
            return 0.0
        grid, network = self._probe
        determinants = _determinants(network.jacobian(parameters, grid))
        return int(np.count_nonzero(determinants <= 0)) / len(determinants)


def _determinants(matrices: Floats) -> Floats:
    """Of (n, n, m). For 2 × 2 the formula is many times faster than LAPACK's loop."""
    if len(matrices) == 2:
        (a, b), (c, d) = matrices
        return a * d - b * c
    return np.linalg.det(matrices.transpose(2, 0, 1))
