"""How well a model does its task."""

import numpy as np

from ..arrays import Floats, Targets
from ..model.base import Model
from ..model.layout import Parameters
from ..tasks.base import Task


class Scorer:
    """Scores one set of rows ``X`` (m, n), again and again."""

    def __init__(
        self, model: Model, task: Task, X: Floats, y: Targets, weights: Floats | None = None
    ) -> None:
        self._network, self._task = model.network(), task
        weights = None if weights is None else weights / weights.mean()
        loss = task.loss(y, np.float64, weights)  # float32 cannot tell small losses apart
        (self._x, self._loss), self._y = task.test_examples(np.ascontiguousarray(X.T), loss), y

    def __call__(self, parameters: Parameters) -> dict[str, float]:
        """The task's scores, and "loss", which has no penalty and alone heeds any weights."""
        outputs = self._network.outputs(parameters, self._x).astype(np.float64)
        return {"loss": self._loss(outputs)[0]} | self._task.scores(outputs, self._y)

    def gradient_sizes(self, parameters: Parameters) -> list[float]:
        """See ``Passes``."""

        def loss(outputs: Floats) -> tuple[float, Floats]:
            value, d_outputs = self._loss(outputs.astype(np.float64))
            return value, d_outputs.astype(outputs.dtype)

        return self._network.gradient_sizes(parameters, self._x, loss)
