import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import log_loss

from components.api.messages import TrainRequest
from components.api.settings import SETTINGS, TASKS, Settings
from components.api.training import train_chunk
from components.api.wire import encode
from tests.helpers import like_the_page, page_run, unpack
from vfnn_core import make_dataset


def post(client, **body):
    return client.post("/api/train", json={"settings": {}, "until": 3} | body)


def test_health(client):
    assert client.get("/healthz").json == {"status": "ok"}


@pytest.mark.parametrize("settings", [{}, {"batch": 64, "l2": 0.001, "dataset": "sin"}])
def test_a_run_over_many_requests_is_the_run_in_one(client, settings):
    checkpoint = None
    for until in (1, 7, 8, 30):
        while not checkpoint or checkpoint["epoch"] < until:
            post(client, settings={"seed": 9})  # someone else's tab
            last = post(client, settings=settings, checkpoint=checkpoint, until=until).json[
                "frames"
            ][-1]
            checkpoint = {"epoch": last["epoch"], "state": last["state"]}
    assert last == page_run(30, **settings)


def test_the_page_and_the_estimator_give_the_same_run():
    frame = page_run(40, dataset="circles", seed=4, batch=100, l2=0.002)
    X, y = make_dataset("circles", random_state=4)
    model = like_the_page(max_epochs=40, random_state=4, batch_size=100, l2=0.002)
    model.fit(X.astype("f4"), y)
    parts = [model.centers_, model.vectors_, model.coef_, model.intercept_]
    assert unpack(frame["state"]).tobytes() == b"".join(part.tobytes() for part in parts)

    X_test, y_test = make_dataset("circles", random_state=4, split="test")
    assert frame["train_loss"] == pytest.approx(log_loss(y, model.predict_proba(X)), rel=1e-4)
    assert frame["test_loss"] == pytest.approx(
        log_loss(y_test, model.predict_proba(X_test)), rel=1e-4
    )
    assert frame["test_accuracy"] == model.score(X_test, y_test)


def test_keyframes_fall_on_multiples_and_on_both_ends():
    reply = train_chunk(TrainRequest(settings=Settings(), until=10, every=4), seconds=np.inf)
    assert [frame["epoch"] for frame in reply["frames"]] == [0, 4, 8, 10]


@pytest.mark.parametrize("seed", range(4))
def test_the_lowest_held_out_loss_up_to_any_keyframe_is_that_of_every_epoch(seed):
    settings = Settings(samples=40, flip=0.2, optimizer="adam", lr=0.1, seed=seed)
    each, few = (
        train_chunk(TrainRequest(settings=settings, until=60, **asked), np.inf)["frames"]
        for asked in ({}, {"every": 7, "with_lowest": True})
    )
    assert [frame["epoch"] for frame in few] == sorted({frame["epoch"] for frame in few})
    for count, last in enumerate(few, 1):
        lowest = min(frame["test_loss"] for frame in each[: last["epoch"] + 1])
        assert min(frame["test_loss"] for frame in few[:count]) == lowest


def test_a_request_out_of_time_still_trains_one_epoch():
    reply = train_chunk(TrainRequest(settings=Settings(), until=20_000, every=50), seconds=0)
    assert [frame["epoch"] for frame in reply["frames"]] == [0, 1]


def test_divergence_ends_on_the_same_good_epoch_however_it_is_chunked():
    settings = Settings(lr=10, gaussians=128, steps=1)
    requests = [TrainRequest(settings=settings, until=500, every=every) for every in (1, 2, 3, 500)]
    replies = [train_chunk(request, np.inf) for request in requests]
    assert all(reply["diverged"] for reply in replies)
    assert all(reply["frames"][-1] == replies[0]["frames"][-1] for reply in replies)
    assert replies[0]["frames"][-1]["train_loss"] < 50


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"settings": {"lr": 99}}, "settings.lr"),
        ({"settings": {"gaussians": "16"}}, "settings.gaussians"),
        ({"settings": {"dataset": "cats"}}, "settings.dataset"),
        ({"settings": {"batch": 1, "steps": 16, "integrator": "rk4"}}, "settings.batch"),
        ({"settings": {"colour": 1}}, "settings.colour"),
        ({"until": -1}, "until"),
        ({"every": 0}, "every"),
        ({"checkpoint": {"epoch": 9, "state": encode(np.zeros(67))}}, "until"),
        ({"checkpoint": {"epoch": 0, "state": "???"}}, "checkpoint.state"),
        ({"checkpoint": {"epoch": 0, "state": encode(np.zeros(5))}}, "checkpoint.state"),
        ({"checkpoint": {"epoch": 0, "state": encode(np.full(67, np.nan))}}, "checkpoint.state"),
        ({"checkpoint": {"epoch": 0, "state": encode(np.full(67, 1e30))}}, "checkpoint.state"),
    ],
)
def test_a_bad_request_names_its_field(client, body, field):
    response = post(client, **body)
    assert response.status_code == 400
    assert response.json["error"].startswith(f"{field}: ")


@pytest.mark.parametrize(
    ("data", "status"),
    [(b"", 400), (b"\xff{", 400), (b"[]", 400), (b" " * 30_000_000, 413)],
    ids=["empty", "binary", "list", "huge"],
)
def test_a_body_that_is_no_request_is_refused(client, data, status):
    response = client.post("/api/train", data=data)
    assert response.status_code == status
    assert response.json["error"].startswith("body: ")


def allowed(setting):
    if setting.choices:
        return st.sampled_from([value for value in setting.choices if value != "own"])
    number = st.integers if setting.whole else st.floats
    return number(100 if setting is SETTINGS["batch"] else setting.low, setting.high)


def settings_of(task):
    chosen = {
        name: st.sampled_from(sorted({*each} - {"own"}))
        for name, each in TASKS[task]["choices"].items()
    }
    chosen |= {"task": st.just(task)}
    others = {name: allowed(row) for name, row in SETTINGS.items() if name not in chosen}
    return st.fixed_dictionaries(chosen, optional=others).map(
        lambda s: (
            s
            | {"degree": s.get("degree", 3) % (100 if s["dataset"] in ("wave", "jump") else 10) + 1}
        )
    )


@given(st.sampled_from([*TASKS]).flatmap(settings_of))
def test_any_allowed_settings_train_to_finite_numbers(client, settings):
    response = post(client, settings=settings, with_data=True)
    assert response.status_code == 200
    json.dumps(response.json, allow_nan=False)
    assert all(np.isfinite(unpack(frame["state"])).all() for frame in response.json["frames"])


def test_a_sparse_reply_has_the_same_figures_and_more_of_them_while_the_loss_falls_fast():
    request = TrainRequest(settings=Settings(), until=400, every=4, at_least_every=20)
    dense, sparse = (
        {frame["epoch"]: frame for frame in train_chunk(request, math.inf, sparse=sparse)["frames"]}
        for sparse in (False, True)
    )
    assert sparse.items() <= dense.items()
    assert set(range(0, 401, 20)) < sparse.keys()
    assert len(sparse) < len(dense) / 3
    for epoch, frame in dense.items():
        shown = sparse[max(each for each in sparse if each <= epoch)]
        assert frame["train_loss"] == pytest.approx(shown["train_loss"], rel=0.25)
