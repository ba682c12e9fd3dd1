"""The exact solutions, beside scikit-learn's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial.legendre import legvander
from numpy.testing import assert_allclose
from sklearn import linear_model

from vfnn_core import make_dataset
from vfnn_core.training.least_squares import lasso_path, ridge_path, solve

STRENGTHS = np.geomspace(1, 1e-4, 9)


def wave(points, degree, seed):
    X, y = make_dataset("wave", points, random_state=seed)
    return legvander(X[:, 0], degree)[:, 1:], y


@pytest.mark.parametrize(("points", "degree"), [(15, 3), (15, 9), (15, 40), (200, 12)])
@pytest.mark.parametrize("seed", range(3))
def test_both_paths_are_scikit_learns(points, degree, seed):
    F, y = wave(points, degree, seed)
    ridge = [linear_model.Ridge(points * l2).fit(F, y).coef_ for l2 in STRENGTHS]
    assert_allclose([*ridge_path(F.T, y, STRENGTHS)], ridge, atol=1e-8)
    lasso = [linear_model.LassoLars(l1 / 2).fit(F, y).coef_ for l1 in STRENGTHS]
    assert_allclose([*lasso_path(F.T, y, STRENGTHS)], lasso, atol=1e-4)


@given(
    st.integers(3, 60),
    st.integers(1, 100),
    st.integers(0, 1000),
    st.sampled_from([0, 1e-5, 1e-3, 1]),
    st.sampled_from([1e-4, 1e-3, 0.01, 0.1, 1]),
)
def test_no_step_lowers_the_objective_at_any_solution(points, degree, seed, l2, l1):
    F, y = wave(points, degree, seed)
    w, b = solve(F.T, y, l2, l1)
    errors = F @ w + b - y
    slopes = 2 * F.T @ errors / points + 2 * l2 * w
    assert errors.mean() == pytest.approx(0, abs=1e-9)
    assert_allclose(slopes[w != 0], -l1 * np.sign(w[w != 0]), atol=1e-3 * l1)
    assert (abs(slopes) < 1.001 * l1).all()


def test_of_many_perfect_fits_it_is_the_shortest():
    F, y = wave(15, 60, 0)
    w, b = solve(F.T, y)
    assert_allclose(F @ w + b, y, atol=1e-9)
    assert_allclose(w, linear_model.Ridge(1e-10).fit(F, y).coef_, atol=1e-6)
