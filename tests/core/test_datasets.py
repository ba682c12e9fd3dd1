from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from vfnn_core import make_dataset
from vfnn_core.data.datasets import DATASETS
from vfnn_core.data.scaling import standard_scale


@pytest.mark.parametrize("name", DATASETS)
def test_points_are_scaled_balanced_and_repeatable(name):
    X, y = make_dataset(name, 120, random_state=5)
    assert_allclose(X.mean(axis=0), 0, atol=1e-12)
    assert_allclose(X.std(axis=0), 1.25)
    assert np.ptp(np.bincount(y)) == 0
    assert_array_equal(X, make_dataset(name, 120, random_state=5)[0])
    assert not np.allclose(X, make_dataset(name, 120, random_state=6)[0])


@pytest.mark.parametrize("name", ["moons", "circles", "sin", "xor", "spiral"])
def test_held_out_points_are_a_fresh_draw_that_no_line_separates(name):
    train, test = make_dataset(name), make_dataset(name, split="test")
    assert len(test[0]) == 500
    assert not np.isin(test[0], train[0]).any()
    assert KNeighborsClassifier(1).fit(*train).score(*test) > 0.97
    assert LogisticRegression().fit(*train).score(*test) < 0.92


def test_circles_without_noise_are_two_rings_in_the_ratio_two():
    X, y = make_dataset("circles", noise=0)
    radius = np.linalg.norm(X, axis=1)
    assert_allclose(radius[y == 0], 2 * radius[y == 1].mean())


@pytest.mark.parametrize(
    "bad",
    [{"name": "moon"}, {"n_samples": 1}, {"n_samples": 2.5}, {"noise": -1}, {"noise": np.nan},
     {"random_state": -1}, {"random_state": "x"}, {"split": "valid"}, {"flip": 1}],
)  # fmt: skip
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must"):
        make_dataset(**{"name": "moons"} | bad)


@pytest.mark.parametrize(
    ("name", "theirs"), [("moons", make_moons), ("circles", partial(make_circles, factor=0.5))]
)
@given(st.integers(2, 300), st.floats(0, 1), st.integers(0, 2**32 - 1))
def test_moons_and_circles_are_scikit_learns_draw_for_draw(name, theirs, count, noise, seed):
    X, y = DATASETS[name].draw(count, noise, np.random.default_rng(seed))
    expected = theirs(count, noise=noise, random_state=np.random.default_rng(seed).integers(2**32))
    assert_array_equal(X, expected[0], strict=True)
    assert_array_equal(y, expected[1], strict=True)


def test_standard_scaling_is_scikit_learns_for_constant_columns_too():
    X = np.random.default_rng(0).normal(size=(30, 4)) * [1, 1e-9, 0, 0] + [5, 0, 0.1, 0]
    scaler = StandardScaler().fit(X)
    assert_allclose(standard_scale(X), [scaler.mean_, scaler.scale_], rtol=1e-9)


def test_held_out_points_are_scaled_as_the_training_points_are():
    """Without noise they lie on the very same rings, although three points are off centre."""
    train, test = (make_dataset("circles", 3, noise=0, split=each)[0] for each in ("train", "test"))
    assert cdist(train, test).min(axis=1).max() < 1e-9


@given(
    st.sampled_from(["moons", "pinwheel"]),
    st.integers(10, 200),
    st.floats(0, 0.5),
    st.integers(0, 99),
)
def test_flip_changes_its_share_of_the_training_labels_and_nothing_else(name, count, flip, seed):
    made = partial(make_dataset, name, count, random_state=seed)
    (X, y), (flipped_X, flipped) = made(), made(flip=flip)
    assert_array_equal(X, flipped_X)
    assert np.count_nonzero(y != flipped) == round(flip * count)
    assert set(flipped) <= set(y)
    assert not (made(flip=flip / 2)[1] != y)[flipped == y].any()
    assert_array_equal(made(split="test")[1], made(split="test", flip=flip)[1])


def test_the_final_draw_is_a_third():
    train, test, final = (make_dataset("sin", split=split) for split in ("train", "test", "final"))
    assert not np.isin(final[0], np.vstack([train[0], test[0]])).any()
    assert KNeighborsClassifier(1).fit(*train).score(*final) > 0.97
