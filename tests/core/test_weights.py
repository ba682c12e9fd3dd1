import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, recall_score
from sklearn.utils.class_weight import compute_sample_weight

from vfnn_core import VFNNClassifier, make_dataset

X, y = make_dataset("moons", 60, noise=0.3)
WEIGHTS = np.random.default_rng(0).uniform(0.1, 3, len(y))


def quick(**arguments):
    return VFNNClassifier(**{"n_gaussians": 6, "max_epochs": 20, "random_state": 0} | arguments)


@settings(max_examples=15)
@given(
    seed=st.integers(0, 999),
    n_gaussians=st.sampled_from([3, 100]),
    batch_size=st.sampled_from([None, 7]),
    early_stopping=st.booleans(),
    class_weight=st.sampled_from([None, "balanced"]),
)
def test_merged_rows_may_come_in_any_order_repeated_or_weighted(seed, **arguments):
    rng, labels = np.random.default_rng(seed), np.array(["b", "a"])[y]
    counts = rng.integers(0, 4, len(y))
    rows = rng.permutation(np.arange(len(y)).repeat(counts))
    model = quick(merge_duplicates=True, jitter=0.1, random_state=seed, **arguments)
    repeated = model.fit(X[rows], labels[rows]).transform(X)
    assert_allclose(model.fit(X, labels, counts).transform(X), repeated, atol=1e-9)


def test_merging_keeps_the_shares_of_labels_that_disagree():
    points, labels = np.array([[0.0]] * 4 + [[1]] * 5), [1, 0, 0, 0, 1, 1, 0, 1, 1]
    model = quick(merge_duplicates=True, max_epochs=2000).fit(points, labels)
    assert_allclose(model.predict_proba([[0], [1]])[:, 1], [1 / 4, 4 / 5], atol=1e-3)


@settings(max_examples=15)
@given(
    seed=st.integers(0, 999),
    name=st.sampled_from(["moons", "spiral3"]),
    optimizer=st.sampled_from(["gd", "adam"]),
    class_weight=st.sampled_from([None, "balanced", {0: 3}]),
    n_gaussians=st.sampled_from([6, 100]),
)
def test_whole_weights_repeat_rows_in_any_order(seed, name, class_weight, **arguments):
    points, labels = make_dataset(name, 90, random_state=seed)
    counts = np.random.default_rng(seed).integers(0, 5, len(labels))
    model = quick(n_steps=2, l2=0.01, random_state=seed, class_weight=class_weight, **arguments)
    rows = np.random.default_rng(seed).permutation(np.arange(len(labels)).repeat(counts))
    repeated = model.fit(points[rows], labels[rows]).transform(points)
    assert_allclose(model.fit(points, labels, counts).transform(points), repeated, atol=1e-6)


@pytest.mark.parametrize("name", ["moons", "spiral3"])
@pytest.mark.parametrize("batch_size", [None, 30])
def test_with_a_still_field_it_is_weighted_logistic_regression(name, batch_size):
    points, labels = make_dataset(name, 60, noise=0.3)
    weights = WEIGHTS * (1 + 3 * (labels == 0))
    model = quick(n_gaussians=1, l1=100, max_epochs=1500, batch_size=batch_size)
    model.fit(points, labels, weights)
    exact = LogisticRegression(C=np.inf, tol=1e-8).fit(points, labels, weights)
    ours, best = (
        log_loss(labels, each.predict_proba(points), sample_weight=weights)
        for each in (model, exact)
    )
    assert [ours, model.loss_curve_[-1]] == pytest.approx([best, best], rel=0.02)


def test_weights_of_one_change_no_bit():
    model = quick(batch_size=16, early_stopping=True)
    assert_array_equal(model.fit(X, y, np.ones(60)).transform(X), model.fit(X, y).transform(X))


def test_a_row_of_weight_zero_is_not_there_even_for_early_stopping():
    model = quick(early_stopping=True, validation_fraction=0.3)
    expected = model.fit(X, y, WEIGHTS).validation_losses_
    model.fit(np.vstack([[1e6, 0], X]), np.append(1, y), np.append(0, WEIGHTS))
    assert model.validation_losses_ == expected


def test_epochs_of_partial_fit_are_fit():
    stepwise, whole = quick(class_weight="balanced"), quick(class_weight="balanced", max_epochs=3)
    for _ in range(3):
        stepwise.partial_fit(X, y, sample_weight=WEIGHTS)
    assert stepwise.loss_curve_ == whole.fit(X, y, WEIGHTS).loss_curve_


@pytest.mark.parametrize("class_weight", ["balanced", {"b": 5}, {"a": 1, "b": 5, "absent": 2}])
def test_class_weights_are_scikit_learns(class_weight):
    labels = np.where(X[:, 0] > 1, "b", "a")
    expected = quick().fit(X, labels, compute_sample_weight(class_weight, labels)).transform(X)
    assert_allclose(quick(class_weight=class_weight).fit(X, labels).transform(X), expected)


