import json
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[1] / "samples" / "run-1.json"


def sample():
    return json.loads(SAMPLE.read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_whole(client, encoding):
    opened = client.post("/api/open", data=SAMPLE.read_text().encode(encoding)).json
    assert opened["epoch"] == sample()["epoch"]
    assert sample()["display"].items() <= opened["display"].items()
    for run, saved in zip(opened["runs"], sample()["runs"], strict=True):
        assert saved["settings"].items() <= run["settings"].items()
        for key in ("segments", "frames"):
            assert all(a.items() >= b.items() for a, b in zip(run[key], saved[key], strict=True))
        sizes = [frame["field_size"] for frame in saved["frames"]]
        assert [frame["penalties"]["l2"] for frame in run["frames"]] == pytest.approx(sizes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: SAMPLE.read_text()[:900], "incomplete"),
        (lambda: "[" * 100_000, "not JSON"),
        (lambda: '{"cells": []}', "not a run"),
        (lambda: json.dumps(sample() | {"format_version": 99}), "newer version"),
        (lambda: json.dumps(sample() | {"runs": []}), "damaged (runs:"),
        (lambda: SAMPLE.read_text().replace('"gaussians":2', '"gaussians":3'), "must hold"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(client, content, cause):
    response = client.post("/api/open", data=content())
    assert response.status_code == 400
    assert cause in response.json["error"]
