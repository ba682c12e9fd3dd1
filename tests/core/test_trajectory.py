from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import solve_ivp
from scipy.spatial.distance import cdist
from sklearn.exceptions import NotFittedError

from tests.helpers import finite_differences
from vfnn_core import VFNNClassifier, make_dataset

OF_A_TABLE = Path(__file__).parents[1] / "samples" / "model-1-table.json"
X, y = make_dataset("moons", 40)
X = 3 * X + [50, -7]
OPTIONS = [
    {},
    {"step_size": 0.1},
    {"extra_dims": 2},
    {"elements": "source"},
    {"elements": "vortex", "extra_dims": 1},
    {"elements": "all", "n_knots": 3, "step_size": 0.5},
]


def fitted(**options):
    defaults = {"n_steps": 4, "max_epochs": 30, "random_state": 0}
    return VFNNClassifier(5, **defaults | options).fit(X, y)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_eulers_steps_along_the_field_are_the_trajectory(options):
    model = fitted(**options)
    path, h = model.trajectory(X), options.get("step_size", 1 / 4)
    assert path.shape == (5, 40, 2 + model.extra_dims)
    assert_allclose(path[0], np.pad(X, [(0, 0), (0, model.extra_dims)]))
    assert_array_equal(path[-1], model.transform(X))
    assert_allclose(model.field(X), model.field(path[0]), atol=1e-12)
    for step in range(4):
        assert_allclose(path[step + 1], path[step] + h * model.field(path[step], t=step / 4))


@pytest.mark.parametrize(("integrator", "error"), [("rk4", 1e-5), ("crank-nicolson", 1e-2)])
def test_scipy_follows_the_field_along_the_trajectory(integrator, error):
    model = fitted(integrator=integrator, n_steps=16, n_knots=2, elements="all")
    times = np.linspace(0, 1, 17)
    exact = solve_ivp(
        lambda t, x: model.field([x], min(t, 1))[0], (0, 1), X[0], t_eval=times, rtol=1e-9
    )
    assert_allclose(model.trajectory(X)[:, 0], exact.y.T, atol=error)


def test_the_field_is_its_formula_between_knots():
    model = fitted(n_knots=2)
    vectors = 0.75 * model.vectors_[0] + 0.25 * model.vectors_[1]
    expected = np.exp(-model.gamma_ * cdist(X, model.centers_) ** 2) @ vectors
    assert_allclose(model.field(X, t=0.25), expected)


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize("make", [fitted, lambda: VFNNClassifier.load(OF_A_TABLE)])
def test_the_jacobian_is_the_derivative_of_transform(make):
    model = make()
    rows = 1.01 * model.centers_[:3]
    expected = [finite_differences(lambda x: model.transform([x])[0], row).T for row in rows]
    assert_allclose(model.jacobian(rows), expected, atol=1e-5)


def test_a_model_of_a_table_works_in_the_tables_units():
    model = VFNNClassifier.load(OF_A_TABLE)
    frame = pd.DataFrame(model.centers_[:9] * 1.1, columns=model.feature_names_in_)
    assert_allclose(frame + model.field(frame), model.transform(frame))
    assert_allclose(model.field(model.trajectory(frame)[0]), model.field(frame), atol=1e-12)
    with pytest.raises(ValueError, match="feature names should match"):
        model.field(frame.iloc[:, ::-1])


def test_bad_input_is_named():
    with pytest.raises(NotFittedError):
        VFNNClassifier().field(X)
    with pytest.raises(ValueError, match="t must be a flow time from 0 to 1"):
        fitted().field(X, t=2)
    with pytest.raises(ValueError, match="X has 1 features"):
        fitted().field(X[:, :1])
