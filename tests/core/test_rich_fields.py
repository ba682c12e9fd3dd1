"""Sources, vortices, knots and the implicit step, each against its definition."""

import warnings
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import root
from sklearn.exceptions import ConvergenceWarning

from tests.core import formulas
from tests.helpers import finite_differences, like_the_page, objective_and_gradient
from vfnn_core import VFNNClassifier, make_dataset
from vfnn_core.model.elements import FIELDS
from vfnn_core.model.integrators import RESIDUAL_LIMIT
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.tasks.classification import Classification
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.regularizers import L2

TASK = Classification()
X, y = make_dataset("moons", 60)
seeds = st.integers(0, 10**6)


def drawn(model, seed, scale=0.7):
    return model.unpack(np.random.default_rng(seed).normal(scale=scale, size=model.n_parameters))


def field_by_hand(model, parameters, t, x):
    return formulas.field(model, parameters, t, x[:, None])[:, 0]


@settings(max_examples=10)
@given(st.integers(2, 3), seeds)
def test_crank_nicolsons_steps_are_the_roots_that_scipy_finds(n_dims, seed):
    model = FieldModel(3, n_dims, 4, 0.1, 0.6, "crank-nicolson", elements="all", n_knots=3)
    parameters = drawn(model, seed)
    x = start = np.random.default_rng(seed + 1).normal(size=n_dims)

    def miss(after, before, t):
        ends = [field_by_hand(model, parameters, *end) for end in ((t, before), (t + 0.25, after))]
        return after - before - 0.1 * np.mean(ends, axis=0)

    for t in (0, 0.25, 0.5, 0.75):
        x = root(miss, x, (x, t), tol=1e-12).x
    network = model.network()
    assert_allclose(network.flow(parameters, start[:, None])[:, 0], x, atol=1e-6)
    assert network.residual(parameters, start[:, None]) < 1e-6


@pytest.mark.parametrize(("rate", "converges"), [(-0.5, True), (-3, False)])
def test_the_sweeps_converge_only_while_half_a_step_has_a_slope_under_one(rate, converges):
    """Near a sink K ≈ a·x, and with h = 1 each sweep multiplies the error by a/2."""
    model = FieldModel(1, 1, 1, 1.0, 1.0, "crank-nicolson", elements="source")
    parameters = model.unpack(np.array([0, rate, 1.0, 0]))
    residual = model.network().residual(parameters, np.array([[0.1]]))
    assert (residual < RESIDUAL_LIMIT) == converges


def test_the_estimator_asks_for_more_steps_when_the_sweeps_do_not_converge():
    points, labels = make_dataset("circles", 100)
    model = like_the_page(integrator="crank-nicolson", n_steps=1, max_epochs=200)
    with pytest.warns(ConvergenceWarning, match="raise n_steps"):
        model.fit(points, labels)
    with warnings.catch_warnings(action="error"):
        model.set_params(n_steps=8).fit(points, labels)


@given(st.integers(2, 3), seeds)
def test_vortices_have_no_divergence_and_sources_no_curl(n_dims, seed):
    def slopes(elements):
        model = FieldModel(4, n_dims, 1, 1.0, 0.8, elements=elements)
        field = partial(model.network().field, drawn(model, seed))
        return finite_differences(lambda x: field(0, x[:, None])[:, 0], np.full(n_dims, 0.2))

    assert slopes("vortex").any()
    assert np.trace(slopes("vortex")) == pytest.approx(0, abs=1e-8)
    assert_allclose(slopes("source"), slopes("source").T, atol=1e-8)


@settings(max_examples=10)
@given(seeds)
def test_a_flow_of_vortices_keeps_areas(seed):
    model = FieldModel(4, 2, 16, 1 / 16, 0.8, "rk4", elements="vortex", n_knots=3)
    jacobians = model.network().jacobian(drawn(model, seed), X.T)
    assert_allclose(np.linalg.det(jacobians.T), 1, atol=1e-4)


