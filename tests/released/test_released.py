"""What each release computed is still computed. A result may gain keys, and lose none."""

import json

import pytest

from tests.released.cases import CASES, RESULTS

RECORDED = json.loads(RESULTS.read_text("utf-8"))
COUNTED = {"train_accuracy": 1 / 400, "test_accuracy": 1 / 500, "folded": 2 / 2500}
"""On another processor, a point on a boundary may fall to its other side."""


def assert_holds(found, recorded, where):
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(found[key], value, [*where, key])
    elif isinstance(recorded, list):
        assert len(found) == len(recorded), where
        for index, pair in enumerate(zip(found, recorded, strict=True)):
            assert_holds(*pair, [*where, index])
    elif isinstance(recorded, float):
        room = COUNTED.get(where[-1], 0) + 2e-5
        assert found == pytest.approx(recorded, rel=2e-4, abs=room), where
    else:
        assert found == recorded, where


@pytest.mark.parametrize("name", CASES | RECORDED)
def test_the_result_is_as_released(name):
    assert_holds(json.loads(json.dumps(CASES[name]())), RECORDED[name], [name])
