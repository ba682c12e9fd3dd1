import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris

from components.api.wire import UNSCALED, encode
from components.lab.requests import WorkRequest
from components.lab.work import work
from tests.helpers import page_run
from vfnn_core.experiments import PLANS
from vfnn_core.experiments.data import Table
from vfnn_core.experiments.jobs import complete
from vfnn_core.experiments.protocols import LAB

X, Y = load_iris(return_X_y=True)
OUTLINE = {"name": "=1+1<b>", "columns": 4, "y": Y.tolist()}
TABLE = OUTLINE | {"X": encode(X, UNSCALED)}


def post(client, route, **body):
    return client.post(f"/api/lab/{route}", json=body)


def usual_jobs(name):
    return WorkRequest(experiment=name).jobs


def test_requests_add_up_to_the_results_of_whole_fits(client):
    results, checkpoint = [], None
    while len(results) < 6:
        body = {"table": TABLE, "job": len(results), "checkpoint": checkpoint}
        reply = post(client, "work", experiment="comparison", **body).json
        results, checkpoint = results + reply["results"], reply["checkpoint"]
    table = Table.of("t", X, Y)
    jobs = PLANS["comparison"](LAB, [table.shape])[:6]
    assert results[:6] == [complete(job, {"t": table}) for job in jobs]


@pytest.mark.parametrize("job", range(5))
def test_with_no_time_a_request_takes_one_step_of_any_model(job):
    checkpoint = None
    for epoch in range(3):
        body = {"experiment": "comparison", "job": job, "checkpoint": checkpoint}
        reply = work(WorkRequest.parse(json.dumps(body).encode()), seconds=0)
        checkpoint = reply["checkpoint"]
        assert (reply["results"], checkpoint["epoch"]) == ([], epoch)


def test_each_heat_map_cell_is_the_mean_or_spread_of_its_own_jobs(client):
    jobs = usual_jobs("grid")
    results = [[0, job.gaussians + job.seed * job.batch_size, 0] for job in jobs]
    figure = post(client, "figure", experiment="grid", results=results, view="mse").json
    maps = [trace for trace in figure["data"] if trace["type"] == "heatmap"]
    assert len(maps) == 6
    batches, gaussians = np.meshgrid(*(np.array(maps[0][axis], int) for axis in "xy"))
    assert np.allclose(maps[0]["z"], gaussians + batches)  # the seeds are 0, 1 and 2
    assert np.allclose(maps[5]["z"], batches)
    assert "best cell has 15 gaussians, batches of 45 " in figure["findings"]


@pytest.mark.parametrize("name", PLANS)
@pytest.mark.parametrize("value", [None, 0, -1e30, 0.5])
def test_any_results_give_a_figure_in_valid_json(client, name, value):
    jobs = usual_jobs(name)
    for count in (0, 1, len(jobs)):
        results = [[] if value is None else [value] * job.result_size for job in jobs[:count]]
        reply = post(client, "figure", experiment=name, results=results, narrow=count == 1)
        figure = json.loads(reply.text, parse_constant=pytest.fail)
        assert figure["jobs"] == len(jobs)
        assert ("diverged" in figure["findings"]) == (value is None and count > 0)


def test_a_column_of_unix_times_keeps_its_seconds(client):
    rows = [f"{1_700_000_000 + second},{'ab'[second >= 30]}" for second in range(60)]
    reply = client.post("/api/table?plot=all", data="\n".join(["time,kind", *rows]))
    jobs = PLANS["comparison"](LAB, [Table.of("t", np.zeros((60, 1)), [0, 1] * 30).shape])
    job = next(at for at, job in enumerate(jobs) if job.model == "SVM")
    body = {"experiment": "comparison", "table": reply.json["data"]["table"], "job": job}
    answer = {"results": [], "checkpoint": None}
    while not answer["results"]:
        answer = post(client, "work", **body, checkpoint=answer["checkpoint"]).json
    assert answer["results"][0][0] > 0.9


