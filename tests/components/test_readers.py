"""A large upload is read by a process of its own, so training never waits for it."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from components.api.requests import answer
from components.server import readers, turns
from tests.core.workbooks import saved, workbook

BOOK = saved(workbook([["größe", "b&c", "kind"], *([n, -n, "xy"[n % 2]] for n in range(9))]))
TEXT = b"a,b,kind\n" + b"1.5,2,x\n2,1.5,y\n" * 8000


@pytest.mark.parametrize(
    ("route", "content"),
    [("table?x=b%26c&y=gr%C3%B6%C3%9Fe&name=-m", BOOK), ("table", TEXT), ("table", b"PK")],
    ids=["workbook", "long text", "damaged"],
)
def test_it_needs_no_turn_and_reads_the_same(client, monkeypatch, route, content):
    monkeypatch.setattr(turns, "MOST_LONG", 0)
    with turns.TURNS.take(long=False):
        assert client.post(f"/api/{route}", data=content).json == json.loads(answer(route, content))


def test_a_bundled_table_starts_no_process(client, monkeypatch):
    monkeypatch.setattr(readers, "subprocess", None)
    assert client.post("/api/table?bundled=breast_cancer&plot=all").json["rows"] == 569


def test_a_bad_choice_is_named(client):
    response = client.post("/api/table?plot=nothing", data=BOOK)
    assert response.status_code == 400
    assert response.json["error"].startswith("plot:")


def test_one_that_takes_too_long_is_given_up(client, monkeypatch):
    monkeypatch.setattr(readers, "SECONDS", 0.01)
    assert "took over 0.01 seconds" in client.post("/api/table", data=BOOK).json["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signals.")
def test_training_goes_on_beside_a_reader_and_its_death_is_explained(client):
    others = set(psutil.Process().children())

    def reader():
        while not (started := set(psutil.Process().children()) - others):
            assert not upload.done()
            time.sleep(0.001)
        return started.pop()

    with ThreadPoolExecutor() as pool:
        upload = pool.submit(client.application.test_client().post, "/api/table", data=TEXT)
        (process := reader()).suspend()
        assert client.post("/api/train", json={"settings": {"seed": 7003}, "until": 2}).json[
            "frames"
        ]
        process.kill()
    assert "not enough memory" in upload.result().json["error"]
