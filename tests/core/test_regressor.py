import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import scale
from sklearn.svm import SVR
from sklearn.utils.estimator_checks import parametrize_with_checks

from tests.helpers import flow_by_hand
from vfnn_core import VFNNClassifier, VFNNRegressor, make_dataset

SAMPLES = Path(__file__).parents[1] / "samples"
X, y = make_dataset("wave", 60)


def small(**changes):
    return VFNNRegressor(**{"n_gaussians": 8, "max_epochs": 60, "random_state": 0} | changes)


@parametrize_with_checks([VFNNRegressor()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_defaults_are_near_an_svm():
    points, target = map(scale, load_diabetes(return_X_y=True))
    ours, svm = (
        cross_val_score(model, points, target).mean()
        for model in (VFNNRegressor(random_state=0), SVR())
    )
    assert ours > svm - 0.02


@pytest.mark.parametrize("seed", range(3))
def test_one_feature_starts_in_a_plane_and_fits_a_wave(seed):
    model = VFNNRegressor(random_state=seed).fit(*make_dataset("wave", 200, random_state=seed))
    assert_allclose(model.trajectory(X)[0], np.column_stack([X, 0 * X]), atol=1e-12)
    assert np.sqrt(np.mean((model.predict(X) - np.sin(np.pi * X[:, 0])) ** 2)) < 0.12


@pytest.mark.parametrize("seed", range(5))
def test_a_few_rows_of_a_plane_are_enough(seed):
    points = np.random.default_rng(seed).normal(size=(224, 2))
    target = points @ [2, -1]
    model = VFNNRegressor(random_state=seed).fit(points[:24], target[:24])
    assert model.score(points[24:], target[24:]) > 0.97


def test_gaussians_that_crowd_on_a_skewed_column_do_not_overshoot():
    skewed = np.random.default_rng(0).lognormal(0, 2, (900, 1))
    assert VFNNRegressor(max_epochs=100).fit(skewed, skewed[:, 0]).score(skewed, skewed) > 0.95


@pytest.mark.parametrize(("unit", "offset"), [(1000, 0), (1, 1e6), (1e-200, 0), (1e140, -1e141)])
def test_the_targets_unit_and_offset_change_nothing(unit, offset):
    points = X.astype("f4")
    predicted = small().fit(points, unit * y + offset).predict(points)
    assert_allclose((predicted - offset) / unit, small().fit(points, y).predict(points), atol=1e-5)


def test_learned_attributes_are_in_the_units_of_x_and_y():
    points, target = make_dataset("hills", 60)
    model = small(n_steps=2).fit(points + 30, 50 * target + 7)
    moved = flow_by_hand(points + 30, model, 2)
    assert_allclose(model.predict(points + 30), moved @ model.coef_ + model.intercept_)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (0 * y + 5, "y is 5 in all 60 samples"),
        (np.where(y > 0, 0.3, 0.1 + 0.2), "nothing to learn"),
        (1e200 * y, "too large"),
        ([np.inf, *y[1:]], "infinity"),
        ([None, np.nan, *y[2:]], "NaN in 2 of its rows"),
        (["low", *y[1:]], "VFNNClassifier"),
        (None, "requires y"),
    ],
)
def test_a_bad_target_is_named(target, cause):
    with pytest.raises(ValueError, match=cause):
        small().fit(X, target)


def test_a_loaded_model_predicts_and_trains_on_identically(tmp_path):
    small(max_epochs=4).fit(X, 9 * y + 100).save(tmp_path / "model.json")
    loaded = VFNNRegressor.load(tmp_path / "model.json").partial_fit(X, 9 * y + 100)
    assert_array_equal(loaded.predict(X), small(max_epochs=5).fit(X, 9 * y + 100).predict(X))


def test_the_stored_regressor_still_predicts_the_same():
    model = VFNNRegressor.load(SAMPLES / "model-3-regressor.json")
    assert_allclose(model.predict([[-0.5], [0.5]]), [91.614998, 108.299929], atol=1e-5)


def test_a_file_of_the_other_kind_or_of_both_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"holds a classifier. Open it with VFNNClassifier.load"):
        VFNNRegressor.load(SAMPLES / "model-1.json")
    with pytest.raises(ValueError, match=r"holds a regressor. Open it with VFNNRegressor.load"):
        VFNNClassifier.load(SAMPLES / "model-3-regressor.json")
    both = json.loads((SAMPLES / "model-3-regressor.json").read_text()) | {"classes": [0, 1]}
    (tmp_path / "both.json").write_text(json.dumps(both))
    with pytest.raises(ValueError, match="either two or more classes, or a target"):
        VFNNRegressor.load(tmp_path / "both.json")
