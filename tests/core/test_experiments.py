from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from vfnn_core import VFNNClassifier, make_dataset
from vfnn_core.experiments import PLANS, baselines, comparison, grid, regularization
from vfnn_core.experiments.data import Shape, Table
from vfnn_core.experiments.jobs import advance, complete
from vfnn_core.experiments.journal import Journal
from vfnn_core.experiments.learning_rate import CurveJob
from vfnn_core.experiments.protocols import FULL, LAB, Effort
from vfnn_core.experiments.scores import score
from vfnn_core.experiments.shallow import ShallowFit
from vfnn_core.experiments.sources import bundled
from vfnn_core.experiments.summary import fit_rows, summary_rows
from vfnn_core.training.loop import Checkpoint

TABLES = {name: bundled(name) for name in ("wine", "breast cancer")}
EFFORTS = ("learning_rate", "regularization", "grid", "cost", "comparison", "overfitting")
TINY = replace(LAB, **dict.fromkeys(EFFORTS, Effort(1, 6)))
PIMA = Shape("any name", 8, (500, 268))
UNIT = {"gamma": 1.0, "init_scale": 1.0}


def parts(name, seed, scaler):
    _, X, y, *_ = table = TABLES[name]
    train, test = table.hold_out(seed)
    scaled = scaler.fit(X[train]).transform(X).astype(np.float32)
    return scaled[train], y[train], scaled[test], y[test]


def scores_of(model, X, y, X_test, y_test):
    """By scikit-learn's own metrics."""
    chances = model.fit(X, y).predict_proba(X_test).astype(float)
    truth = np.eye(chances.shape[1])[y_test]
    ranked = slice(1 if chances.shape[1] == 2 else 0, None)
    auc = metrics.roc_auc_score(truth[:, ranked], chances[:, ranked])
    expected = [model.score(X_test, y_test), metrics.mean_squared_error(truth, chances), auc]
    return pytest.approx(expected, abs=1e-5)


def test_scores_count_ties_and_skip_a_class_that_is_not_held_out():
    chances = np.array([[0.6, 0.3, 0.1], [0.6, 0.2, 0.2], [0.3, 0.6, 0.1], [0.2, 0.2, 0.6]])
    y = np.array([0, 1, 1, 0])
    auc = np.mean([metrics.roc_auc_score(y == label, chances[:, label]) for label in (0, 1)])
    mse = metrics.mean_squared_error(np.eye(3)[y], chances)
    assert score(chances, y) == pytest.approx([0.5, mse, auc])


@pytest.mark.parametrize("scaling", ["standard", "min-max"])
def test_held_out_rows_have_no_say_in_the_scaling(scaling):
    table = TABLES["wine"]
    wild = table._replace(X=table.X.copy())
    wild.X[table.hold_out(3)[1]] = 1e30
    assert np.array_equal(wild.split(3, scaling).X, table.split(3, scaling).X)


def test_a_fifth_of_each_class_is_held_out_but_none_of_a_tiny_one():
    table = Table.of("t", np.zeros((72, 1)), ["a"] * 50 + ["b"] * 20 + ["c"] * 2)
    assert np.bincount(table.y[table.hold_out(0)[1]], minlength=3).tolist() == [10, 4, 0]
    assert not np.array_equal(table.hold_out(0)[1], table.hold_out(1)[1])
    with pytest.raises(ValueError, match="two classes of at least 3 different rows"):
        Table.of("t", np.zeros((9, 1)), [0] * 7 + [1] * 2)


@pytest.mark.parametrize("name", TABLES)
def test_the_compared_models_are_the_estimators_that_they_claim_to_be(name, monkeypatch):
    jobs = comparison.plan(TINY, [TABLES[name].shape])
    theirs, _, ours, _, svm, bayes = (complete(replace(job, seed=2), TABLES) for job in jobs)
    standard, first = parts(name, 2, StandardScaler()), jobs[0]
    settings = {"batch_size": first.batch_size, "learning_rate": 0.2575, "max_epochs": 6}
    estimator = VFNNClassifier(first.units, random_state=2, start="playground", **settings, **UNIT)
    split = parts(name, 2, MinMaxScaler())
    assert theirs == scores_of(estimator, *split)

    assert ours == scores_of(VFNNClassifier(random_state=2), *standard)
    X, y, X_test, y_test = standard
    assert bayes == scores_of(GaussianNB(), X.astype(float), y, X_test.astype(float), y_test)
    assert svm[0] == SVC(break_ties=True).fit(X, y).score(X_test, y_test)
    assert svm[1] < 0.06
    assert svm[2] > 0.97
    monkeypatch.setattr(baselines, "_KERNEL_ROWS", 0)
    assert complete(replace(jobs[4], seed=2), TABLES) == pytest.approx(svm, abs=1e-4)


@pytest.mark.parametrize("name", TABLES)
def test_the_shallow_network_trains_as_scikit_learns(name):
    split = TABLES[name].split(0, "standard")
    split = split._replace(X=split.X[::3], y=split.y[::3])  # one batch, so that order is nothing
    fit = ShallowFit(split, hidden=9, epochs=60, seed=0)
    start = fit.first_state()

    class FromOurStart(MLPClassifier):
        def _init_coef(self, fan_in, fan_out, dtype):
            w1, b1, w2, b2 = fit.model.unpack(start.copy()).blocks
            return (w1.T, b1) if fan_out == 9 else (w2.T, b2)

    reference = FromOurStart((9,))
    for _ in range(60):
        reference.partial_fit(split.X, split.y, classes=np.unique(split.y))
    ours = fit.predict_proba(fit.train(Checkpoint(0, start), range(60)), split.X_test)
    assert ours == pytest.approx(reference.predict_proba(split.X_test), abs=2e-3)
    assert abs(ours - fit.predict_proba(start, split.X_test)).max() > 0.1


