"""Taking turns, the headers, the path prefix and the Compose file."""

import gzip
import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from werkzeug.exceptions import ServiceUnavailable

from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import is_long, train_chunk
from components.application import create_app
from components.server import costly, turns
from scripts.harness import ROOT
from tests.browser.actions import lacking


def order_served(line, kinds):
    """Lines the requests up behind a turn that is taken, and then lets them go."""
    served = []

    def ask(name):
        with line.take(long=name.startswith("long")):
            served.append(name)
            sum(range(10**6))  # work, which is what a long request is charged for

    with ThreadPoolExecutor(len(kinds)) as pool, line.take(long=False):
        for count, name in enumerate(kinds, 1):
            pool.submit(ask, name)
            while line.waiting < count:
                time.sleep(0.001)
    return served


def test_after_one_long_request_the_short_ones_go_first(monkeypatch):
    monkeypatch.setattr(turns, "LONG_SHARE", 1e-6)
    asked = ["long 1", "long 2", "short 1", "long 3", "short 2"]
    assert order_served(turns.Turns(), asked) == [
        "long 1",
        "short 1",
        "short 2",
        "long 2",
        "long 3",
    ]


def test_a_long_request_gives_way_to_short_ones_but_not_to_another_long_one():
    line, served = turns.Turns(), []

    def ask(name):
        with line.take(long=name == "long"):
            served.append(name)

    with ThreadPoolExecutor(3) as pool, line.take(long=True) as give_way:
        give_way()  # nobody is waiting
        for count, name in enumerate(["long", "short 1", "short 2"], 1):
            pool.submit(ask, name)
            while line.waiting < count:
                time.sleep(0.001)
        give_way()
        served.append("resumed")
    assert served == ["short 1", "short 2", "resumed", "long"]


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signals.")
def test_a_costly_run_waits_while_others_are_served_and_outlives_its_process(client, monkeypatch):
    def train(until, **settings):
        return client.post("/api/train", json={"settings": settings, "until": until})

    large = {"gaussians": 128, "steps": 16, "samples": 2000}
    monkeypatch.setattr(costly, "SECONDS", 60)
    here = train_chunk(TrainRequest(settings=Settings(**large), until=1))
    assert train(1, **large).json == here
    [process] = [
        each for each in psutil.Process().children() if "LokyProcess" in str(each.cmdline())
    ]
    assert process.nice() > psutil.Process().nice()

    for seed, release in enumerate([process.resume, process.kill], 1):
        process.suspend()
        monkeypatch.setattr(costly, "SECONDS", 0.01)
        assert train(0, seed=seed, **large).headers["Retry-After"] == "1"
        assert train(2, seed=7002 + seed).status_code == 200
        release()
        monkeypatch.setattr(costly, "SECONDS", 60)
        assert 200 in (train(0, seed=seed, **large).status_code for _ in range(2))

    bad = {"settings": large, "until": 1, "checkpoint": {"epoch": 0, "state": "AAAAAA=="}}
    assert "checkpoint.state" in client.post("/api/train", json=bad).json["error"]


