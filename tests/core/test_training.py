from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_expit
from sklearn.cluster import kmeans_plusplus
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from tests.core import formulas
from tests.helpers import finite_differences
from vfnn_core import make_dataset
from vfnn_core.data.seeding import kmeans_plus_plus
from vfnn_core.data.streams import Stream
from vfnn_core.estimator.rates import automatic_rates
from vfnn_core.model.elements import FIELDS
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.tasks.classification import Classification
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.optimizers import OPTIMIZERS
from vfnn_core.training.regularizers import L2, REGULARIZERS, Regularizer, switched_on

TASK = Classification()
X, y = make_dataset("moons", 50)
MODEL = FieldModel(n_gaussians=5, n_dims=2, n_steps=3, step_size=1 / 3, gamma=1.0)


def train(recipe, chunks, model=MODEL, dtype="f8"):
    rows = model.pad(X).astype(dtype)
    checkpoint = Checkpoint.fresh(model.start(rows, recipe.seed, 1.0), recipe.optimizer)
    for epochs in chunks:
        trainer = Trainer(model, recipe, rows, y, checkpoint)
        for _ in range(epochs):
            trainer.run_epoch()
        checkpoint = trainer.checkpoint
    return checkpoint


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("integrator", INTEGRATORS)
@settings(max_examples=12)
@given(
    chunks=st.lists(st.integers(0, 3), min_size=2, max_size=3),
    batch_size=st.sampled_from([None, 14, 25, 999]),
    dtype=st.sampled_from(["f4", "f8"]),
    n_dims=st.integers(2, 3),
    n_classes=st.integers(2, 3),
    elements=st.sampled_from(list(FIELDS)),
    n_knots=st.sampled_from([1, 3]),
)
def test_training_in_chunks_is_bit_identical(
    optimizer, integrator, chunks, batch_size, dtype, n_dims, n_classes, elements, n_knots
):
    task = Classification(n_classes)
    strengths = dict.fromkeys([*REGULARIZERS, "max_change"], 0.01) | {"n_knots": n_knots}
    recipe = Recipe(task, 0.1, batch_size, 3, optimizer, switched_on(strengths))
    model = FieldModel(5, n_dims, 2, 0.4, 0.7, integrator, task.n_outputs, elements, n_knots)
    whole, parts = (train(recipe, each, model, dtype) for each in ([sum(chunks)], chunks))
    assert parts.epoch == whole.epoch == sum(chunks)
    assert parts.state.tobytes() == whole.state.tobytes()


@pytest.mark.parametrize("integrator", INTEGRATORS)
@pytest.mark.parametrize("field", [{}, {"elements": "all", "n_knots": 3}])
def test_a_tape_that_works_its_gaussians_out_again_trains_the_same(integrator, field, monkeypatch):
    model = FieldModel(5, 2, n_steps=3, step_size=0.5, gamma=1.0, integrator=integrator, **field)
    kept = train(Recipe(TASK, 0.5, 14, 0), [5], model)
    monkeypatch.setattr("vfnn_core.model.buffers.KEPT_BYTES", 0)
    assert_array_equal(train(Recipe(TASK, 0.5, 14, 0), [5], model).state, kept.state)


