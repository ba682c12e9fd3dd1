import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from tests.helpers import flow_by_hand, like_the_page
from vfnn_core import VFNNClassifier, make_dataset

X, y = make_dataset("moons", 100)


@pytest.mark.parametrize("name", ["moons", "circles", "sin"])
def test_the_playgrounds_defaults_learn_on_every_seed(name):
    for seed in range(8):
        points, labels = make_dataset(name, random_state=seed)
        model = like_the_page(max_epochs=500, random_state=seed).fit(points.astype("f4"), labels)
        assert model.score(*make_dataset(name, random_state=seed, split="test")) >= 0.97


def test_banknotes_are_told_apart(real_tables):
    table = np.loadtxt(real_tables / "banknote.csv", delimiter=",", skiprows=1)
    pipeline = make_pipeline(StandardScaler(), VFNNClassifier(random_state=0))
    assert cross_val_score(pipeline, table[:, :-1].astype("f4"), table[:, -1]).mean() >= 0.99


def test_learned_attributes_are_in_the_coordinates_of_x():
    shifted = X + np.array([300, -40])
    model = like_the_page(max_epochs=50).fit(shifted, y)
    moved = flow_by_hand(shifted, model, 4)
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
     {"learning_rate": np.nan}, {"max_epochs": -1}, {"batch_size": 0}, {"init_scale": -1},
     {"random_state": "x"}, {"optimizer": "lbfgs"}, {"integrator": "heun"}, {"extra_dims": -1},
     {"l1": -1}, {"dropout": 1}, {"jitter": "x"}, {"early_stopping": "yes"},
     {"validation_fraction": 0}, {"n_iter_no_change": 0}, {"elements": "wind"}, {"n_knots": 0},
     {"max_change": -1}, {"n_steps": 10**9}, {"class_weight": "even"}, {"class_weight": {0: -1}},
     {"merge_duplicates": "yes"}, {"start": "page"}, {"momentum": 1}, {"schedule": "linear"},
     {"decay": 0}],
)  # fmt: skip
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        VFNNClassifier(**bad).fit(X, y)


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        (np.where(X > 2, np.nan, X), y, "NaN"),
        (1e200 * X, y, "overflows"),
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


OPTIONS = [
    {"l1": 1e-4, "dropout": 0.1},
    {"integrator": "rk4", "optimizer": "adam", "extra_dims": 1},
    {"elements": "all", "n_knots": 2, "n_steps": 2, "max_change": 1.0},
    {"class_weight": "balanced"},
    {"jitter": 0.01, "batch_size": 50, "merge_duplicates": True},  # these draw for each row
]


@parametrize_with_checks(
    [VFNNClassifier(), *(VFNNClassifier(8, max_epochs=60, **each) for each in OPTIONS)]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_the_defaults_are_near_an_svm(load):
    points, labels = load(return_X_y=True)
    ours, svm = (
        cross_val_score(make_pipeline(StandardScaler(), model), points.astype("f4"), labels).mean()
        for model in (VFNNClassifier(random_state=0), SVC())
    )
    assert ours > svm - 0.02


def test_grid_search_on_a_data_frame_with_text_labels():
    iris = load_iris(as_frame=True)
    labels = pd.Series(iris.target_names[iris.target])
    pipeline = make_pipeline(StandardScaler(), VFNNClassifier(8, random_state=0))
    search = GridSearchCV(pipeline, {"vfnnclassifier__max_epochs": [0, 200]}).fit(iris.data, labels)
    assert search.best_params_ == {"vfnnclassifier__max_epochs": 200}
    assert np.mean(search.predict(iris.data) == labels) > 0.9
    assert search.best_estimator_[-1].coef_.shape == (3, 4)


@pytest.mark.parametrize(
    ("optimizer", "unit"),
    [("gd", 1e-4), ("gd", 1e5), ("momentum", 1e5), ("adam", 100)],  # Adam's ε has a unit of its own
)
def test_the_defaults_do_not_depend_on_the_datas_unit(optimizer, unit):
    model = VFNNClassifier(max_epochs=30, optimizer=optimizer, random_state=0)
    expected = model.fit(X, y).predict_proba(X)
    assert_allclose(model.fit(unit * X, y).predict_proba(unit * X), expected, atol=0.001)


def test_epochs_of_partial_fit_are_fit():
    options = {"optimizer": "adam", "batch_size": 30, "random_state": 1, "max_epochs": 6}
    stepwise, whole = VFNNClassifier(**options), VFNNClassifier(**options).fit(X, y)
    for _ in range(6):
        stepwise.partial_fit(X, y)
    assert stepwise.loss_curve_ == whole.loss_curve_
    assert stepwise.centers_.tobytes() == whole.centers_.tobytes()
    with pytest.raises(ValueError, match=r"not among the classes: \[2\]"):
        stepwise.partial_fit(X, 2 * y)


def test_a_fixed_gamma_warns_only_if_it_reaches_few_points():
    model = VFNNClassifier(16, gamma=1.0, max_epochs=1)
    with pytest.warns(UserWarning, match="too far from every gaussian") as caught:
        model.fit(100 * X, y)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        model.fit(X, y)


def test_verbose_shows_progress(capsys):
    VFNNClassifier(max_epochs=7, verbose=True).fit(X, y)
    assert "7/7" in capsys.readouterr().err


def test_prediction_works_in_blocks():
    model, many = VFNNClassifier(max_epochs=5).fit(X, y), np.tile(X, (2000, 1))
    tracemalloc.start()
    found = model.predict_proba(many)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < found.nbytes + 10e6
    assert_allclose(found, np.tile(model.predict_proba(X), (2000, 1)))


def test_past_16_mb_training_keeps_one_steps_gaussians_at_a_time():
    points = np.random.default_rng(0).normal(size=(4000, 2)).astype("f4")
    model = VFNNClassifier(32, n_steps=64, max_epochs=1)  # all the steps' would take 33 MB
    tracemalloc.start()
    model.fit(points, points[:, 0] > 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8e6


def test_the_docstring_describes_every_argument():
    assert [
        n for n in VFNNClassifier().get_params() if f" {n} : " not in VFNNClassifier.__doc__
    ] == []


def test_a_huge_penalty_stills_the_field_at_the_automatic_rate():
    assert abs(VFNNClassifier(l2=1000, max_epochs=50).fit(X, y).vectors_).max() < 1e-3


def test_a_last_update_that_diverges_is_caught():
    with pytest.raises(ValueError, match="diverged at epoch 1"):
        VFNNClassifier(learning_rate=1e9, max_epochs=1, random_state=0).fit(X, y)


@pytest.mark.parametrize("selector", [RFE, SelectFromModel])
def test_with_a_still_field_a_selector_ranks_the_features_by_coef(selector):
    noisy = np.column_stack([np.random.default_rng(0).normal(size=len(X)), X[:, 1]])
    model = VFNNClassifier(1, l1=100, max_epochs=200, random_state=0)
    assert selector(model).fit(noisy, y).get_support().tolist() == [False, True]


@pytest.mark.parametrize(
    "method", ["predict", "predict_proba", "decision_function", "transform", "trajectory", "field"]
)
@pytest.mark.parametrize(("dtype", "huge"), [("f4", 1e39), ("f8", 1.7e308)])
def test_an_overflow_is_named_and_a_far_point_is_not(method, dtype, huge):
    model = VFNNClassifier(max_epochs=20, random_state=0).fit(X.astype(dtype), y)
    with pytest.raises(ValueError, match="overflows"):
        getattr(model, method)([[0, 0], [huge, 0]])
    assert np.isfinite(getattr(model, method)([[1e25, 0]])).all()
