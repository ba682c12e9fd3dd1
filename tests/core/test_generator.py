"""Flow matching: its gradient, its pairs, its samples and density, and the estimator."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import solve_ivp
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.utils.estimator_checks import parametrize_with_checks

from tests.helpers import finite_differences
from vfnn_core import VFNNClassifier, VFNNGenerator, make_dataset
from vfnn_core.data.datasets import SPREAD, Source
from vfnn_core.model.generative import GenerativeModel
from vfnn_core.tasks.generation import Generation
from vfnn_core.tasks.likeness import copies, vote
from vfnn_core.tasks.pairing import nearer_partners

X, _ = make_dataset("moons")


def small(**changes):
    return VFNNGenerator(**{"n_gaussians": 12, "max_epochs": 15, "random_state": 0} | changes)


@pytest.fixture(scope="module")
def fitted():
    return VFNNGenerator(pairing="random", max_epochs=500, decay=500, random_state=0).fit(X)


def fresh(name, seed):
    """2000 real points, on the scale of that seed's training points."""
    source = Source(name, 400, None, seed, 5 if name == "pinwheel" else 2)
    return source.sample(2000, np.random.default_rng(seed + 1000))[0]


@parametrize_with_checks([VFNNGenerator(8, max_epochs=5, n_steps=3)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("n_dims", "n_knots"), [(2, 1), (2, 4), (1, 3), (3, 2)])
def test_the_loss_is_the_formulas_and_its_gradient_that_of_finite_differences(n_dims, n_knots):
    model = GenerativeModel(5, n_dims, 1, 1.0, 0.7, n_outputs=n_dims, n_knots=n_knots)
    rng, task = np.random.default_rng(0), Generation(n_dims)
    flat, data = rng.normal(size=model.n_parameters), rng.normal(size=(n_dims, 9))
    x, loss = task.examples(data, task.loss(data[0], float), lambda _: np.random.default_rng(1))
    noise = task.pairs(data, np.random.default_rng(1)).noise
    assert_allclose(x[:-1], (1 - x[-1]) * noise + x[-1] * data)

    def formula(at):
        parameters, knots = model.unpack(at), np.linspace(0, 1, n_knots)
        G = np.exp(-0.7 * cdist(x[:-1].T, parameters.centers) ** 2)
        shares = np.array([np.interp(x[-1], knots, one) for one in np.eye(n_knots)])
        K = np.einsum("km,ms,ksn->nm", shares, G, parameters.vectors.reshape(n_knots, 5, n_dims))
        return ((K - (data - noise)) ** 2).sum(axis=0).mean()

    gradient = model.unpack(np.zeros_like(flat))
    value = model.network().backpropagate(model.unpack(flat), x, loss, gradient)
    assert value == pytest.approx(formula(flat))
    assert value == pytest.approx(loss(model.network().outputs(model.unpack(flat), x))[0])
    assert_allclose(gradient.flat, finite_differences(formula, flat), atol=1e-7)


@settings(max_examples=25)
@given(count=st.integers(1, 40), n_dims=st.integers(1, 4), seed=st.integers(0, 999))
def test_pairing_keeps_every_point_and_never_lengthens_the_pairs(count, n_dims, seed):
    rng = np.random.default_rng(seed)
    noise, data = rng.normal(size=(2, n_dims, count))
    partners = nearer_partners(noise, data, rng)
    assert sorted(partners) == list(range(count))
    assert ((noise[:, partners] - data) ** 2).sum() <= ((noise - data) ** 2).sum() + 1e-9


def test_in_the_plane_pairing_is_near_to_optimal_transport():
    rng = np.random.default_rng(0)
    costs = cdist(X, noise := SPREAD * rng.normal(size=X.shape)) ** 2
    ours = costs[range(400), nearer_partners(noise.T, X.T, rng)].mean()
    best = costs[linear_sum_assignment(costs)].mean()
    assert ours < 1.25 * best


def test_the_vote_and_the_copies_are_scikit_learns():
    samples = np.random.default_rng(0).normal(size=(400, 2))
    points, kinds = np.vstack([samples, X]), np.arange(800) < 400
    assert vote(samples, X) == KNeighborsClassifier().fit(points, kinds).score(None, kinds)
    near, next_one = NearestNeighbors(n_neighbors=2).fit(X[:12]).kneighbors(samples)[0].T
    assert_array_equal(copies(samples, np.vstack([X[:12], X[:3]])), 3 * near < next_one)


@pytest.mark.parametrize(("name", "most"), [("sin", 0.6), ("spiral", 0.65)])
def test_with_the_defaults_samples_are_hard_to_tell_from_real_points(name, most):
    """These two are the hardest. ``benchmarks/generation.py`` has every set, and more seeds."""
    models = [
        VFNNGenerator(random_state=n).fit(make_dataset(name, random_state=n)[0]) for n in range(3)
    ]
    assert (
        np.mean([vote(each.sample(2000, n), fresh(name, n)) for n, each in enumerate(models)])
        <= most
    )


def test_the_density_sums_to_one_and_is_the_change_of_variables(fitted):
    side = np.linspace(-5, 5, 130)
    grid = np.dstack(np.meshgrid(side, side)).reshape(-1, 2)
    assert np.exp(fitted.score_samples(grid)).sum() * (side[1] - side[0]) ** 2 == pytest.approx(
        1, abs=0.01
    )

    def carried(start):
        return solve_ivp(
            lambda t, x: fitted.field([x], t)[0], (0, 1), start, rtol=1e-6, atol=1e-7
        ).y[:, -1]

    start, step = np.array([0.5, -0.3]), 0.01
    J = np.array(
        [carried(start + nudge) - carried(start - nudge) for nudge in step * np.eye(2)]
    ) / (2 * step)
    noise = multivariate_normal(X.mean(axis=0), X.var(axis=0)).logpdf(start)
    assert fitted.score_samples([carried(start)])[0] == pytest.approx(
        noise - np.log(np.linalg.det(J)), abs=0.02
    )


def test_steps_and_churn_act_on_sampling_without_another_fit(fitted):
    real, votes = fresh("moons", 0), {}
    for name, changes in {
        "flow": {},
        "one": {"n_steps": 1},
        "churn": {"churn": 2, "n_steps": 32},
    }.items():
        model = VFNNGenerator.from_file(fitted.to_file()).set_params(**changes)
        paths = model.sample_paths(2000, random_state=0)
        assert paths.shape == (model.n_steps + 1, 2000, 2)
        votes[name] = vote(paths[-1], real)
    assert max(votes["flow"], votes["churn"]) < 0.62 < 0.9 < votes["one"]
    assert abs(np.corrcoef(paths[0, :, 0], paths[-1, :, 0])[0, 1]) < 0.6
    with pytest.raises(ValueError, match='pairing="random"'):
        small(churn=1).fit(X)
    with pytest.raises(ValueError, match='pairing="random"'):
        small().fit(X).set_params(pairing="random", churn=1).sample()


def test_the_unit_and_the_origin_of_each_column_do_not_matter():
    scale, offset = np.array([1e-20, 3e7]), np.array([0, 1.8e9])
    plain, other = small(pairing="random").fit(X), small(pairing="random").fit(scale * X + offset)
    assert_allclose((other.sample(50, 1) - offset) / scale, plain.sample(50, 1), atol=1e-3)
    expected = plain.score_samples(X) - np.log(scale).sum()
    assert_allclose(other.score_samples(scale * X + offset), expected, atol=1e-2)


@pytest.mark.parametrize("columns", [[2], [0, 1, 2, 3]])
def test_in_other_dimensions_it_beats_independent_normal_columns(columns):
    rows = np.random.default_rng(0).permutation(load_iris().data[:, columns])
    train, test = rows[:110], rows[110:]
    model = VFNNGenerator(max_epochs=300, decay=300, random_state=0).fit(train)
    normal = multivariate_normal(train.mean(axis=0), train.var(axis=0))
    assert model.score(test) / len(test) > normal.logpdf(test).mean() + 0.2 * len(columns)


def test_a_saved_generator_samples_and_trains_on_as_the_original(tmp_path):
    table = pd.DataFrame(X * [1, 1000], columns=["a", "b"])
    model = small().fit(table)
    model.save(tmp_path / "model.json")
    loaded = VFNNGenerator.load(tmp_path / "model.json")
    whole = small(max_epochs=16).fit(table)
    assert_array_equal(loaded.sample(9, 3), model.sample(9, 3))
    assert_array_equal(loaded.partial_fit(table).score_samples(table), whole.score_samples(table))
    with pytest.raises(ValueError, match=r"VFNNGenerator\.load"):
        VFNNClassifier.load(tmp_path / "model.json")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (X[:1], "1 sample"),
        (X[[0] * 5], "All its rows are equal"),
        (X * [1, 0], "Column 1 of X is the same"),
    ],
)
def test_data_without_a_density_is_refused_with_its_cause(rows, message):
    with pytest.raises(ValueError, match=message):
        small().fit(rows)


def test_a_stored_generator_gives_the_samples_that_it_gave():
    model = VFNNGenerator.load(Path(__file__).parents[1] / "samples" / "model-3-generator.json")
    assert_allclose(
        model.sample(2, random_state=0), [[3.484693, 14.00864], [4.992504, -89.49113]], rtol=1e-5
    )