@pytest.mark.parametrize("batch_size", [50, 16])
def test_training_is_gradient_descent_on_the_objective(batch_size):
    def objective(flat, rows):
        parameters = MODEL.unpack(flat)
        margins = formulas.outputs(MODEL, parameters, X[rows].T) * (2 * y[rows] - 1)
        return -log_expit(margins).mean() + 0.01 * (parameters.vectors**2).sum()

    recipe = Recipe(TASK, 0.4, batch_size, seed=1, regularizers=[L2(0.01)])
    flat = train(recipe, []).state
    for epoch in range(5):
        order = Stream.BATCH_ORDER.generator(1, epoch).permutation(50)
        for rows in np.split(order, range(batch_size, 50, batch_size)):
            flat -= 0.4 * finite_differences(partial(objective, rows=rows), flat)
    assert_allclose(train(recipe, [5]).state, flat, atol=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_more_penalty_gives_shorter_vectors(seed):
    recipes = (Recipe(TASK, 0.5, None, seed, "gd", [L2(l2)]) for l2 in (0, 0.001, 0.01, 0.1))
    sizes = [np.linalg.norm(MODEL.unpack(train(each, [200]).state).vectors) for each in recipes]
    assert (np.diff(sizes) < 0).all()


def test_a_regularizer_can_change_the_batch_the_gradient_and_the_result():
    class Meddler(Regularizer):
        def before_gradient(self, update):
            update.x = 0 * update.x

        def after_gradient(self, update):
            assert not update.gradient.weights.any()  # as every point is at the origin
            update.gradient.bias[:] = self.strength

        def after_step(self, update):
            update.parameters.vectors[:] = update.epoch

    trained = MODEL.unpack(train(Recipe(TASK, 0.5, None, 0, "gd", [Meddler(3)]), [2]).state)
    assert (trained.bias.item(), trained.vectors.mean()) == (-3, 1)


@given(
    st.sampled_from(["moons", "xor-gate"]),
    st.sampled_from([None, 0]),
    st.integers(1, 40),
    st.integers(0, 2**32 - 1),
)
def test_the_centres_are_scikit_learns_draw_for_draw_ties_included(name, noise, count, seed):
    rows, _ = make_dataset(name, 40, noise=noise)
    chosen = kmeans_plus_plus(rows, count, np.random.RandomState(seed))
    assert chosen == kmeans_plusplus(rows, count, random_state=seed)[1].tolist()


def test_training_starts_on_the_data_with_no_field():
    centers, vectors, weights, bias = MODEL.unpack(MODEL.start(X, 0, 0.3)).blocks
    assert all(center in X for center in centers)
    assert not vectors.any()
    assert not bias.any()
    assert np.linalg.norm(weights) == pytest.approx(0.3)


def test_more_gaussians_than_points_all_differ_and_keep_the_same_line():
    large = FieldModel(80, 2, 1, 1.0, 1.0)
    parameters = large.unpack(large.start(X, 0, 1.0))
    assert len(np.unique(parameters.centers, axis=0)) == 80
    assert_array_equal(parameters.weights, MODEL.unpack(MODEL.start(X, 0, 1)).weights)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("momentum", partial(SGDOptimizer, nesterov=False)), ("adam", AdamOptimizer)],
)
def test_optimizers_agree_with_scikit_learns(name, theirs):
    update, memory_size, *_ = OPTIMIZERS[name]
    found, expected, memory = np.ones(5), np.ones(5), np.zeros(memory_size(5))
    other = theirs([expected], learning_rate_init=0.05)
    for gradient in np.random.default_rng(0).normal(size=(30, 5)):
        update(found, gradient, np.array(0.05), memory, 0.9)
        other.update_params([expected], [gradient])
    assert_allclose(found, expected, atol=1e-5)


def test_an_epochs_loss_weighs_a_short_last_batch_by_its_size():
    start = train(Recipe(TASK, 0.5, None, 0), [5])
    whole, batched = (Trainer(MODEL, Recipe(TASK, 0, size, 0), X, y, start) for size in (None, 49))
    assert batched.run_epoch() == pytest.approx(whole.run_epoch())


@pytest.mark.parametrize(("n_classes", "factor"), [(2, 1), (6, 3), (20, 5)])
def test_automatic_rates_are_as_the_manual_says(n_classes, factor):
    model = FieldModel(1, 1, 1, 1.0, 1.0, n_outputs=Classification(n_classes).n_outputs)
    rates = model.unpack(automatic_rates(model, 100, spread=2.0, optimizer="gd", l2=0.0))
    assert_allclose([block.mean() for block in rates.blocks], [0.6, 0.6, 0.0375 * factor, 0.15])