def test_knots_descend_the_mean_penalty_at_a_rate_times_their_number():
    model = FieldModel(2, 2, 3, 0.4, 1.0, elements="all", n_knots=3)
    start = drawn(model, 0).flat

    def objective(flat):
        size = (model.unpack(flat).vectors ** 2).sum(axis=(1, 2)).mean()
        return objective_and_gradient(model, flat, X, y)[0] + 0.1 * size

    step = model.unpack(0.5 * finite_differences(objective, start))
    step.vectors *= 3
    trainer = Trainer(
        model, Recipe(TASK, 0.5, None, 0, "gd", [L2(0.1)]), X, y, Checkpoint(0, start)
    )
    trainer.run_epoch()
    assert_allclose(trainer.checkpoint.state, start - step.flat, atol=1e-7)


@pytest.mark.parametrize("elements", FIELDS)
def test_no_change_trains_the_steady_field(elements):
    options = {"elements": elements, "max_epochs": 40, "l2": 0.01, "integrator": "rk4"}
    steady = like_the_page(**options).fit(X, y)
    held = like_the_page(**options, n_knots=3, max_change=0).fit(X, y)
    assert_allclose(held.vectors_, [steady.vectors_] * 3, atol=1e-9)


@pytest.mark.parametrize("optimizer", ["gd", "adam"])
@settings(max_examples=15)
@given(st.integers(2, 5), st.floats(0.001, 0.03), st.sampled_from(list(FIELDS)), seeds)
def test_the_change_limit_holds_and_is_reached(optimizer, n_knots, limit, elements, seed):
    options = {"elements": elements, "n_knots": n_knots, "max_change": limit, "l1": 0.001}
    model = like_the_page(**options, optimizer=optimizer, max_epochs=20, random_state=seed)
    changes = np.linalg.norm(np.diff(model.fit(X, y).vectors_, axis=0), axis=2)
    assert changes.max() == pytest.approx(limit, rel=0.02)
    assert changes.max() <= limit + 1e-12


def test_l1_and_dropout_treat_a_gaussians_strengths_as_one_vector():
    sparse = like_the_page(elements="all", l1=0.03, max_epochs=200).fit(X, y).vectors_
    assert set(np.count_nonzero(sparse, axis=1)) == {0, 4}
    dropped = like_the_page(elements="all", n_knots=2, dropout=0.5, max_epochs=1).fit(X, y).vectors_
    assert set(np.count_nonzero(dropped, axis=(0, 2))) == {0, 8}


@pytest.mark.parametrize("elements", FIELDS)
def test_automatic_settings_learn_the_same_in_any_unit(elements):
    model = VFNNClassifier(
        8, elements=elements, n_knots=2, n_steps=2, max_epochs=50, random_state=0
    )
    small, large = (model.fit(unit * X, y).predict_proba(unit * X) for unit in (1, 1024))
    assert_allclose(small, large, atol=1e-6)


def test_a_saved_model_trains_on_as_if_it_had_never_stopped(tmp_path):
    options = {"elements": "all", "n_knots": 3, "max_change": 0.05, "extra_dims": 1}
    model = like_the_page(**options, integrator="crank-nicolson", max_epochs=10).fit(X, y)
    model.save(tmp_path / "model.json")
    loaded = VFNNClassifier.load(tmp_path / "model.json")
    assert loaded.vectors_.shape == (3, 16, 5)
    assert_allclose(*(each.partial_fit(X, y).vectors_ for each in (loaded, model)), rtol=0)


def test_combinations_that_make_no_sense_give_the_reason():
    with pytest.raises(ValueError, match="needs a plane to rotate in"):
        VFNNClassifier(elements="vortex").fit(X[:, :1], y)
    with pytest.warns(UserWarning, match="only at flow time 0"):
        like_the_page(n_knots=2, n_steps=1, max_epochs=1).fit(X, y)


def test_four_knots_untangle_the_spiral():
    def score(seed):
        points, labels = make_dataset("spiral", random_state=seed)
        model = like_the_page(n_knots=4, max_epochs=1000, random_state=seed)
        held_out = make_dataset("spiral", random_state=seed, split="test")
        return model.fit(points.astype("f4"), labels).score(*held_out)

    assert np.median([score(seed) for seed in range(7)]) >= 0.97