def test_each_cure_on_a_table_is_the_estimator_with_that_strength():
    X, y, X_test, y_test = parts("wine", 0, StandardScaler())
    jobs = [job for job in PLANS["overfitting"](TINY, [TABLES["wine"].shape]) if job.table]
    for job in jobs[4::4]:
        strength = {job.regularizer: job.strength}
        model = VFNNClassifier(random_state=0, max_epochs=6, **strength).fit(X, y)
        losses = [
            metrics.log_loss(b, model.predict_proba(a)) for a, b in ((X, y), (X_test, y_test))
        ]
        expected = [model.score(X, y), model.score(X_test, y_test), *losses]
        assert complete(job, TABLES) == pytest.approx(expected, abs=1e-5)


def test_a_curve_is_the_estimators_loss_curve():
    job = CurveJob(seed=4, learning_rate=3.0, epochs=120)
    X, y = make_dataset("circles")
    model = VFNNClassifier(8, learning_rate=3.0, max_epochs=120, random_state=4, **UNIT)
    curve = model.fit(X.astype(np.float32), y).loss_curve_
    rows = fit_rows([(job, complete(job, {}))])
    assert [row["loss"] for row in rows] == pytest.approx([curve[r["epoch"] - 1] for r in rows])
    assert (rows[0]["epoch"], rows[-1]["epoch"]) == (1, 120)


def test_the_penalty_unfolds_sin_and_the_picture_shows_it():
    shares = []
    for job in regularization.plan(FULL, [])[:2]:
        result = complete(job, {})
        shown = regularization.picture(job, result)
        (dx_y, dx_x), (dy_y, dy_x) = (np.gradient(part) for part in shown.moved_lattice)
        assert np.mean(dx_x * dy_y - dx_y * dy_x <= 0) == pytest.approx(result[0], abs=0.02)
        sides = shown.line[:2] @ shown.moved_points + shown.line[2] > 0
        assert np.mean(sides == shown.labels) > 0.99
        shares.append(result[0])
    assert shares[0] > 0.2 > 0.05 > shares[1]


@pytest.mark.parametrize("name", PLANS)
def test_pausing_after_every_epoch_changes_no_result(name):
    for job in PLANS[name](TINY, [TABLES["breast cancer"].shape])[:6]:
        if job.epochs > 6:  # our defaults, which the same two classes train
            continue
        reached, pauses = Checkpoint(0, job.prepare(TABLES).first_state()), -1
        while isinstance(reached, Checkpoint):
            fit = job.prepare(TABLES)
            assert (reached.state.dtype, len(reached.state)) == (np.float32, fit.state_size)
            reached, pauses = advance(fit, reached, deadline=0), pauses + 1
        assert pauses == max(0, fit.epochs - 1)
        untimed = slice(2 if name == "cost" else 0, None)
        assert reached[untimed] == complete(job, TABLES)[untimed]
        assert len(reached) == job.result_size


def test_the_full_protocol_holds_the_dissertations_choice_for_pima():
    jobs = grid.plan(FULL, [PIMA])
    assert len(jobs) == 10 * 10 * 5 * 30
    assert (40, 368, 0.2575) in {(j.gaussians, j.batch_size, j.learning_rate) for j in jobs}
    field, shallow, *_ = comparison.plan(FULL, [PIMA])
    assert (field.units, field.batch_size, field.epochs, shallow.epochs) == (40, 368, 5000, 5000)
    assert (field.parameters, shallow.parameters) == (2 * 40 * 8 + 8 + 1, 65 * (8 + 2) + 1)


def test_constant_columns_and_a_class_of_one_row_are_scored():
    tables = {"t": Table.of("t", np.ones((11, 2)), [0] * 7 + [1] * 3 + [2])}
    for job in comparison.plan(TINY, [tables["t"].shape]):
        accuracy, _, auc = complete(job, tables)
        assert (accuracy in (0, 0.5), auc) == (True, 0.5)


def test_a_fit_that_diverges_is_marked_and_left_out_of_the_mean():
    job = grid.plan(TINY, [TABLES["wine"].shape])[0]
    assert complete(replace(job, learning_rate=1e9), TABLES) == []
    results = [[0.5, 0, 0], [], [0.9, 0, 0]]
    done = [(replace(job, seed=seed), result) for seed, result in enumerate(results)]
    assert [row["diverged"] for row in fit_rows(done)] == [False, True, False]
    (row,) = summary_rows(done)
    summary = [row["seeds"], row["accuracy_mean"], row["accuracy_sd"]]
    assert summary == pytest.approx([2, 0.7, 0.08**0.5])


def test_the_journal_survives_a_torn_line_and_forgets_a_changed_table(tmp_path):
    path, wine = tmp_path / "journal", TABLES["wine"]
    first, second, third = grid.plan(TINY, [wine.shape])[:3]
    journal = Journal(path, TABLES)
    journal[first], journal[second] = [0.1, 0.2, 1 / 3], [1, 1, 1]
    path.write_text(path.read_text()[:-5])
    Journal(path, TABLES)[third] = []
    journal = Journal(path, TABLES)
    assert (journal[first], second in journal, journal[third]) == ([0.1, 0.2, 1 / 3], False, [])
    assert first not in Journal(path, {"wine": wine._replace(X=wine.X + 1)})
