"""A generator on the page's side: its requests, own data, and the way to and from a notebook."""

import json
import math

import numpy as np
import pytest
from matplotlib import pyplot
from numpy.testing import assert_allclose, assert_array_equal

from components.api.links import read_link
from components.api.messages import Segment, Start, TrainRequest
from components.api.own_data import OwnData
from components.api.problem import Problem
from components.api.saved_runs import open_file
from components.api.scripts import ScriptRequest, write_script
from components.api.settings import Settings
from components.api.training import train_chunk
from components.api.uploads import TableChoices, parse_upload
from components.notebook.live import opening
from tests.helpers import unpack
from vfnn_app import plot
from vfnn_core import VFNNGenerator, make_dataset

X, _ = make_dataset("moons", 60)
UNITS = X * [1, 1000] + [0, 5e6]


def end_of(settings, until, checkpoint=None):
    request = TrainRequest(settings=settings, checkpoint=checkpoint, until=until, every=1000)
    return train_chunk(request, math.inf)["frames"][-1]


def start_of(frame):
    return Start(epoch=frame["epoch"], state=frame["state"])


@pytest.mark.parametrize(
    "changes", [{}, {"pairing": "random", "batch": 7, "jitter": 0.2, "dropout": 0.3}]
)
def test_chunks_and_the_script_give_the_same_run_whatever_the_sampling(changes, tmp_path):
    settings = Settings.usual("generate", samples=30, gaussians=8, l1=0.01, decay=9, **changes)
    whole = end_of(settings, 6)
    assert end_of(settings, 6, start_of(end_of(settings, 2))) == whole
    assert (
        end_of(settings.replace(steps=2, integrator="rk4", churn=1), 6)["state"] == whole["state"]
    )
    request = ScriptRequest(
        settings=settings, segments=[Segment.first(settings)], checkpoint=start_of(whole)
    )
    reply, names = write_script(request), {"print": lambda *_, **__: None}
    exec(reply["script"], names)
    pyplot.close("all")
    assert_array_equal(names["model"].to_file().state, unpack(whole["state"]))
    (tmp_path / "model.json").write_text(reply["files"][reply["modelName"]])
    assert_array_equal(
        VFNNGenerator.load(tmp_path / "model.json").sample(5, 0), names["model"].sample(5, 0)
    )


def test_churn_in_a_link_implies_random_pairs_and_options_that_do_not_apply_change_nothing():
    [run] = read_link({"task": "generate", "churn": "1"}, strict=True)["runs"]
    assert run["settings"]["pairing"] == "random"
    usual = Settings.usual("generate", gaussians=4, samples=20)
    other = usual.replace(elements="vortex", extra=1, h=2.0, flip=0.3, init=0.0, churn=3.0)
    assert end_of(other, 3) == end_of(usual, 3)


def upload(text, **choices):
    return parse_upload(text.encode(), TableChoices(task="generate", **choices))


def test_two_columns_of_a_table_need_no_label():
    rows = "".join(f"{n + 1},{a},{b},{a * b},note\n" for n, (a, b) in enumerate(UNITS))
    reply = upload("id,width,mass,product,remark\n" + rows)
    own = OwnData(**reply["data"])
    assert (reply["features"], own.tasks) == (["width", "mass"], ("generate",))
    restored = own.points.reshape(-1, 2) * [axis.scale for axis in own.axes] + [
        axis.offset for axis in own.axes
    ]
    assert_allclose(np.sort(restored, axis=0), np.sort(UNITS, axis=0), rtol=1e-6, atol=1e-5)
    [run] = read_link({"dataset": "own"}, own, strict=True)["runs"]
    assert 0.3 < end_of(Settings(**run["settings"]), 5)["vote"] <= 1
    assert "two columns" in upload("a,b\n" + "".join(f"{a},x\n" for a in X[:, 0]))["error"]


@pytest.mark.parametrize(
    "points", [X[:2], X[[0] * 20], X * [1, 0]], ids=["one", "identical", "flat"]
)
def test_degenerate_points_give_samples_that_gather_on_them(points):
    own = OwnData(name="few", points=np.float32(points).ravel(), training=len(points) * 4 // 5)
    settings = Settings.usual("generate", dataset="own", own=own, pairing="random", decay=200)
    frame, problem = end_of(settings, 200), Problem(settings)
    samples = problem.data.samples(problem.model, problem.model.unpack(unpack(frame["state"])))
    json.dumps(frame, allow_nan=False)
    assert np.median(abs(samples[:, 1] - points[0, 1])) < 0.2


def test_a_generator_opens_on_the_page_with_its_own_field():
    model = VFNNGenerator(8, max_epochs=20, pairing="random", churn=0.5, random_state=0).fit(UNITS)
    [alone] = open_file(model.to_file().model_dump_json().encode())["runs"]
    [run] = opening(model, UNITS, None, {})["runs"]
    assert alone["segments"][0]["state"] == run["segments"][0]["state"]
    problem = Problem(Settings(**run["settings"]))
    assert (problem.settings.pairing, problem.settings.churn) == ("random", 0.5)
    scales, offsets = np.transpose(
        [[axis.scale, axis.offset] for axis in problem.settings.own.axes]
    )
    points, parameters = problem.train[0], problem.model.unpack(unpack(run["segments"][0]["state"]))
    shown = problem.model.network().field(parameters, 0.4, points.T.copy()).T
    assert_allclose(shown, model.field(points * scales + offsets, 0.4) / scales, atol=1e-4)


@pytest.mark.parametrize("rows", [UNITS, UNITS[:, :1], np.hstack([X, X**2])])
def test_plot_draws_the_generators_own_samples(rows):
    model = VFNNGenerator(8, max_epochs=5, random_state=0).fit(rows)
    real, samples = plot(model, rows).axes[2].collections
    pyplot.close("all")
    assert len(real.get_offsets()) == len(rows)
    if rows.shape[1] <= 2:
        assert_allclose(samples.get_offsets()[:, : rows.shape[1]], model.sample(1000, 0))