pool, pool_labels = make_dataset("moons", 4000, noise=0.3)
STREAMS = {  # the labels of a batch, from its number and a generator
    "skewed": lambda _, rng: (rng.random(20) < 0.03).astype(int),
    "one class at a time": lambda number, _: np.full(20, int(number % 10 == 4)),
    "unequal batches": lambda number, _: np.full(5, 1) if number % 2 else np.full(200, 0),
}


def batches(stream, count, seed):
    rng = np.random.default_rng(seed)
    by_class = np.array([pool[pool_labels == label] for label in (0, 1)])
    for number in range(count):
        labels = STREAMS[stream](number, rng)
        yield by_class[labels, rng.integers(2000, size=len(labels))], labels


@pytest.mark.parametrize("stream", STREAMS)
def test_a_balanced_stream_finds_both_classes_equally(stream):
    recalls = []
    for seed in range(3):
        model = quick(class_weight="balanced", random_state=seed)
        for batch in batches(stream, 200, seed):
            model.partial_fit(*batch, classes=[0, 1])
        recalls.append(recall_score(pool_labels, model.predict(pool), average=None))
        assert model.n_iter_ == 200
    assert np.min(recalls) > 0.75
    assert np.ptp(np.mean(recalls, axis=0)) < 0.08


@pytest.mark.parametrize(("weights", "odds"), [(None, 1 / 9), ("balanced", 1), ({1: 3}, 3 / 9)])
def test_a_stream_of_single_classes_learns_the_weighted_odds(weights, odds):
    model = quick(n_gaussians=1, l1=100, learning_rate=0.05, class_weight=weights)
    found = []
    for label in np.resize([0] * 9 + [1], 500):
        model.partial_fit([[0.0]], [label], classes=[0, 1])
        found.append(model.intercept_[0])
    assert np.mean(found[-10:]) == pytest.approx(np.log(odds), abs=0.15)


def test_a_class_that_comes_very_late_is_learned_without_divergence(tmp_path):
    path = tmp_path / "model.json"
    quick(class_weight="balanced", max_epochs=100).fit(X, y).save(path)
    long_ago = {"mix": {"shares": [1, 0], "amount": 1e12}}
    path.write_text(json.dumps(json.loads(path.read_text()) | long_ago))
    model = VFNNClassifier.load(path).partial_fit(X[y == 1], y[y == 1])
    assert (model.predict(X[y == 1]) == 1).all()
    assert abs(model.intercept_[0]) < 10


def test_a_balanced_stream_goes_on_exactly_from_a_file(tmp_path):
    whole, saved = (quick(class_weight="balanced", optimizer="adam", batch_size=8) for _ in "ab")
    for batch in batches("one class at a time", 16, 0):
        whole.partial_fit(*batch, classes=[0, 1])
        saved.partial_fit(*batch, classes=[0, 1]).save(tmp_path / "model.json")
        saved = VFNNClassifier.load(tmp_path / "model.json")
    assert_array_equal(saved.predict_proba(X), whole.predict_proba(X))


def test_balancing_finds_more_of_a_rare_class():
    gains = []
    for seed in range(8):
        points, labels = make_dataset("moons", 400, noise=0.4, random_state=seed)
        kept = (labels == 0) | (np.arange(400) < 40)
        test, truth = make_dataset("moons", noise=0.4, random_state=seed, split="test")
        models = [quick(max_epochs=100, class_weight=each) for each in (None, "balanced")]
        plain, balanced = (
            recall_score(truth, each.fit(points[kept], labels[kept]).predict(test))
            for each in models
        )
        gains.append(balanced - plain)
    assert np.median(gains) > 0.2


@pytest.mark.parametrize(
    ("weights", "class_weight", "cause"),
    [
        (-WEIGHTS, None, "negative"),
        (WEIGHTS * np.nan, None, "sample_weight contains NaN"),
        (WEIGHTS[1:], None, "shape"),
        (y, {1: 0}, "Every weight is zero"),
        (None, {"1": 2}, r"class_weight names \['1'\], but the classes are \[0, 1\]"),
    ],
)
def test_bad_weights_are_named(weights, class_weight, cause):
    with pytest.raises(ValueError, match=cause):
        quick(class_weight=class_weight).fit(X, y, weights)


def test_adaboost_improves_on_one_gaussian():
    gains = []
    for seed in range(5):
        data, test = (make_dataset("moons", random_state=seed, split=s) for s in ("train", "test"))
        weak = VFNNClassifier(1, max_epochs=100, random_state=seed)
        boosted = AdaBoostClassifier(weak, n_estimators=20, random_state=seed)
        gains.append(boosted.fit(*data).score(*test) - weak.fit(*data).score(*test))
    assert np.median(gains) > 0.03
