import json
import sys
from http.client import HTTPConnection
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from components.api.links import read_link
from components.api.problem import Problem
from components.api.settings import Settings
from components.notebook.live import opening, show
from tests.helpers import unpack
from vfnn_core import VFNNClassifier, make_dataset

X, y = make_dataset("spiral3", 60)


@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("dataset=circles&b.l2=0.1&hide=lr,more", {}),
        ("https://example.org/vfnn/?dataset=circles&b.l2=0.1#top", {"hide": ["lr", "more"]}),
        ({"b.l2": 0.1, "dataset": "sin", "hide": "lr,more"}, {"dataset": "circles"}),
    ],
)
def test_a_link_is_taken_in_any_form(link, keys):
    query = {"dataset": "circles", "b.l2": "0.1", "hide": "lr,more", "embed": "1"}
    assert opening(link, None, None, keys) == read_link(query)


@pytest.mark.parametrize("rows", [X, 1000 * X + 5e4], ids=["as on the page", "far and wide"])
def test_a_model_opens_on_its_own_points_and_scores_them_the_same(rows):
    frame, labels = pd.DataFrame(rows, columns=["a", "b"]), np.array(["x", "y", "z"])[y]
    model = VFNNClassifier(8, n_steps=2, max_epochs=30, extra_dims=1).fit(frame, labels)
    [run] = opening(model, frame, labels, {})["runs"]
    problem = Problem(Settings(**run["settings"]))
    (points, classes), own = problem.train, problem.settings.own
    back = pd.DataFrame(
        {axis.name: axis.offset + axis.scale * points[:, i] for i, axis in enumerate(own.axes)}
    )
    nearest = [np.linalg.norm(rows - row, axis=1).argmin() for row in back.to_numpy()]
    assert_allclose(back, rows[nearest], rtol=1e-5)
    assert np.take(own.classes, classes).tolist() == labels[nearest].tolist()
    state = problem.model.unpack(unpack(run["segments"][0]["state"]))
    scores = problem.model.network().outputs(state, points.T)
    assert_allclose(scores.T, model.decision_function(back), atol=1e-3)


def test_colab_is_given_the_cells_port_and_path_and_no_other_path_is_served(monkeypatch):
    colab = Mock()
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    monkeypatch.setattr("components.notebook.live.jupyter_dash", Mock(active=True, in_colab=True))
    show(dataset="circles")
    [port], given = colab.output.serve_kernel_port_as_iframe.call_args

    def get(path):
        kernel = HTTPConnection("127.0.0.1", port)
        kernel.request("GET", path, headers={"Connection": "close"})
        return kernel.getresponse()

    opened = json.load(get(given["path"].replace("?", "api/link?")))
    assert opened["runs"][0]["settings"]["dataset"] == "circles"
    assert [get(path).status for path in ("/", "/api/link?cell", "/cell-0/?cell")] == [404] * 3


def test_what_cannot_be_shown_is_named():
    wide = np.hstack([X, X])
    model = make_pipeline(StandardScaler(), VFNNClassifier(max_epochs=1)).fit(wide, y)
    for error, cause, arguments, keys in [
        (ValueError, "this model has 4. plot can draw it", (model, wide, y), {}),
        (TypeError, "holds no points", (model,), {}),
        (ValueError, "leave out l2", (model, wide, y), {"l2": 0.1}),
        (ValueError, "l2=5", (), {"l2": 5}),
        (ValueError, "colour. is not a setting", ("colour=red",), {}),
        (TypeError, "only with a fitted model", ("", X, y), {}),
        (RuntimeError, "needs a notebook", (), {}),
    ]:
        with pytest.raises(error, match=cause):
            show(*arguments, **keys)
