from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.api.problem import Problem
from components.api.settings import Settings
from components.notebook.live import opening
from tests.helpers import unpack
from vfnn_core import VFNNClassifier, VFNNRegressor, make_dataset

SAMPLES = Path(__file__).parents[1] / "samples"


def open_model(client, model, tmp_path):
    model.save(tmp_path / "model.json")
    return client.post("/api/open", data=(tmp_path / "model.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("circles", {"n_steps": 1}),
        ("pinwheel", {"extra_dims": 1}),
        ("circles", {"elements": "all", "n_knots": 3, "n_steps": 3}),
    ],
)
@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (50, 1000)])
def test_a_model_opens_without_points_and_predicts_the_same(
    client, tmp_path, name, field, unit, shift
):
    X, y = make_dataset(name)
    model = VFNNClassifier(8, random_state=0, max_epochs=30, **field).fit(unit * X + shift, y)
    [run] = open_model(client, model, tmp_path).json["runs"]
    [frame], data = run["frames"], run["data"]
    assert data["labels"] == []
    assert frame.keys() == {"epoch", "state", "folded"}

    drawn = Problem(Settings(**run["settings"] | {"dataset": name})).model
    spots = unpack(data["points"]).reshape(-1, 2)
    scores = drawn.network().outputs(drawn.unpack(unpack(frame["state"])), drawn.pad(spots).T)
    offsets, scales = ([axis[key] for axis in data["axes"]] for key in ("offset", "scale"))
    expected = model.decision_function(offsets + scales * spots)
    assert_allclose(scores.T.squeeze(), expected, atol=1e-3)


@pytest.mark.parametrize("name", ["wave", "hills"])
def test_a_regressor_opens_in_its_own_units_and_trains_on(client, tmp_path, name):
    X, y = make_dataset(name, 100)
    X, y = 50 * X + 1000, 9 * y + 100
    model = VFNNRegressor(16, max_epochs=100, random_state=0).fit(X, y)
    [alone] = open_model(client, model, tmp_path).json["runs"]
    assert (alone["settings"]["task"], alone["data"]["training"]) == ("regress", 0)

    [run] = opening(model, X, y, {})["runs"]
    checkpoint = {"epoch": 0, "state": run["segments"][0]["state"]}
    assert checkpoint["state"] == alone["frames"][0]["state"]
    body = {"settings": run["settings"], "checkpoint": checkpoint, "until": 20}
    first, *_, last = client.post("/api/train", json=body).json["frames"]
    squares = 0.8 * first["train_error"] ** 2 + 0.2 * first["test_error"] ** 2
    assert squares == pytest.approx(np.mean((model.predict(X) - y) ** 2), rel=1e-3)
    assert last["train_error"] < first["train_error"]


def test_its_folds_do_not_depend_on_its_unit(client, tmp_path):
    X, y = make_dataset("circles")
    model = VFNNClassifier(8, n_steps=1, random_state=0, max_epochs=100)
    shares = [
        open_model(client, model.fit(unit * X, y), tmp_path).json["runs"][0]["frames"][0]["folded"]
        for unit in (1 / 64, 64)
    ]
    assert shares[0] == pytest.approx(shares[1], abs=0.01)
    assert shares[0] > 0.01


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("model-*.json")), ids=lambda path: path.name)
def test_every_stored_model_opens_and_no_request_scores_it(client, path):
    [run] = client.post("/api/open", data=path.read_bytes()).json["runs"]
    checkpoint = {"epoch": 0, "state": run["frames"][0]["state"]}
    body = {"settings": run["settings"], "checkpoint": checkpoint}
    for route, more in [("train", {"until": 0}), ("final", {})]:
        assert "dataset" in client.post(f"/api/{route}", json=body | more).json["error"]


@pytest.mark.parametrize(
    ("options", "columns", "cause"),
    [({}, [0, 1, 0], "two features"), ({"n_gaussians": 200}, [0, 1], "gaussians: must be")],
)
def test_a_model_past_the_limits_is_refused(client, tmp_path, options, columns, cause):
    X, y = make_dataset("moons")
    model = VFNNClassifier(max_epochs=0, **options).fit(X[:, columns], y)
    assert cause in open_model(client, model, tmp_path).json["error"]
