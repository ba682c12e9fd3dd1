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
        ({"format_version": 3}, "newer version"),
        ({"format": "vfnn-run"}, "not a model"),
        ({"state": [1.0]}, "state must hold"),
        ({"gamma": -1}, "gamma"),
        ({"arguments": {"colour": 1}}, "colour"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, change, cause):
    path = tmp_path / "bad.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(ValueError, match=f"bad.json was not loaded: .*{cause}"):
        VFNNClassifier.load(path)
