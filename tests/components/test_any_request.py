"""Whatever is sent to whichever route, the answer is a result or a reason, and never a 5xx."""

import datetime
import json
import re
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.api.display import Display
from components.api.settings import SETTINGS, Settings
from components.api.uploads import TableChoices
from components.api.wire import encode
from components.lab.requests import ResultsRequest, WorkRequest
from components.lab.work import work
from tests.components.damage import spliced, spoiled
from tests.core.workbooks import SHEET, rewritten, saved, workbook
from vfnn_core.experiments import PLANS

SAMPLES = Path(__file__).parents[1] / "samples"
POINTS = np.random.default_rng(0).normal(size=(12, 2)).round(2)
LABELS = [0, 1, 2] * 4
OWN = {"name": "mine", "points": encode(POINTS), "labels": LABELS, "training": 9}
OWN |= {"classes": list("abc"), "axes": [{"name": "x", "offset": 1.0, "scale": 2.0}] * 2}
CURVE = {"name": "mine", "points": encode(POINTS * [1, 0]), "targets": encode(POINTS[:, 1])}
CURVE |= {"training": 9, "axes": OWN["axes"][:1], "target": OWN["axes"][0]}
CURVE |= {"reserved": {"points": CURVE["points"], "values": CURVE["targets"]}}
OUTLINE = {"name": "mine", "columns": 2, "y": LABELS}


