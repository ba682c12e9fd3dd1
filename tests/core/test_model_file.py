import datetime
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from vfnn_core import VFNNClassifier, make_dataset

SAMPLE = Path(__file__).parents[1] / "samples" / "model-1.json"
X, y = make_dataset("spiral3", 60)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("labels", [y, y > 0, np.array(["ä", "b", "c"], object)[y]])
def test_a_loaded_model_predicts_and_trains_on_identically(tmp_path, dtype, labels):
    frame = pd.DataFrame((X + 7).astype(dtype), columns=["a", "b"])
    model = VFNNClassifier(np.int64(5), optimizer="adam", extra_dims=1, batch_size=16, max_epochs=4)
    model.fit(frame, labels).save(tmp_path / "model.json")
    loaded = VFNNClassifier.load(tmp_path / "model.json")
    assert loaded.get_params() == model.get_params()
    assert_array_equal(loaded.predict(frame), model.predict(frame))
    for each in (model, loaded):
        each.partial_fit(frame, labels)
    assert loaded.predict_proba(frame).tobytes() == model.predict_proba(frame).tobytes()
    assert loaded.loss_curve_ == model.loss_curve_


def test_format_1_still_predicts_the_same():
    model = VFNNClassifier.load(SAMPLE)
    assert model.classes_.tolist() == ["a", "b", "c"]
    assert_allclose(model.predict_proba([[0.5, -1]]), [[0.2513752, 0.494979, 0.2536457]], atol=1e-6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "newer version"),
        ({"format": "vfnn-run"}, "saved run.*File → Open"),
        ({"format": "vfnn-hand-in"}, "homework"),
        ({"format": "onnx"}, "not a model"),
        ({"classes": ["a", "b", "a"]}, "classes must differ"),
        ({"classes": [1, "1", 2]}, "classes must differ"),
        ({"n_steps": 10**9}, "n_steps"),
        ({"arguments": {"n_steps": 10**9}}, "n_steps"),
        ({"spread": 1e300}, "spread"),
        ({"state": [1.0]}, "state must hold"),
        ({"mix": {"shares": [1], "amount": 1}}, "a share for each class"),
        ({"gamma": -1}, "gamma"),
        ({"arguments": {"colour": 1}}, "colour"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, change, cause):
    path = tmp_path / "bad.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(ValueError, match=f"bad.json was not loaded: .*{cause}"):
        VFNNClassifier.load(path)


@pytest.mark.parametrize("names", [["moon", "crescent"], ["b", "c", "a"], [2, 0, 1]])
def test_renamed_classes_train_on_as_they_were(tmp_path, names):
    path, labels = tmp_path / "model.json", y % len(names)
    model = VFNNClassifier(max_epochs=20).fit(X, labels)
    model.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"classes": names}))
    renamed = VFNNClassifier.load(path).partial_fit(X, np.take(names, labels), classes=names)
    assert_array_equal(renamed.predict_proba(X), model.partial_fit(X, labels).predict_proba(X))
    assert_array_equal(renamed.predict(X), np.take(names, model.predict(X)))


@pytest.mark.parametrize("kind", ["M8[D]", "M8[ns]", "m8[ns]"])
def test_classes_that_a_file_cannot_hold_are_named(tmp_path, kind):
    model = VFNNClassifier(max_epochs=1).fit(X, y.astype(kind))
    with pytest.raises(ValueError, match=r"was not saved.*y.astype\(str\)"):
        model.save(tmp_path / "model.json")
    assert not list(tmp_path.iterdir())


def test_what_could_not_be_loaded_is_not_saved(tmp_path):
    model = VFNNClassifier(max_epochs=1).fit(X, y)
    with pytest.raises(ValueError, match="l2 must be"):
        model.set_params(l2=datetime.date.min).save(tmp_path / "model.json")


@pytest.mark.parametrize("weights", ["balanced", {0: 2, np.int64(2): 0.5}])
def test_class_weights_are_saved(tmp_path, weights):
    VFNNClassifier(class_weight=weights, max_epochs=1).fit(X, y).save(tmp_path / "model.json")
    assert VFNNClassifier.load(tmp_path / "model.json").class_weight == weights
