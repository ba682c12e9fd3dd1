"""Each regularizer against its definition, scikit-learn or a limit that is known."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from sklearn.metrics import log_loss

from tests.helpers import finite_differences, like_the_page, objective_and_gradient
from vfnn_core import VFNNClassifier, make_dataset
from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import LayeredModel, polynomial_features
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.tasks.classification import Classification
from vfnn_core.training.early_stopping import set_aside
from vfnn_core.training.loop import Checkpoint, Recipe, Trainer
from vfnn_core.training.optimizers import OPTIMIZERS
from vfnn_core.training.regularizers import L1, REGULARIZERS, Penalty, Update, switched_on

TASK = Classification()
X, y = make_dataset("moons", 60, noise=0.2, flip=0.1)
FIELD = FieldModel(6, 2, n_steps=2, step_size=0.5, gamma=1.0)


def trained(model, flat, epochs=1, rate=1.0, optimizer="gd", rows=X, batch=None, **strengths):
    recipe = Recipe(TASK, rate, batch, 5, optimizer, switched_on(strengths))
    start = flat if isinstance(flat, Checkpoint) else Checkpoint.fresh(flat, optimizer)
    trainer = Trainer(model, recipe, rows, y, start)
    for _ in range(epochs):
        trainer.run_epoch()
    return trainer


def random_start(model):
    return np.random.default_rng(0).normal(size=model.n_parameters)


@pytest.mark.parametrize("name", [n for n, k in REGULARIZERS.items() if issubclass(k, Penalty)])
@pytest.mark.parametrize("model", [FIELD, replace(FIELD, n_knots=3), LayeredModel(hidden=(3,))])
def test_a_penalty_pulls_down_the_slope_of_its_own_value(name, model):
    flat, penalty = random_start(model), REGULARIZERS[name](0.3)
    slope = model.unpack(
        finite_differences(lambda at: penalty.value(model, model.unpack(at)), flat)
    )
    model.precondition(slope)
    free, held = (trained(model, flat, rate=1e-3, **{name: s}).parameters.flat for s in (0, 0.3))
    assert slope.flat.any()
    assert_allclose((free - held) / 1e-3, slope.flat, atol=1e-3)


RATES = {"gd": 1.0, "momentum": 0.1, "adam": 0.01, "adamw": 0.01}


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("degree", [1, 3])
def test_l1_on_a_polynomial_finds_the_optimum_that_scipy_does(optimizer, degree):
    model, features = LayeredModel(degree=degree), polynomial_features(X.T, degree).T
    count = features.shape[1]

    def objective(p):  # the weights as positive and negative parts, then the bias
        scores = features @ (p[:count] - p[count:-1]) + p[-1]
        return np.logaddexp(0, (1 - 2 * y) * scores).mean() + 0.02 * p[:-1].sum()

    bounds = [(0, None)] * 2 * count + [(None, None)]
    best = minimize(objective, np.zeros(len(bounds)), bounds=bounds, tol=1e-14).x
    best = np.append(best[:count] - best[count:-1], best[-1])
    ours = trained(model, np.zeros(count + 1), 3000, RATES[optimizer], optimizer, l1=0.02)
    assert_allclose(ours.parameters.flat, best, atol=1e-3)
    assert_array_equal(ours.parameters.flat == 0, best == 0)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(
    "model",
    [
        FIELD,
        FieldModel(4, 2, n_steps=2, step_size=0.5, gamma=1.0, elements="all", n_knots=2),
        LayeredModel(hidden=(3,)),
    ],
    ids=["pushes", "all elements and knots", "mlp"],
)
def test_l1_comes_to_rest_where_the_optimality_conditions_hold(model, optimizer):
    """The gradient is −λ₁·V/‖V‖ at a vector that is left, and at most λ₁ long at one that is 0."""
    start, l1 = trained(model, model.start(X, 0), 50).parameters.flat, 0.02
    rates = model.unpack(np.zeros_like(start))  # a head that may grow never rests
    for block in rates.penalised:  # the rates within one vector differ, as the estimator's do
        block[:] = RATES[optimizer] * np.linspace(0.5, 1, block.shape[-1])
    rest = trained(model, start, 1500, rates.flat, optimizer, l1=l1).parameters
    gradient = model.unpack(objective_and_gradient(model, rest.flat, X, y)[1])
    model.precondition(gradient)
    assert any(block.any() for block in rest.penalised)
    assert not all(block.all() for block in rest.penalised)
    for values, slopes in zip(rest.penalised, gradient.penalised, strict=True):
        lengths = model.lengths(values)
        misses = model.lengths(slopes + l1 * values / np.where(lengths, lengths, 1))
        assert (misses <= np.where(lengths, 0.01 * l1, l1)).all()


@given(st.integers(0, 999))
def test_l1s_step_is_the_proximal_one_however_unequal_the_scales(seed):
    rng = np.random.default_rng(seed)
    update = Update(FIELD, FIELD.unpack(rng.normal(size=FIELD.n_parameters)), 0)
    update.parameters.flat *= 10 ** rng.uniform(-4, 2, FIELD.n_parameters)
    update.reach = 10 ** rng.uniform(-6, 4, FIELD.n_parameters)
    before = update.parameters.vectors.copy()
    L1(1).after_step(update)
    scales = FIELD.unpack(update.reach).vectors
    for old, new, scale in zip(before, update.parameters.vectors, scales, strict=True):
        if new.any():
            assert_allclose((old - new) / scale, new / np.linalg.norm(new), atol=1e-5)
        else:
            assert np.linalg.norm(old / scale) <= 1 + 1e-5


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
    model = FieldModel(6, 3, n_steps=2, step_size=0.5, gamma=1.0, extra_dims=1)
    shaken = X + 0.3 * Stream.JITTER.generator(5).standard_normal(X.T.shape).T
    ours = trained(model, random_start(model), rows=model.pad(X), jitter=0.3)
    plain = trained(model, random_start(model), rows=model.pad(shaken))
    assert_allclose(ours.parameters.flat, plain.parameters.flat)


@pytest.mark.parametrize("model", [FIELD, LayeredModel(hidden=(4, 3))])
@pytest.mark.parametrize("batch", [None, 25])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_all_at_once_in_chunks_change_no_bit(model, batch, optimizer):
    options = {"rate": 0.1, "batch": batch, "l1": 0.01, "l2": 0.01, "dropout": 0.3, "jitter": 0.2}
    options["optimizer"] = optimizer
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
