import pytest

from vfnn_core import VFNNClassifier, make_dataset


def open_model(client, model, tmp_path):
    model.save(tmp_path / "model.json")
    return client.post("/api/open", data=(tmp_path / "model.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("circles", {}),
        ("pinwheel", {}),
        ("circles", {"elements": "all", "n_knots": 3, "n_steps": 3}),
    ],
)
@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (50, 1000)])
def test_a_model_opens_on_its_data_set_and_scores_the_same(
    client, tmp_path, name, field, unit, shift
):
    X, y = make_dataset(name)
    model = VFNNClassifier(random_state=0, max_epochs=150, **field).fit(unit * X + shift, y)
    [run] = open_model(client, model, tmp_path).json["runs"]
    assert run["settings"]["dataset"] == name
    checkpoint = {"epoch": 0, "state": run["segments"][0]["state"]}
    body = {"settings": run["settings"], "checkpoint": checkpoint, "until": 0}
    [frame] = client.post("/api/train", json=body).json["frames"]
    assert frame["train_accuracy"] == model.score(unit * X + shift, y) > 0.8


@pytest.mark.parametrize(
    ("options", "columns", "cause"),
    [({}, [0, 1, 0], "two features"), ({"n_gaussians": 200}, [0, 1], "gaussians: must be")],
)
def test_a_model_past_the_limits_is_refused(client, tmp_path, options, columns, cause):
    X, y = make_dataset("moons")
    model = VFNNClassifier(max_epochs=0, **options).fit(X[:, columns], y)
    assert cause in open_model(client, model, tmp_path).json["error"]
