"""What the page's regression shows, over seeds."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.api.messages import TrainRequest
from components.api.problem import Problem
from components.api.resampling import FOLDS
from components.api.settings import Settings
from components.api.training import train_chunk
from tests.helpers import unpack
from vfnn_core import make_dataset


def end_of(settings, until=0, **request):
    asked = TrainRequest(settings=settings, until=until, every=max(until, 1), **request)
    return train_chunk(asked, math.inf)["frames"][-1]


def median_error(until, seeds, **changes):
    runs = (Settings.usual("regress", seed=seed, **changes) for seed in range(seeds))
    return np.median([end_of(settings, until)["test_error"] for settings in runs])


def test_the_field_fits_the_wave_to_within_a_tenth_of_the_noise_floor():
    assert median_error(1000, 9) < 1.1 * 0.25


def test_the_degree_gives_a_u_then_a_peak_then_a_second_descent_and_a_penalty_removes_the_peak():
    degrees = (1, 3, 9, 12, 14, 16, 30, 100)
    free, held = (
        {k: median_error(0, 21, model="exact", samples=15, degree=k, l2=l2) for k in degrees}
        for l2 in (0, 0.01)
    )
    assert free[1] > free[3] < free[9] < free[12] < free[14] > free[16] > free[30] > free[100]
    assert free[14] > 100 * free[1] > 100 * free[100]
    assert max(held[degree] for degree in degrees[1:]) < free[1]


@pytest.mark.parametrize("seed", range(5))
def test_at_the_peak_the_polynomial_passes_through_every_point(seed):
    settings = Settings.usual("regress", model="exact", samples=15, degree=14, seed=seed)
    assert end_of(settings)["train_error"] < 1e-3


def test_errors_are_in_the_targets_unit():
    X, y = make_dataset("jump", 30, random_state=4)
    X_test, y_test = make_dataset("jump", 30, random_state=4, split="test")
    fit = np.polynomial.Polynomial.fit(X[:, 0], y, 5)
    frame = end_of(
        Settings.usual("regress", dataset="jump", model="exact", samples=30, degree=5, seed=4)
    )
    expected = [np.sqrt(np.mean((fit(a[:, 0]) - b) ** 2)) for a, b in [(X, y), (X_test, y_test)]]
    assert_allclose([frame["train_error"], frame["test_error"]], expected, rtol=1e-4)


def test_descent_ends_at_the_exact_solution():
    chosen = {"samples": 40, "degree": 6, "l2": 0.01, "l1": 0.02, "optimizer": "gd"}
    exact, trained = (
        unpack(end_of(Settings.usual("regress", model=model, **chosen, lr=0.3), until)["state"])[:7]
        for model, until in [("exact", 0), ("polynomial", 1500)]
    )
    assert_allclose(trained, exact, atol=1e-4)
    assert 0 in trained


@pytest.mark.parametrize("task", ["classify", "regress"])
def test_each_training_point_is_held_out_in_one_fold_and_trains_in_the_others(task):
    settings = Settings.usual(task, samples=43)
    whole = sorted(Problem(settings).train[0][:, 0])
    folds = [Problem(settings, fold=fold + 1) for fold in range(FOLDS)]
    assert sorted(np.concatenate([fold.test[0][:, 0] for fold in folds])) == whole
    assert all(sorted([*fold.train[0][:, 0], *fold.test[0][:, 0]]) == whole for fold in folds)
