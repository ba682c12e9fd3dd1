"""The earlier models, against finite differences and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures

from tests.helpers import finite_differences, objective_and_gradient
from vfnn_core import make_dataset
from vfnn_core.data.streams import Stream
from vfnn_core.model.graph import GRAPH_ACTIVATIONS, descend, passes
from vfnn_core.model.layered import ACTIVATIONS, FEATURE_UNIT, LayeredModel, polynomial_features
from vfnn_core.tasks.classification import Classification, PerceptronRule, probabilities
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.regularizers import L2

TASK = Classification()


def train(model, recipe, X, y, start, epochs):
    trainer = Trainer(model, recipe, X, y, start)
    for _ in range(epochs):
        trainer.run_epoch()
    return trainer


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    "shape",
    [{}, {"degree": 4}, {"hidden": (3, 2, 4, 2)}]
    + [{"hidden": (4, 3), "activation": name} for name in ACTIVATIONS],
)
def test_backpropagation_matches_finite_differences(shape, n_classes):
    X, y = make_dataset("pinwheel", 30, n_classes=n_classes)
    model = LayeredModel(Classification(n_classes).n_outputs, **shape)
    flat = model.start(X, 1)

    def objective(at):
        layers = model.unpack(at)
        chances = probabilities(model.network().outputs(layers, X.T))[y, np.arange(len(y))]
        return -np.log(chances).mean() + 0.03 * sum((W**2).sum() for W in layers.blocks[::2])

    _, gradient = objective_and_gradient(model, flat, X, y, 0.03)
    assert_allclose(gradient, finite_differences(objective, flat), atol=1e-7)


@pytest.mark.parametrize("degree", [2, 3, 10])
def test_features_are_scikit_learns(degree):
    X, _ = make_dataset("moons", 20)
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X / FEATURE_UNIT)
    assert_allclose(polynomial_features(X.T, degree).T, expected)


@pytest.mark.parametrize("degree", [1, 3])
def test_logistic_regression_reaches_scikit_learns_optimum(degree):
    (X, y), l2, model = make_dataset("moons", 100, noise=0.3), 0.01, LayeredModel(degree=degree)
    start = Checkpoint.fresh(model.start(X, 0), "gd")
    ours = train(model, Recipe(TASK, 1.0, None, 0, "gd", [L2(l2)]), X, y, start, 2000).parameters
    theirs = LogisticRegression(C=1 / (2 * l2 * len(y)), tol=1e-10)
    theirs.fit(polynomial_features(X.T, degree).T, y)
    assert_allclose(ours.flat, np.append(theirs.coef_, theirs.intercept_), atol=1e-5)


def test_the_perceptron_makes_scikit_learns_updates():
    (X, y), model = make_dataset("moons", 60), LayeredModel()
    flat = model.start(X, 0)
    ours = train(
        model, Recipe(PerceptronRule(), 0.1, 1, 0), X, y, Checkpoint(0, flat), 1
    ).parameters
    order = Stream.BATCH_ORDER.generator(0, 0).permutation(len(y))
    theirs = Perceptron(eta0=0.1, shuffle=False, max_iter=1, tol=None)
    theirs.fit(X[order], y[order], coef_init=flat[:2].copy(), intercept_init=flat[2:].copy())
    assert not np.allclose(ours.flat, flat)
    assert_allclose(ours.flat, np.append(theirs.coef_, theirs.intercept_), atol=1e-12)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("tanh", "tanh"), ("sigmoid", "logistic"), ("relu", "relu"), ("linear", "identity")],
)
def test_the_forward_pass_is_scikit_learns(ours, theirs):
    X, y = make_dataset("moons", 50)
    other = MLPClassifier((5, 3), theirs, max_iter=20, random_state=0).fit(X, y)
    parts = zip(other.coefs_, other.intercepts_, strict=True)
    flat = np.concatenate([np.append(W.T, b) for W, b in parts])
    model = LayeredModel(hidden=(5, 3), activation=ours)
    scores = model.network().outputs(model.unpack(flat), X.T)
    assert_allclose(probabilities(scores).T, other.predict_proba(X))


@pytest.mark.parametrize("shape", [{}, {"degree": 3}, {"hidden": (4, 4)}])
def test_training_in_chunks_changes_no_bit(shape):
    (X, y), model = make_dataset("moons", 50), LayeredModel(**shape)
    recipe = Recipe(TASK, 0.05, 7, 3, "adam", [L2(0.001)])
    start = Checkpoint.fresh(model.start(X.astype("f4"), 0), "adam")
    halfway = train(model, recipe, X, y, start, 4).checkpoint
    assert_array_equal(
        train(model, recipe, X, y, halfway, 5).checkpoint.state,
        train(model, recipe, X, y, start, 9).checkpoint.state,
    )


@pytest.mark.parametrize("activation", GRAPH_ACTIVATIONS)
def test_the_graphs_derivatives_match_finite_differences(activation):
    at = np.array([0.4, -0.3, 1.7])
    numbers = passes(*at, activation)
    expected = finite_differences(lambda point: passes(*point, activation)["loss"], at)
    assert_allclose([numbers["d_w"], numbers["d_b"], numbers["d_v"]], expected, atol=1e-7)


def test_descending_the_graph_lowers_its_loss():
    assert (np.diff([numbers["loss"] for numbers in descend("sigmoid", 8)]) < 0).all()


def test_a_layer_starts_with_weights_that_keep_a_signals_size():
    model = LayeredModel(hidden=(100, 100))
    start = model.unpack(model.start(np.zeros((1, 2)), 0))
    assert start.weights1.var() == pytest.approx(1 / 100, rel=0.1)
