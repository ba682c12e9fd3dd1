"""What is measured about a model as it trains."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Labels
from .model import Model, Network, Parameters


class Score(NamedTuple):
    loss: float
    """Mean cross-entropy, without the penalty."""
    accuracy: float


class Scorer:
    """Scores one set of labelled rows ``X`` (m, n), again and again."""

    def __init__(self, model: Model, X: Floats, y: Labels) -> None:
        self._head = model.head
        self._network = Network(model, len(X), X.dtype)
        self._x = np.ascontiguousarray(X.T)
        self._y = y
        self._targets = self._head.targets(y, like=X)

    def __call__(self, parameters: Parameters) -> Score:
        scores = self._network.scores(parameters, self._x)
        loss, _ = self._head.loss(scores, self._targets)
        right = np.count_nonzero(self._head.classes(scores) == self._y)
        return Score(loss, int(right) / len(self._y))
