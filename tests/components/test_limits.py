"""Past each stated limit comes a message that names it, before much memory has been taken.

Uploads are read in this process, where tracemalloc sees them. The workbook reader has a process
and a cap of its own, which ``test_table_limits.py`` tries.
"""

import gzip
import json
import tracemalloc

import numpy as np
import pytest

from components.api.wire import MAX_REQUEST_BYTES, encode
from tests.core.tables import parse
from tests.core.workbooks import SHEET, rewritten, saved, workbook

MB = 10**6
ROWS = [["a", "b", "kind"], *([n + 0.5, 9 - n, "xy"[n % 2]] for n in range(6))]


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr("components.server.routes.is_slow", lambda *_: False)


@pytest.fixture
def refusal(client):
    """Posts a body, and gives the error after checking the memory that it took."""

    def post(route, body):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        tracemalloc.start()
        try:
            response = client.post(f"/api/{route}", data=content)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert response.status_code in ((200, 413) if route == "table" else (400, 413))
        assert peak < 40 * MB
        return response.json["error"]

    return post


def table(rows, columns):
    pair = b"".join(b"77," * (columns - 1) + label for label in (b"a\n", b"b\n"))
    return b"x," * (columns - 1) + b"y\n" + pair * (rows // 2) + pair[: rows % 2 * len(pair) // 2]


def with_cells(xml):
    return rewritten(
        saved(workbook(ROWS)), {SHEET: lambda old: old.replace(b"</sheetD", xml + b"</sheetD")}
    )


def with_value_at(place):
    book = workbook(ROWS)
    book.active[place] = 1
    return saved(book)


UPLOADS = {
    "one row more": (lambda: table(50_001, 2), "50,000 rows"),
    "far more rows": (lambda: table(1_900_000, 2), "50,000 rows"),
    "one column more": (lambda: table(4, 501), "500 columns"),
    "one endless line": (lambda: b"77," * 3_300_000, "500 columns"),
    "ragged rows": (lambda: table(2, 500) + b"7\n" * 40_000, "5,000,000 cells"),
    "a small xlsx of a huge sheet": (
        lambda: with_cells(b"<row><c><v>1</v></c></row>" * 4_000_000),
        "100 MB once unpacked",
    ),
    "gzip": (lambda: gzip.compress(table(2, 3) * 3 * MB), "10 MB once unpacked"),
    "sparse": (lambda: b"1 1:1 400:1\n" * 20_000, "5,000,000 cells"),
    "a value far across": (lambda: with_value_at("ZZ1"), "500 columns"),
}


@pytest.mark.parametrize(("content", "limit"), UPLOADS.values(), ids=UPLOADS)
def test_an_upload(refusal, content, limit):
    error = refusal("table", content())
    assert f"more than {limit}" in error
    assert "vfnn fit" in error


@pytest.mark.parametrize("cell", ["A60000", "SF50000"])
def test_a_value_far_from_the_table_is_named(refusal, cell):
    assert f"far outside its table, at {cell}" in refusal("table", with_value_at(cell))


@pytest.mark.parametrize(("rows", "columns"), [(50_000, 2), (4, 500)])
def test_an_upload_at_a_limit_is_read(rows, columns):
    assert parse(table(rows, columns), limited=True).X.shape == (rows, columns - 1)


def test_a_file_on_disk_has_no_such_limits():
    assert parse(table(4, 501)).X.shape == (4, 500)


def test_the_server_and_the_reader_take_the_same_bytes(client):
    content = table(8, 3)
    content += (b" " * 99_999 + b"\n") * 100
    assert client.post("/api/table", data=content[:MAX_REQUEST_BYTES]).json["rows"] == 8
    with pytest.raises(ValueError, match="more than 10 MB"):
        parse(content[: MAX_REQUEST_BYTES + 1], limited=True)


JSON_ROUTES = ["link", "train", "final", "script", "open", "lab/work", "lab/figure", "lab/csv"]


@pytest.mark.parametrize("route", ["table", *JSON_ROUTES])
def test_a_bodys_bytes(refusal, route):
    assert "at most 10 MB" in refusal(route, b" " * (MAX_REQUEST_BYTES + 1))


@pytest.mark.parametrize("route", JSON_ROUTES)
def test_a_bodys_values(refusal, route):
    assert "100,000 values" in refusal(route, b"[" + b"[]," * 3 * MB + b"[]]")


def test_a_bodys_faults_are_counted_and_not_listed(refusal):
    body = {"settings": {}, "until": 1} | dict.fromkeys(map(str, range(50_000)))
    assert refusal("train", body) == "body: has 50,000 faults"


def own(points=20, classes=2):
    described = {"name": "", "classes": list(map(str, range(classes))), "training": points}
    points += 1
    described["points"] = encode(np.zeros(2 * points))
    return {"dataset": "own", "own": described | {"labels": [0] * points}}


@pytest.mark.parametrize(
    ("at", "past", "limit"),
    [
        ({"gaussians": 128}, {"gaussians": 129}, "gaussians: must be a whole number from 1 to 128"),
        ({"steps": 16}, {"steps": 17}, "steps: must be a whole number from 1 to 16"),
        (
            {"batch": 2, "steps": 16, "integrator": "rk4"},
            {"batch": 1, "steps": 16, "integrator": "rk4"},
            "at most 312 batches",
        ),
        ({"samples": 2000}, {"samples": 2001}, "samples: must be a whole number from 10 to 2000"),
        ({"classes": 10}, {"classes": 11}, "classes: must be a whole number from 3 to 10"),
        (
            own(points=2000),
            own(points=2001),
            "training: Input should be less than or equal to 2000",
        ),
        (own(classes=10), own(classes=11), "classes: List should have at most 10"),
    ],
)
def test_the_playground(client, refusal, at, past, limit):
    assert client.post("/api/train", json={"settings": at, "until": 0}).status_code == 200
    assert limit in refusal("train", {"settings": past, "until": 0})


def test_a_links_changes(client):
    before = ",".join(f"{epoch}:0:1" for epoch in range(1, 5001))
    link = client.get("/api/link", query_string={"before": before}).json
    assert "The changes during the run were left out" in link["problems"][0]


@pytest.mark.parametrize(("what", "most"), [("rows", 2000), ("columns", 100), ("classes", 20)])
def test_the_lab(client, refusal, what, most):
    def body(rows=100, columns=2, classes=2):
        outline = {"name": "", "columns": columns, "y": [row % classes for row in range(rows)]}
        return {"experiment": "grid", "table": outline, "results": []}

    assert client.post("/api/lab/figure", json=body(**{what: most})).status_code == 200
    error = refusal("lab/figure", body(**{what: most + 1}))
    assert f"at most {most} {what}" in error
    assert "vfnn reproduce --data-dir" in error
