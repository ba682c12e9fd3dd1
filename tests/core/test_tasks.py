"""The loop serves tasks that it has never heard of, with any model."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import LayeredModel
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.tasks.base import Batch, Task
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.regularizers import L2
from vfnn_core.training.scoring import Scorer

X = np.random.default_rng(0).normal(size=(80, 2))
y = np.sin(2 * X[:, 0]) + 0.3 * X[:, 1]


class LeastSquares(Task):
    n_outputs = 1

    def loss(self, y, dtype, weights=None):
        return lambda outputs: (np.mean((outputs - y) ** 2), 2 * (outputs - y) / y.size)

    def scores(self, outputs, y):
        return {"r2": 1 - np.mean((outputs - y) ** 2) / y.var()}


class Denoising(LeastSquares):
    """Its inputs and its targets are drawn anew in each epoch."""

    def batches(self, x, y, weights, size):
        def epoch(random):
            noise = random(Stream.JITTER).normal(size=x.shape)
            return [Batch(x + noise, self.loss(noise[0], x.dtype))]

        return epoch


def trained(model, recipe, *chunks):
    checkpoint = Checkpoint.fresh(model.start(X, recipe.seed), recipe.optimizer)
    for epochs in chunks:
        trainer = Trainer(model, recipe, X, y, checkpoint)
        for _ in range(epochs):
            trainer.run_epoch()
        checkpoint = trainer.checkpoint
    return model.unpack(checkpoint.state)


def test_least_squares_with_a_penalty_is_ridge_regression():
    ours = trained(LayeredModel(), Recipe(LeastSquares(), 0.2, None, 0, "gd", [L2(0.1)]), 100)
    theirs = Ridge(alpha=0.1 * len(y)).fit(X, y)
    assert_allclose(ours.flat, np.append(theirs.coef_, theirs.intercept_), atol=1e-9)


@pytest.mark.parametrize("model", [FieldModel(16, 2, 2, 0.5, 1.0), LayeredModel(hidden=(12,))])
def test_each_model_fits_a_curve_and_is_scored_by_the_tasks_names(model):
    recipes = (Recipe(LeastSquares(), 0.03, 50, seed, "adam") for seed in range(3))
    scores = [Scorer(model, each.task, X, y)(trained(model, each, 150)) for each in recipes]
    assert np.median([each["r2"] for each in scores]) > 0.9


def test_a_task_that_draws_its_own_batches_trains_the_same_in_chunks():
    model, recipe = LayeredModel(), Recipe(Denoising(), 0.05, None, 0)
    whole = trained(model, recipe, 100)
    assert trained(model, recipe, 30, 70).flat.tobytes() == whole.flat.tobytes()
    assert whole.weights0[0, 0] == pytest.approx(1 / (1 + X[:, 0].var()), abs=0.06)
