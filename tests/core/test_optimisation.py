"""The optimisers' options, residual layers, and the gradient that reaches each layer."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.core import pytorch_runs as theirs
from tests.helpers import classification_for, finite_differences, objective_and_gradient
from vfnn_core import VFNNClassifier, VFNNRegressor, make_dataset
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.layered import ACTIVATIONS, LayeredModel, layers
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.tasks.regression import Regression
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.optimizers import OPTIMIZERS
from vfnn_core.training.regularizers import L2
from vfnn_core.training.schedules import SCHEDULES
from vfnn_core.training.scoring import Scorer

X, y = make_dataset("moons", 21)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimiser_and_schedule_equals_pytorchs(optimizer, schedule):
    recorded = json.loads(theirs.PATH.read_text())
    method = {"momentum": theirs.BETA, "schedule": schedule, "decay": theirs.DECAY}
    recipe = Recipe(Regression(), theirs.RATE, None, 0, optimizer, [L2(theirs.L2)], **method)
    points, targets, start = (np.array(recorded[name]) for name in ("X", "y", "start"))
    checkpoint = Checkpoint.fresh(start, optimizer)
    for _ in range(theirs.EPOCHS):  # a new trainer each time, as on the page
        trainer = Trainer(
            LayeredModel(hidden=(2, 2), residual=True), recipe, points, targets, checkpoint
        )
        trainer.run_epoch()
        checkpoint = trainer.checkpoint
    assert_allclose(
        trainer.parameters.flat, recorded["ends"][f"{optimizer} {schedule}"], atol=1e-12
    )


@pytest.mark.parametrize("kind", [VFNNClassifier, VFNNRegressor])
@pytest.mark.parametrize("schedule", ["step", "cosine"])
def test_a_schedule_does_not_depend_on_where_training_stops(kind, schedule):
    given = {"schedule": schedule, "decay": 10, "optimizer": "adamw", "l2": 0.1, "random_state": 0}
    short, long = (kind(4, max_epochs=epochs, **given).fit(X, y) for epochs in (7, 20))
    assert short.loss_curve_ == long.loss_curve_[:7]
    assert long.loss_curve_ != kind(4, max_epochs=20, **given | {"decay": 20}).fit(X, y).loss_curve_


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("hidden", [(2, 2), (3, 3, 3), (3, 2, 2, 4), (1, 1)])
def test_residual_layers_have_the_gradient_of_finite_differences(hidden, activation):
    model = LayeredModel(hidden=hidden, activation=activation, residual=True)
    flat = model.start(X, 1)
    expected = finite_differences(lambda at: objective_and_gradient(model, at, X, y)[0], flat)
    assert_allclose(objective_and_gradient(model, flat, X, y)[1], expected, atol=1e-7)
    sizes = Scorer(model, classification_for(model), X, y).gradient_sizes(model.unpack(flat))
    alone = [
        model.unpack(objective_and_gradient(model, flat, X[[i]], y[[i]])[1]) for i in range(len(y))
    ]
    squares = [[(block**2).sum() for block in each.penalised] for each in alone]
    assert_allclose(sizes, np.sqrt(np.mean(squares, axis=0)), atol=1e-9)


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_the_gradient_at_a_step_is_that_for_where_it_puts_the_points(integrator):
    model, task = FieldModel(4, 2, 3, 0.3, 1.0, integrator), classification_for(LayeredModel())
    parameters = model.unpack(np.random.default_rng(0).normal(size=model.n_parameters))
    expected = []
    for step, points in enumerate(model.network().path(parameters, X.T.copy())[1:], 1):
        rest = FieldModel(4, 2, 3 - step, 0.3, 1.0, integrator)

        def loss(at, rest=rest):
            return Scorer(rest, task, at.reshape(2, -1).T, y)(parameters)["loss"]

        expected.append(len(X) ** 0.5 * np.linalg.norm(finite_differences(loss, points.ravel())))
    assert_allclose(Scorer(model, task, X, y).gradient_sizes(parameters), expected, rtol=1e-5)


def test_units_that_start_equal_stay_equal():
    model = LayeredModel(hidden=(3,), activation="sigmoid")
    start = Checkpoint.fresh(model.start(X, 0, scale=0), "momentum")
    trainer = Trainer(
        model, Recipe(classification_for(model), 0.5, None, 0, "momentum"), X, y, start
    )
    for _ in range(200):
        trainer.run_epoch()
    (weights, _), _ = layers(trainer.parameters)
    assert weights.all()
    assert_allclose(weights, weights[[0, 0, 0]], rtol=1e-9)