@pytest.fixture(scope="module", autouse=True)
def _workbooks_are_read_in_this_process():
    """It is far quicker, and NumPy's warnings count. ``test_readers.py`` tries the other way."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("components.server.routes.is_slow", lambda *_: False)
        yield


def runs():
    for changes, size in (
        ({}, 11),
        ({"dataset": "own", "own": OWN, "optimizer": "adam", "batch": 4}, 52),
        ({"model": "mlp", "layers": 1, "width": 2, "optimizer": "momentum"}, 18),
        ({"task": "generate", "pairing": "random", "churn": 1, "knots": 2, "batch": 7}, 12),
        ({"task": "regress", "dataset": "own", "own": CURVE}, 11),
        ({"task": "regress", "dataset": "wave", "model": "exact", "l1": 0.01}, 8),
    ):
        settings = Settings(gaussians=2, samples=20, **changes).model_dump()
        yield {"settings": settings, "checkpoint": {"epoch": 2, "state": encode(np.ones(size))}}


def scripts():
    for run in runs():
        for state in (None, run["checkpoint"]["state"]):
            changed = {"start": 1, "l2": 0.01, "lr": 1.0, "state": state}
            yield run | {"segments": [{"start": 0, "l2": 0.0, "lr": 0.5}, changed]}


def half_done_jobs():
    for name, job in [*((name, 0) for name in PLANS), *(("comparison", job) for job in (1, 4))]:
        body = {"experiment": name, "job": job, "table": OUTLINE | {"X": encode(POINTS, "<f8")}}
        yield body | {"checkpoint": work(WorkRequest(**body), seconds=0)["checkpoint"]}


def results():
    for name in PLANS:
        body = {"experiment": name, "table": OUTLINE, "view": "", "narrow": False}
        jobs = ResultsRequest(**body, results=[]).jobs[:3]
        yield body | {"results": [[0.5] * job.result_size for job in jobs]}


EXTRAS = {"with_data": True, "with_gradients": True, "with_order": True}
BODIES = {
    "/api/link": [OWN, CURVE],
    "/api/paths": [{"settings": run["settings"]} for run in runs()][-1:],
    "/api/train": [run | {"until": 4, "every": 1, "trail_every": 1} | EXTRAS for run in runs()],
    "/api/landscape": [
        {"settings": run["settings"], "origin": state, "axes": [state] * 2, "spots": encode(POINTS)}
        for run in runs()
        if run["settings"]["optimizer"] == "gd" and run["settings"]["model"] != "exact"
        for state in [run["checkpoint"]["state"]]
    ],
    "/api/final": [run for index, run in enumerate(runs()) if index != 1],
    "/api/script": list(scripts()),
    "/api/open": [json.loads(path.read_text()) for path in sorted(SAMPLES.glob("[mr]*.json"))],
    "/api/homework": [json.loads((SAMPLES / "hand-in-1.json").read_text())],
    "/api/lab/work": list(half_done_jobs()),
    "/api/lab/figure": list(results()),
    "/api/lab/csv": list(results()),
}
"""Good ones, for each route that takes JSON."""
TESTED_BELOW = {"/api/table"}
WITHOUT_A_BODY = re.compile(
    r"/(healthz|api/page|<path:path>|_favicon\.ico|_reload-hash|(_dash-|assets/|static/).*)?"
)


@pytest.fixture(scope="module")
def rules(client):
    return sorted({rule.rule for rule in client.application.url_map.iter_rules()})


@pytest.fixture(autouse=True, scope="module")
def little_work():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("components.server.lab_routes.work", lambda asked: work(asked, seconds=0.002))
        yield


def answer(response):
    """The JSON of a result, or None after checking that a refusal gives its reason."""
    assert response.status_code in (200, 400), response.text
    reply = json.loads(response.text, parse_constant=pytest.fail)
    if response.status_code == 200:
        return reply
    assert 0 < len(reply["error"]) < 1000
    return None


def post(client, route, content):
    return answer(client.post(route, data=content, query_string={"dataset": "own"}))


def test_every_route_is_covered_here(rules):
    assert {rule for rule in rules if not WITHOUT_A_BODY.fullmatch(rule)} == {
        *BODIES,
        *TESTED_BELOW,
    }


@pytest.mark.parametrize("route", BODIES)
def test_the_good_bodies_are_good(client, route):
    assert all(post(client, route, json.dumps(body)) for body in BODIES[route])


@pytest.mark.parametrize("route", BODIES)
@given(data=st.data())
def test_a_body_with_one_fault(client, route, data):
    post(client, route, json.dumps(spoiled(data, data.draw(st.sampled_from(BODIES[route])))))


def test_adams_count_of_updates_may_be_negative(client):
    checkpoint = {"epoch": 0, "state": encode(np.append(np.ones(51), -1e9))}
    assert post(
        client, "/api/train", json.dumps(BODIES["/api/train"][1] | {"checkpoint": checkpoint})
    )


@given(st.data(), st.sampled_from(list(BODIES)))
def test_a_body_with_bytes_changed(client, data, route):
    content = json.dumps(data.draw(st.sampled_from(BODIES[route]))).encode()
    post(client, route, spliced(data, content, st.binary(max_size=4)))


PATH_PARTS = st.text(max_size=6) | st.sampled_from(
    ["", "..", "\0", "x" * 300, "lab", "lessons", "main.mjs", "styles", "dash", "plotly",
     "deps/polyfill@7.12.1.min.js", "a.v1m1.js", "a.v1m1", "__init__.py"]
)  # fmt: skip
HEADERS = st.dictionaries(
    st.sampled_from(["Accept-Encoding", "Range", "If-None-Match", "Content-Type", "Cookie"]),
    st.sampled_from(["", "*", "gzip;q=x", "bytes=9-1", "bytes=0-0", "application/json", "é"]),
)


@given(
    st.data(),
    st.sampled_from(["GET", "GET", "GET", "POST", "HEAD", "OPTIONS", "PUT"]),
    st.lists(PATH_PARTS, min_size=2, max_size=4),
    HEADERS,
    st.sampled_from([b"", b"{}", b"[]", b"\xff", b'{"output": "content.children"}']),
)
def test_any_method_path_and_headers_on_every_route(
    client, rules, data, method, parts, headers, body
):
    first, rest = quote(parts[0]), quote("/".join(parts[1:]))
    query = data.draw(st.dictionaries(st.sampled_from(["path", "v", ""]), PATH_PARTS))
    for rule in rules:
        path = re.sub("<.*?>", first, re.sub("<path:.*?>", rest, rule))
        asked = {"method": method, "headers": headers, "data": body, "query_string": query}
        with client.open("http://localhost" + path, **asked) as response:
            assert response.status_code < 500, path


LINK = {
    **{name: str(value) for name, value in Settings(noise=0.1, h=1, batch=50) if name != "own"},
    **{"gaussians": "1", "epoch": "9", "before": "3:0:1,5:0.01:2", "compare": "1"},
    **{"edit": "4:" + encode(np.ones(7)).rstrip("="), "view": "1,0,0,1,0,0", "hide": "lr,l2"},
}
LINK_KEYS = sorted({*LINK, *SETTINGS, *Display.model_fields})
LINK_TEXTS = st.text(max_size=8) | st.text("0123456789:,.e-", max_size=12)


@given(st.data(), st.sampled_from(["", "b."]), st.sampled_from([None, OWN]))
def test_any_link_opens_with_settings_that_train(client, data, side, own):
    key = data.draw(st.sampled_from(LINK_KEYS))
    text = spliced(data, LINK.get(key, ""), LINK_TEXTS)
    others = data.draw(
        st.dictionaries(st.sampled_from(LINK_KEYS) | st.text(max_size=4), LINK_TEXTS)
    )
    query = LINK | ({"dataset": "own"} if own else {}) | others | {side + key: text}
    link = client.open("/api/link", method="POST" if own else "GET", json=own, query_string=query)
    assert link.status_code == 200
    for run in answer(link)["runs"]:
        assert post(client, "/api/train", json.dumps({"settings": run["settings"], "until": 0}))


ROWS = [["p", "q", "day", "kind"]] + [
    [*point, datetime.date(2024, 1, 1 + row), "abc"[label]]
    for row, (point, label) in enumerate(zip(POINTS.tolist(), LABELS, strict=True))
]
TEXT = "\n".join(",".join(map(str, row)) for row in ROWS).encode()
BOOK = saved(workbook(ROWS))
NAMES = st.sampled_from(["p", "q", "day", "kind", "P ", "", "none"])
CHOICES = st.fixed_dictionaries(
    {"plot": st.sampled_from(["columns", "components", "all"])},
    optional={"label": NAMES, "x": NAMES, "y": NAMES}
    | {"features": st.sampled_from(["", "0", "2,0", "9"]), "gaps": st.booleans()},
)
CELLS = st.sampled_from(
    ["", "0", "-1", "NA", "a", "1e29", "-1e29", "1e-320", "1e308", "1e999", "9" * 20, "1,23,456",
     '"', "\n", "\0", "²", "é" * 300, "A0", "ZZZZZZZZ1", "A4294967296", "s", "e", "d", "B2:A1"]
)  # fmt: skip


def upload(client, content, choices):
    reply = answer(client.post("/api/table", data=content, query_string=choices))
    assert ("data" in reply) != ("error" in reply)
    if "data" in reply and choices["plot"] != "all":
        settings = {"task": reply["task"], "dataset": "own", "own": reply["data"]}
        assert post(client, "/api/train", json.dumps({"settings": settings, "until": 1}))


@given(st.data(), CHOICES)
def test_a_text_table_with_cells_changed(client, data, choices):
    cells = np.array(ROWS, object)
    cells[data.draw(st.slices(len(ROWS))), data.draw(st.slices(4))] = data.draw(CELLS)
    upload(client, "\n".join(",".join(map(str, row)) for row in cells).encode(), choices)


@given(st.data(), st.sampled_from([TEXT, BOOK]), CHOICES)
def test_an_upload_with_bytes_changed(client, data, content, choices):
    upload(client, spliced(data, content, st.binary(max_size=4) | CELLS.map(str.encode)), choices)


@given(st.data(), st.sampled_from([SHEET, SHEET, "xl/workbook.xml", "xl/styles.xml"]))
def test_a_workbook_with_one_value_or_attribute_changed(client, data, part):
    def change(xml):
        spans = [found.span() for found in re.finditer(rb'(?<==")[^"]+|(?<=>)[^<]+', xml)]
        start, end = data.draw(st.sampled_from(spans))
        return xml[:start] + data.draw(CELLS).encode() + xml[end:]

    upload(client, rewritten(BOOK, {part: change}), {"plot": "columns"})


@given(
    st.dictionaries(
        st.sampled_from([*TableChoices.model_fields, "bundled", "z"]), NAMES | st.text()
    )
)
def test_any_choices_for_a_table(client, choices):
    answer(client.post("/api/table", data=TEXT, query_string=choices))