@pytest.mark.parametrize("scores", [[0], [0.5], [1], [1, 1, 1, 1, 0.2]])
def test_the_comparisons_axes_hold_every_score_and_stay_within_0_and_1(client, scores):
    results = [[scores[job.seed % len(scores)]] * 3 for job in usual_jobs("comparison")]
    layout = post(client, "figure", experiment="comparison", results=results).json["layout"]
    for axis in ("xaxis", "xaxis2", "xaxis3"):
        low, high = layout[axis]["range"]
        assert 0 <= low <= min(scores) <= max(scores) <= high <= 1
        assert low < high


def test_overfittings_generated_case_is_the_playgrounds_run():
    case = {"samples": 60, "noise": 0.2, "flip": 0.1, "gaussians": 32, "gamma": 2, "seed": 3}
    for job in WorkRequest(experiment="overfitting", generated=True).jobs[2:17:4]:
        frame = page_run(20, **case, **{job.regularizer: job.strength})
        result = complete(replace(job, seed=3, epochs=20), {})
        assert result == pytest.approx([frame[name] for name in job.MEASURES])


def test_overfittings_curves_and_gains_come_from_their_own_jobs(client):
    jobs = usual_jobs("overfitting")
    held_out = [0.8 + job.seed / 100 + 0.05 * (job.strength == 0.02) for job in jobs]
    results = [[1, each, 0, job.strength] for job, each in zip(jobs, held_out, strict=True)]
    figure = post(client, "figure", experiment="overfitting", results=results).json
    training, l2, *_ = (trace for trace in figure["data"] if trace["x"])
    assert training["y"] == [1] * 5
    assert l2["y"] == pytest.approx([0.82, 0.82, 0.87, 0.82, 0.82])
    assert l2["error_y"]["array"] == pytest.approx([np.std(range(5), ddof=1) / 100] * 5)
    assert "100.0% and the held-out accuracy is 82.0%" in figure["findings"]
    assert "L2 +5.0 ± 0.0 at 0.02; L1 +5.0 ± 0.0 at 0.02; Dropout +0.0" in figure["findings"]
    figure = post(client, "figure", experiment="overfitting", results=results, view="loss").json
    assert figure["data"][-1]["y"] == pytest.approx([0, 0.15, 0.3, 0.6, 1.5])


def test_a_tables_name_stays_text(client):
    body = {"experiment": "comparison", "table": OUTLINE, "results": [[0.75, 0.125, 1]]}
    (row,) = csv.DictReader(io.StringIO(post(client, "csv", **body).json["csv"]))
    assert (row["table"], row["accuracy"], row["mse"]) == ("'=1+1<b>", "0.75", "0.125")
    figure = post(client, "figure", **body).json
    assert "1+1" not in json.dumps([figure["data"], figure["layout"]])


def state(size, value=0.0, epoch=1):
    return {"epoch": epoch, "state": encode(np.full(size, value))}


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("work", {"experiment": "other"}, "experiment"),
        ("work", {"job": 144}, "job: must be less than 144"),
        ("work", {"checkpoint": state(3)}, "checkpoint.state: must hold 931"),
        ("work", {"checkpoint": state(931, 1e30)}, "checkpoint.state: the numbers are too large"),
        ("work", {"checkpoint": state(931, epoch=61)}, "checkpoint.epoch"),
        ("work", {"table": TABLE | {"columns": 5}}, "table.X"),
        ("work", {"table": TABLE | {"X": encode(X * np.inf, UNSCALED)}}, "table.X: must hold fin"),
        ("work", {"table": TABLE | {"X": encode(X * 1e300, UNSCALED)}}, "table.X: must hold no"),
        (
            "work",
            {"table": TABLE | {"y": [0] * 148 + [1, 1]}},
            "table.y: The Lab needs two classes",
        ),
        ("figure", {"results": [[1, 2]]}, "results.0"),
        ("figure", {"results": [], "view": "f1"}, "view"),
        ("csv", {"results": [[]] * 145}, "results: must be at most 144"),
    ],
)
def test_bad_requests_are_refused_by_field(client, route, body, message):
    reply = post(client, route, **{"experiment": "grid"} | body)
    assert reply.status_code == 400
    assert message in reply.json["error"]
