"""Each regularizer against its definition, scikit-learn or a limit that is known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from sklearn.metrics import log_loss

from tests.helpers import finite_differences, like_the_page, objective_and_gradient
from vfnn_core import VFNNClassifier, make_dataset
from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import LayeredModel, polynomial_features
from vfnn_core.model.vfnn import Model
from vfnn_core.training.early_stopping import set_aside
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.regularizers import switched_on

X, y = make_dataset("moons", 60, noise=0.2, flip=0.1)
FIELD = Model(6, 2, n_steps=2, step_size=0.5, gamma=1.0)


def trained(model, flat, epochs=1, rate=1.0, optimizer="gd", rows=X, batch=None, **strengths):
    recipe = Recipe(rate, batch, 5, optimizer, switched_on(strengths))
    start = flat if isinstance(flat, Checkpoint) else Checkpoint.fresh(flat, optimizer)
    trainer = Trainer(model, recipe, rows, y, start)
    for _ in range(epochs):
        trainer.run_epoch()
    return trainer


def random_start(model):
    return np.random.default_rng(0).normal(size=model.n_parameters)


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam"])
def test_l1_shortens_each_vector_after_the_step_and_stops_at_zero(optimizer):
    free, held = (
        trained(FIELD, random_start(FIELD), rate=0.5, optimizer=optimizer, l1=l1).parameters
        for l1 in (0, 2.4)
    )
    lengths = np.linalg.norm(free.vectors, axis=1, keepdims=True)
    assert_allclose(held.vectors, free.vectors / lengths * np.maximum(lengths - 1.2, 0))
    assert 0 < np.count_nonzero(held.vectors.any(axis=1)) < 6
    assert_array_equal(held.centers, free.centers)


def test_l1_on_a_polynomial_finds_the_optimum_that_scipy_does():
    model, features = LayeredModel(degree=3), polynomial_features(X.T, 3).T

    def objective(p):  # the weights as positive and negative parts, then the bias
        scores = features @ (p[:9] - p[9:18]) + p[18]
        return np.logaddexp(0, (1 - 2 * y) * scores).mean() + 0.02 * p[:18].sum()

    best = minimize(objective, np.zeros(19), bounds=[(0, None)] * 18 + [(None, None)], tol=1e-14).x
    ours = trained(model, np.zeros(10), 4000, l1=0.02).parameters.flat
    assert_allclose(ours, [*(best[:9] - best[9:18]), best[18]], atol=1e-4)
    assert (ours == 0).sum() >= 3


@pytest.mark.parametrize(
    ("model", "block", "axis"),
    [
        (FIELD, "vectors", 0),
        (LayeredModel(hidden=(6,)), "weights1", 1),
        (LayeredModel(degree=3), "weights0", 1),
    ],
)
def test_dropout_descends_the_gradient_of_the_thinned_model_beside_the_whole_penalty(
    model, block, axis
):
    flat = random_start(model)
    count = getattr(model.unpack(flat), block).shape[axis]
    kept = Stream.DROPOUT.generator(5).random(count) >= 0.4
    assert 0 < kept.sum() < count

    def objective(at):
        thinned = model.unpack(at.copy())
        getattr(thinned, block)[:] *= np.expand_dims(kept / 0.6, 1 - axis)
        penalty = sum((each**2).sum() for each in model.unpack(at).penalised)
        return objective_and_gradient(model, thinned.flat, X, y)[0] + 0.01 * penalty

    found = trained(model, flat, dropout=0.4, l2=0.01).parameters.flat
    assert_allclose(found, flat - finite_differences(objective, flat), atol=1e-7)


def test_jitter_trains_on_shaken_points_which_stay_in_their_plane():
    model = Model(6, 3, n_steps=2, step_size=0.5, gamma=1.0, extra_dims=1)
    shaken = X + 0.3 * Stream.JITTER.generator(5).standard_normal(X.T.shape).T
    ours = trained(model, random_start(model), rows=model.pad(X), jitter=0.3)
    plain = trained(model, random_start(model), rows=model.pad(shaken))
    assert_allclose(ours.parameters.flat, plain.parameters.flat)


@pytest.mark.parametrize("model", [FIELD, LayeredModel(hidden=(4, 3))])
@pytest.mark.parametrize("batch", [None, 25])
def test_all_at_once_in_chunks_change_no_bit(model, batch):
    options = {"rate": 0.1, "batch": batch, "l1": 0.01, "l2": 0.01, "dropout": 0.3, "jitter": 0.2}
    start = random_start(model).astype("f4")
    halfway = trained(model, start, 3, **options).checkpoint
    whole = trained(model, start, 7, **options).checkpoint.state
    assert trained(model, halfway, 4, **options).checkpoint.state.tobytes() == whole.tobytes()


def test_early_stopping_keeps_the_epoch_that_did_best_on_the_rows_set_aside(tmp_path):
    options = {"early_stopping": True, "validation_fraction": 0.3, "n_iter_no_change": 7}
    model = like_the_page(max_epochs=3000, **options).fit(X, y)
    best = int(np.argmin(model.validation_losses_)) + 1
    assert model.n_iter_ == len(model.loss_curve_) == best + 7 < 3000

    train, aside = set_aside(y, 0.3, 0)
    assert np.bincount(y[aside]).tolist() == np.round(0.3 * np.bincount(y)).tolist()
    plain = like_the_page(max_epochs=best).fit(X[train], y[train])
    assert_array_equal(model.predict_proba(X), plain.predict_proba(X))
    lowest = log_loss(y[aside], model.predict_proba(X[aside]))
    assert min(model.validation_losses_) == pytest.approx(lowest)

    model.save(tmp_path / "model.json")
    loaded = VFNNClassifier.load(tmp_path / "model.json")
    assert loaded.early_stopping is True
    assert loaded.validation_losses_ == model.validation_losses_
    with pytest.raises(ValueError, match="partial_fit cannot stop early"):
        loaded.partial_fit(X, y)


def test_early_stopping_with_no_row_to_spare_says_so():
    with pytest.raises(ValueError, match="sets none of the 4 rows aside"):
        VFNNClassifier(early_stopping=True).fit(X[:4], [0, 1, 0, 1])
