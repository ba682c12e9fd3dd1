import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.helpers import like_the_page
from vfnn_core import VFNNClassifier, make_dataset, reference

X, y = make_dataset("moons", 100)


@pytest.mark.parametrize("name", ["moons", "circles", "sin"])
def test_the_playgrounds_defaults_learn_on_every_seed(name):
    for seed in range(20):
        points, labels = make_dataset(name, random_state=seed)
        model = like_the_page(max_epochs=500, random_state=seed).fit(points.astype("f4"), labels)
        assert model.score(*make_dataset(name, random_state=seed, split="test")) >= 0.97


def test_banknotes_are_told_apart(real_tables):
    table = np.loadtxt(real_tables / "banknote.csv", delimiter=",", skiprows=1)
    pipeline = make_pipeline(StandardScaler(), VFNNClassifier(random_state=0))
    assert cross_val_score(pipeline, table[:, :-1], table[:, -1]).mean() >= 0.99


def test_learned_attributes_are_in_the_coordinates_of_x():
    shifted = X + np.array([300, -40])
    model = like_the_page(max_epochs=50).fit(shifted, y)
    moved = reference.flow(shifted, model.centers_, model.vectors_, model.gamma_, 4, 0.25)[-1]
    scores = moved @ model.coef_[0] + model.intercept_[0]
    assert_allclose(model.transform(shifted), moved)
    assert_allclose(model.decision_function(shifted), scores, atol=1e-9)
    assert_allclose(model.predict_proba(shifted)[:, 1], expit(scores))
    assert len(model.loss_curve_) == 50


def test_float32_far_from_the_origin_learns_the_same():
    near, far = X.astype("f4"), (X + 5000).astype("f4")
    expected = like_the_page(max_epochs=100).fit(near, y).predict_proba(near)
    assert_allclose(
        like_the_page(max_epochs=100).fit(far, y).predict_proba(far), expected, atol=0.01
    )


@pytest.mark.parametrize(
    "bad",
    [{"n_gaussians": 0}, {"n_steps": 1.5}, {"step_size": 0}, {"gamma": "wide"}, {"l2": -1},
     {"learning_rate": np.nan}, {"max_epochs": -1}, {"batch_size": 0}, {"init_scale": 0},
     {"random_state": "x"}],
)  # fmt: skip
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        VFNNClassifier(**bad).fit(X, y)


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        (np.where(X > 2, np.nan, X), y, "NaN"),
        (X, y[:-1], "inconsistent"),
        (X, 0 * y, "class"),
        (X, X[:, 0], "continuous"),
    ],
)
def test_bad_data_is_named(points, labels, cause):
    with pytest.raises(ValueError, match=cause):
        VFNNClassifier().fit(points, labels)


def test_divergence_says_what_to_lower_and_leaves_no_model():
    model = VFNNClassifier(learning_rate=50, l2=1)
    with pytest.raises(ValueError, match=r"diverged.*learning_rate"):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)
