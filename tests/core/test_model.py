from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import expit, log_expit, log_softmax, softmax

from tests.core import formulas
from tests.helpers import finite_differences, objective_and_gradient
from vfnn_core import make_dataset
from vfnn_core.model.buffers import LARGE
from vfnn_core.model.elements import FIELDS
from vfnn_core.model.field import Field
from vfnn_core.model.folding import FoldMeter, prove_unfolded
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.layout import Block, Parameters
from vfnn_core.model.network import Network
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.tasks.classification import Classification, LogisticLoss, SoftmaxLoss, probabilities
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.regularizers import L2

TASK = Classification()
models = st.builds(
    FieldModel,
    n_gaussians=st.integers(1, 5),
    n_dims=st.integers(1, 4),
    n_steps=st.integers(1, 5),
    step_size=st.floats(0.05, 1),
    gamma=st.floats(0.1, 2),
)


def varied(model, elements, **changes):
    """A vortex needs a plane."""
    n_dims = max(model.n_dims, 1 + (elements == "vortex"))
    return replace(model, elements=elements, n_dims=n_dims, **changes)


knots, outputs = st.integers(1, 4), st.sampled_from([1, 3, 10])
all_models = st.builds(
    varied,
    models,
    st.sampled_from(list(FIELDS)),
    integrator=st.sampled_from(list(INTEGRATORS)),
    n_outputs=outputs,
    n_knots=knots,
)
seeds = st.integers(0, 10**6)
penalties = st.sampled_from([0, 0.03])


def random_problem(model, seed, n_points=12):
    rng = np.random.default_rng(seed)
    flat = rng.normal(scale=0.7, size=model.n_parameters)
    labels = rng.integers(max(2, model.n_outputs), size=n_points)
    return flat, rng.normal(size=(n_points, model.n_dims)), labels


@pytest.mark.parametrize("elements", ["push", "source", "vortex", "all"])
@settings(max_examples=25)
@given(all_models, seeds)
def test_the_network_equals_the_formula_with_explicit_offsets(elements, model, seed):
    model = varied(model, elements)
    flat, X, _ = random_problem(model, seed)
    parameters = model.unpack(flat)
    found = model.network().outputs(parameters, X.T)
    assert_allclose(found, formulas.outputs(model, parameters, X.T), atol=1e-9)


@settings(max_examples=15)
@given(all_models, seeds)
def test_a_network_gives_the_same_whatever_it_was_asked_before(model, seed):
    network, results = model.network(), []
    for turn, n_points in enumerate([12, 1, 12, 12]):
        flat, X, y = random_problem(model, seed + turn, n_points)
        for each in (network, model.network()):
            landed = each.flow(model.unpack(flat), X.T)
            results += [landed, objective_and_gradient(model, flat, X, y, network=each)[1]]
    for used, fresh in zip(
        results[::4] + results[1::4], results[2::4] + results[3::4], strict=True
    ):
        assert_array_equal(used, fresh)  # at the end, so no later call may have overwritten them