def test_a_request_that_gives_up_leaves_the_line(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    line = turns.Turns()
    with line.take(long=False), pytest.raises(ServiceUnavailable), line.take(long=False):
        pass
    with pytest.raises(ZeroDivisionError), line.take(long=True):
        _ = 1 / 0
    with line.take(long=False):
        assert line.waiting == 0


def test_past_capacity_work_is_refused_with_retry_after_and_the_rest_is_served(client, monkeypatch):
    monkeypatch.setattr(turns, "MOST_SHORT", 0)
    monkeypatch.setattr(turns, "MOST_LONG", 0)
    known, new = ({"settings": {"seed": seed}, "until": 2} for seed in (7001, 7002))
    reply = client.post("/api/train", json=known).json
    with turns.TURNS.take(long=True):
        for path, body in (("train", new), ("lab/work", {"experiment": "grid"})):
            refusal = client.post(f"/api/{path}", json=body)
            assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
            assert "busy" in refusal.json["error"]
        assert client.post("/api/train", json=known).json == reply
        assert client.get("/healthz").status_code == client.get("/").status_code == 200
    assert client.post("/api/train", json=new).status_code == 200


@pytest.mark.parametrize(
    ("settings", "until", "long"),
    [({}, 90, False), ({}, 1000, True), ({"gaussians": 128, "steps": 16}, 60, True)],
)
def test_a_second_of_the_default_run_is_short_and_a_sweep_or_a_large_model_is_long(
    settings, until, long
):
    assert is_long(TrainRequest(settings=Settings(**settings), until=until, every=4)) == long


def test_no_chunk_of_the_default_runs_playback_is_long():
    assert not is_long(TrainRequest(settings=Settings(), until=180, every=4, at_least_every=20))


def test_a_server_is_crowded_while_short_requests_take_a_tenth_of_its_time(monkeypatch):
    now = SimpleNamespace(clock=1000.0, worked=0.0)
    clocks = SimpleNamespace(monotonic=lambda: now.clock, thread_time=lambda: now.worked)
    monkeypatch.setattr(turns, "time", clocks)
    line = turns.Turns()

    def crowded_after(share, long=False):
        for _ in range(100):
            with line.take(long=long):
                now.worked += share / 10
            now.clock += 0.1
        return line.crowded

    assert [crowded_after(share) for share in (0.08, 0.12, 0.08)] == [False, True, False]
    assert not crowded_after(0.9, long=True)


@pytest.mark.parametrize("path", ["/", "/lab", "/nowhere", "/api/page", "/healthz"])
def test_security_headers_let_any_site_embed(client, path):
    headers = client.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe-eval" not in policy
    assert "frame-ancestors" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert not {"X-Frame-Options", "Set-Cookie"} & set(headers.keys())


def test_a_prefix_may_be_stripped_or_passed_on_and_embedding_can_be_limited(monkeypatch):
    monkeypatch.setenv("VFNN_PREFIX", "course/vfnn/")
    monkeypatch.setenv("VFNN_FRAME_ANCESTORS", "https://lms.example.org")
    client = create_app().server.test_client()
    for start in ("", "/course/vfnn"):
        page = client.get(f"{start}/lab")
        assert 'src="/course/vfnn/assets/' in page.text
        assert "frame-ancestors https://lms.example.org" in page.headers["Content-Security-Policy"]
        assert client.post(f"{start}/api/train", json={"settings": {}, "until": 1}).json["frames"]


def test_the_compose_file_is_valid_and_mounts_the_tested_nginx_file():
    program = shutil.which("docker-compose") or lacking("Install docker-compose.")
    config = subprocess.check_output([program, "config", "--format", "json"], cwd=ROOT)
    services = json.loads(config)["services"]
    assert services["app"]["deploy"]["replicas"] > 1
    [volume] = services["proxy"]["volumes"]
    assert volume["source"] == str(ROOT / "deploy" / "nginx.conf")


def test_a_static_file_is_the_same_each_time_for_whoever_asks(client):
    address = re.search(r'src="([^"]*main\.mjs)', client.get("/").text)[1]
    first, again = (client.get(address, headers={"Accept-Encoding": "gzip"}) for _ in range(2))
    assert (again.status, again.headers, again.data) == (first.status, first.headers, first.data)
    assert gzip.decompress(again.data) == client.get(address).data
    assert "immutable" in first.headers["Cache-Control"]
    for headers in ({"Range": "bytes=0-9"}, {"If-None-Match": "*"}):
        other = client.get(address.replace("main", "config"), headers=headers)
        assert (other.status_code, other.data) == (200, (ROOT / "assets/config.mjs").read_bytes())
    assert [client.get(f"{address}x").status_code for _ in range(2)] == [404, 404]


def test_a_chunked_body_past_the_limit_is_refused_on_every_route(client):
    """gunicorn passes such a body on with no length, and marks it so."""

    def post(path, size):
        chunked = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
        return client.post(path, data=b"{}".ljust(size), environ_overrides=chunked)

    paths = [
        rule.rule for rule in client.application.url_map.iter_rules() if "POST" in rule.methods
    ]
    assert {"/api/table", "/api/lab/work"} < set(paths)
    for path in paths:
        assert post(path, 10_000_001).json == {"error": "body: must be at most 10 MB"}, path
    assert "not a hand-in" in post("/api/homework", 1000).json["error"]
    assert post("/api/link", 10_000_000).status_code != 413
