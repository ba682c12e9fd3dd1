from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from vfnn_core import make_dataset, reference
from vfnn_core.initialization import initial_parameters
from vfnn_core.integrators import INTEGRATORS
from vfnn_core.model import Model
from vfnn_core.optimizers import OPTIMIZERS
from vfnn_core.streams import Stream
from vfnn_core.training import Checkpoint, Recipe, Trainer

X, y = make_dataset("moons", 50)
MODEL = Model(n_gaussians=5, n_dims=2, n_steps=3, step_size=1 / 3, gamma=1.0)


def train(recipe, chunks, model=MODEL, dtype="f8"):
    rows = model.pad(X).astype(dtype)
    checkpoint = Checkpoint.fresh(
        initial_parameters(model, rows, recipe.seed, 1.0), recipe.optimizer
    )
    for epochs in chunks:
        trainer = Trainer(model, recipe, rows, y, checkpoint)
        for _ in range(epochs):
            trainer.run_epoch()
        checkpoint = trainer.checkpoint
    return checkpoint


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("integrator", INTEGRATORS)
@given(
    chunks=st.lists(st.integers(0, 3), min_size=2, max_size=3),
    batch_size=st.sampled_from([None, 14, 25, 999]),
    dtype=st.sampled_from(["f4", "f8"]),
    n_dims=st.integers(2, 3),
    n_classes=st.integers(2, 3),
)
def test_training_in_chunks_is_bit_identical(
    optimizer, integrator, chunks, batch_size, dtype, n_dims, n_classes
):
    recipe = Recipe(0.1, 0.001, batch_size, 3, optimizer)
    model = Model(5, n_dims, 2, 0.4, 0.7, integrator, n_classes)
    whole, parts = (train(recipe, each, model, dtype) for each in ([sum(chunks)], chunks))
    assert parts.epoch == whole.epoch == sum(chunks)
    assert parts.state.tobytes() == whole.state.tobytes()


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_a_tape_that_works_its_gaussians_out_again_trains_the_same(integrator, monkeypatch):
    model = Model(5, 2, n_steps=3, step_size=0.5, gamma=1.0, integrator=integrator)
    kept = train(Recipe(0.5, 0.01, 14, 0), [5], model)
    monkeypatch.setattr("vfnn_core.field.TAPE_BYTES", 0)
    assert_array_equal(train(Recipe(0.5, 0.01, 14, 0), [5], model).state, kept.state)


@pytest.mark.parametrize("batch_size", [50, 16])
def test_training_is_gradient_descent_on_the_plain_formulas(batch_size):
    recipe = Recipe(0.4, 0.01, batch_size, seed=1)
    flat, centers, vectors, weights, bias = MODEL.unpack(train(recipe, []).state)
    for epoch in range(5):
        order = Stream.BATCH_ORDER.generator(1, epoch).permutation(50)
        for rows in np.split(order, range(batch_size, 50, batch_size)):
            _, *gradients = reference.objective_and_gradients(
                X[rows], y[rows], centers, vectors, weights[0], bias[0], 1.0, 3, 1 / 3, 0.01
            )
            flat -= 0.4 * np.concatenate([np.ravel(part) for part in gradients])
    assert_allclose(train(recipe, [5]).state, flat, atol=1e-10)


def test_more_penalty_gives_shorter_vectors():
    states = [train(Recipe(0.5, l2, None, 0), [200]).state for l2 in (0, 0.001, 0.01, 0.1)]
    sizes = [np.linalg.norm(MODEL.unpack(state).vectors) for state in states]
    assert sizes == sorted(sizes, reverse=True)


def test_training_starts_on_the_data_with_no_field():
    _, centers, vectors, weights, bias = MODEL.unpack(initial_parameters(MODEL, X, 0, 0.3))
    assert all(center in X for center in centers)
    assert not vectors.any()
    assert not bias.any()
    assert np.linalg.norm(weights) == pytest.approx(0.3)


def test_more_gaussians_than_points_all_differ_and_keep_the_same_line():
    large = Model(80, 2, 1, 1.0, 1.0)
    parameters = large.unpack(initial_parameters(large, X, 0, 1.0))
    assert len(np.unique(parameters.centers, axis=0)) == 80
    assert_array_equal(parameters.weights, MODEL.unpack(initial_parameters(MODEL, X, 0, 1)).weights)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("momentum", partial(SGDOptimizer, nesterov=False)), ("adam", AdamOptimizer)],
)
def test_optimizers_agree_with_scikit_learns(name, theirs):
    update, memory_size = OPTIMIZERS[name]
    found, expected, memory = np.ones(5), np.ones(5), np.zeros(memory_size(5))
    other = theirs([expected], learning_rate_init=0.05)
    for gradient in np.random.default_rng(0).normal(size=(30, 5)):
        update(found, gradient, np.array(0.05), memory)
        other.update_params([expected], [gradient])
    assert_allclose(found, expected, atol=1e-5)