@pytest.mark.parametrize(("n_dims", "elements"), [(2, "push"), (5, "push"), (2, "all")])
def test_a_large_batch_has_the_mean_gradient_of_its_small_parts(n_dims, elements):
    model = FieldModel(20, n_dims, 2, 0.5, 0.5, elements=elements)
    flat, X, y = random_problem(model, 0, n_points=LARGE // 20)
    parts = zip(np.split(X, 2), np.split(y, 2), strict=True)
    halves = [np.append(*objective_and_gradient(model, flat, *part)) for part in parts]
    assert_allclose(np.append(*objective_and_gradient(model, flat, X, y)), np.mean(halves, axis=0))


@pytest.mark.parametrize("elements", FIELDS)
@pytest.mark.parametrize("integrator", INTEGRATORS)
@settings(max_examples=12)
@given(all_models, seeds, penalties)
def test_gradient_matches_finite_differences(elements, integrator, model, seed, l2):
    """Along a random direction within each block."""
    model = varied(model, elements, integrator=integrator)
    flat, X, y = random_problem(model, seed)
    directions = np.zeros((len(model.spans), len(flat)))
    for row, (start, end) in zip(directions, model.spans.values(), strict=True):
        row[start:end] = np.random.default_rng(seed + 1).normal(size=end - start)
    expected = finite_differences(
        lambda by: objective_and_gradient(model, flat + by @ directions, X, y, l2)[0],
        np.zeros(len(directions)),
    )
    found = directions @ objective_and_gradient(model, flat, X, y, l2)[1]
    assert_allclose(found, expected, atol=1e-7, rtol=1e-5)


class Wind(Field):
    """The gaussians, and a wind that rises with flow time: a parameter and a use of t more."""

    @staticmethod
    def layout(shape):
        return Field.layout(shape) | {"wind": Block((shape.n_dims, 1), penalised=True)}

    def __init__(self, shape, parameters, buffers):
        super().__init__(shape, parameters, buffers)
        self.wind, self.d_wind = parameters.wind, 0

    def __call__(self, t, x):
        K, gaussians_backward = super().__call__(t, x)

        def backward(d_field, wanted):
            self.d_wind += t**2 * d_field.sum(axis=1, keepdims=True)
            return gaussians_backward(d_field, wanted)

        return K + t**2 * self.wind, backward

    def write_gradient(self, gradient):
        super().write_gradient(gradient)
        gradient.wind[:] = self.d_wind


def test_a_field_of_another_form_flows_in_time_and_trains(monkeypatch):
    monkeypatch.setitem(FIELDS, "wind", Wind)
    model = FieldModel(2, 2, n_steps=3, step_size=0.5, gamma=1.0, integrator="rk4", elements="wind")
    flat, X, y = random_problem(model, 0)
    expected = finite_differences(lambda at: objective_and_gradient(model, at, X, y, 0.1)[0], flat)
    trainer = Trainer(model, Recipe(TASK, 1, None, 0, "gd", [L2(0.1)]), X, y, Checkpoint(0, flat))
    trainer.run_epoch()
    assert_allclose(trainer.checkpoint.state, flat - expected, atol=1e-7)

    parameters = model.unpack(flat)
    parameters.vectors[:] = 0
    moved = model.network().flow(parameters, X.T)
    assert_allclose(moved, X.T + 1.5 * parameters.wind / 3)  # N·h·∫t² dt, which RK4 gets exactly


@given(all_models, seeds)
def test_float32_stays_float32_and_close_to_float64(model, seed):
    flat, X, y = random_problem(model, seed)
    _, single = objective_and_gradient(model, flat.astype("f4"), X.astype("f4"), y, 0.01)
    assert single.dtype == np.float32
    assert_allclose(single, objective_and_gradient(model, flat, X, y, 0.01)[1], atol=1e-4)


def test_one_gaussian_moves_a_point_by_the_known_amount():
    model = FieldModel(n_gaussians=1, n_dims=2, n_steps=1, step_size=0.5, gamma=2.0)
    parameters = model.unpack(np.array([1.0, 0, 0, 4, 1, 1, 0]))
    moved = Network(model).flow(parameters, np.array([[1.0, 2.0], [0, 0]]))
    assert_allclose(moved.T, [[1, 2], [2, 2 * np.exp(-2)]])


@pytest.mark.parametrize("score", [-5000, -39, -1, 0, 3, 41, 5000])
def test_logistic_loss_is_right_at_any_score(score):
    scores = np.array([[score]], float)
    loss, gradient = LogisticLoss(np.array([1]), scores.dtype)(scores)
    assert loss == pytest.approx(-log_expit(score), rel=1e-12, abs=1e-15)
    assert gradient.item() == pytest.approx(-expit(-score), abs=1e-15)
    assert_allclose(probabilities(scores).ravel(), expit([-score, score]))


@given(all_models, seeds)
def test_jacobian_matches_finite_differences(model, seed):
    flat, X, _ = random_problem(model, seed, n_points=1)
    network, parameters = model.network(), model.unpack(flat)
    expected = finite_differences(lambda x: network.flow(parameters, x[:, None])[:, 0], X[0]).T
    assert_allclose(network.jacobian(parameters, X.T)[:, :, 0], expected, atol=1e-6)


@pytest.mark.parametrize("length", [1.1, 2, 6])
def test_folded_share_of_one_gaussian_is_where_its_slope_passes_one(length):
    """With V = (length, 0) at the origin, det J = 1 − 2·length·x·exp(−x² − y²)."""
    model = FieldModel(n_gaussians=1, n_dims=2, n_steps=1, step_size=1.0, gamma=1.0)
    x, y = np.meshgrid(np.linspace(-1, 3, 50), np.linspace(-2, 1, 50))
    expected = np.mean(2 * length * x * np.exp(-(x**2) - y**2) >= 1)
    meter = FoldMeter(model, np.array([[-1.0, 1], [3, -2]]))
    assert meter(model.unpack(np.array([0.0, 0, length, 0, 1, 0, 0]))) == expected
    assert (expected > 0) == (length > np.sqrt(np.e / 2))


@given(st.integers(1, 12), st.floats(0.1, 8), st.floats(0.1, 3), seeds)
def test_the_strongest_field_that_is_proved_not_to_fold_squeezes_nothing_flat(
    size, gamma, spread, seed
):
    model = FieldModel(n_gaussians=size, n_dims=2, n_steps=1, step_size=0.25, gamma=gamma)
    rng = np.random.default_rng(seed)
    parameters = model.unpack(rng.normal(scale=spread, size=model.n_parameters))
    parameters.vectors *= 1000
    while not prove_unfolded(model, parameters):
        parameters.vectors *= 0.97
    x = np.repeat(parameters.centers, 500, axis=0)
    x += rng.normal(size=x.shape) / np.sqrt(gamma)
    J = Network(model).jacobian(parameters, x.T).T
    assert np.linalg.eigvalsh(J + J.mT).min() > 0


@pytest.mark.parametrize(("share", "proved"), [(0.97, True), (1.001, False), (np.nan, False)])
def test_the_proof_for_one_gaussian_reaches_nearly_to_its_first_fold(share, proved):
    model = FieldModel(n_gaussians=1, n_dims=2, n_steps=3, step_size=0.5, gamma=4.0)
    vector = share * np.sqrt(np.e / 2) * np.array([0.6, 0.8])
    assert bool(prove_unfolded(model, model.unpack(np.array([5, -7, *vector, 1, 0, 0])))) == proved


@given(st.integers(1, 6), st.floats(0.1, 8), st.sampled_from(["centers", "vectors"]), seeds)
def test_the_farthest_field_that_a_proof_covers_differs_by_less_than_its_clearance(
    size, gamma, block, seed
):
    model = FieldModel(n_gaussians=size, n_dims=2, n_steps=1, step_size=0.25, gamma=gamma)
    rng = np.random.default_rng(seed)
    proved = model.unpack(rng.normal(scale=3, size=model.n_parameters))
    while not (proof := prove_unfolded(model, proved)):
        proved.vectors *= 0.5
    change = model.unpack(np.zeros_like(proved.flat))
    getattr(change, block)[0, seed % 2] = 1e4  # the bound is tightest for one number
    while not proof.covers(near := model.unpack(proved.flat + change.flat)):
        change.flat *= 0.97
    x = np.repeat(np.vstack([proved.centers, near.centers]), 500, axis=0)
    x += rng.normal(size=x.shape) / np.sqrt(gamma)
    before, after = (Network(model).jacobian(each, x.T).T for each in (proved, near))
    assert np.linalg.eigvalsh(before + before.mT).min() / 2 > proof.clearance
    assert 0 < np.linalg.norm(after - before, 2, axis=(1, 2)).max() < proof.clearance


def test_a_fold_is_seen_at_the_epoch_that_it_appears():
    X, y = make_dataset("sin", 200)
    model = FieldModel(n_gaussians=16, n_dims=2, n_steps=1, step_size=1.0, gamma=1.0)
    start = Checkpoint(0, model.start(X, seed=0))
    trainer = Trainer(model, Recipe(TASK, 0.1, None, 0), X, y, start)
    meter, shares = FoldMeter(model, X), []
    axes = np.linspace(X.min(axis=0), X.max(axis=0), 50).T
    grid = np.reshape(np.meshgrid(*axes), (2, -1))
    while np.count_nonzero(shares) < 3:
        trainer.run_epoch()
        shares.append(meter(trainer.parameters))
        J = Network(model).jacobian(trainer.parameters, grid).T
        assert shares[-1] == np.mean(np.linalg.det(J) <= 0)
    assert shares[0] == 0


@pytest.mark.parametrize("scale", [1, 1000])
def test_softmax_agrees_with_scipy(scale):
    scores, y = scale * np.random.default_rng(0).normal(size=(4, 9)), np.arange(9) % 4
    loss, gradient = SoftmaxLoss(y)(scores)
    assert loss == pytest.approx(-log_softmax(scores, axis=0)[y, range(9)].mean())
    assert_allclose(gradient, (softmax(scores, axis=0) - np.eye(4)[y].T) / 9, atol=1e-15)
    assert_allclose(probabilities(scores), softmax(scores, axis=0))


@pytest.mark.parametrize(("integrator", "order"), [("euler", 1), ("crank-nicolson", 2), ("rk4", 4)])
def test_order_of_convergence(integrator, order):
    """x′ = exp(−x²) from 0.3 has the exact solution t = ∫ exp(x²) dx."""
    exact = brentq(lambda x: quad(lambda u: np.exp(u * u), 0.3, x)[0] - 1, 0, 2, xtol=1e-15)

    def error(steps):
        model = FieldModel(1, 1, steps, 1 / steps, 1.0, integrator)
        parameters = model.unpack(np.array([0.0, 1, 1, 0]))
        return abs(model.network().flow(parameters, np.array([[0.3]])).item() - exact)

    assert np.log2(error(32) / error(64)) == pytest.approx(order, abs=0.1)


@pytest.mark.parametrize("spread", [1, 2, 30])
def test_a_large_field_is_right_and_free_of_denormals_whether_or_not_it_clips(spread):
    rng = np.random.default_rng(0)
    X, centers, vectors = (rng.normal(size=(rows, 2)).astype("f4") for rows in (2000, 40, 40))
    network = Network(FieldModel(40, 2, 1, 1.0, 1.0))
    with np.errstate(under="raise"):
        found = network.field(Parameters(centers=centers, vectors=vectors), 0, spread * X.T)
    assert_allclose(found.T, np.exp(-(cdist(spread * X, centers) ** 2)) @ vectors, atol=1e-4)
