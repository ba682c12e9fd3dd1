from urllib.parse import parse_qsl

import numpy as np
import pytest

from components.api.links import read_link
from components.api.problem import Problem
from components.api.settings import Settings
from components.api.wire import encode


def test_good_values_are_read_in_any_letter_case():
    link = read_link({"Dataset": "SIN", "l2": "5e-4", "batch": "all", "utm_source": "mail"})
    assert link["problems"] == []
    assert link["runs"][0]["settings"] == Settings(dataset="sin", l2=0.0005).model_dump()


@pytest.mark.parametrize(
    ("name", "text"),
    [("l2", "7"), ("l2", "1e-9"), ("lr", "nan"), ("gaussians", "3.5"), ("steps", ""),
     ("dataset", "<b>"), ("batch", "0"), ("seed", "-1"), ("epoch", "soon"),
     ("overlay", "x"), ("view", "1,2"), ("hide", "all"),
     ("before", "9:2:1"), ("before", "9:0"),
     ("dropout", "1"), ("jitter", "-1"), ("l1", "7"), ("flip", "0.6"),
     ("before", "9:0:1,4:0:1")],
)  # fmt: skip
def test_a_bad_value_is_named_and_replaced_and_the_rest_is_kept(name, text):
    link = read_link({name: text, "samples": "300"})
    [problem] = link.pop("problems")
    assert f"{name}={text}" in problem
    assert link | {"problems": []} == read_link({"samples": "300"})


def test_an_unknown_key_is_named():
    assert "lambda" in read_link({"lambda": "0.1"})["problems"][0]


def test_an_epoch_raises_the_last_epoch():
    link = read_link({"epoch": "3000"})
    assert link["epoch"] == link["runs"][0]["settings"]["stop"] == 3000


def test_mid_run_changes_become_segments():
    segments = read_link({"l2": "0.05", "before": "10:0:1,30:0.01:1"})["runs"][0]["segments"]
    assert [(each["start"], each["l2"], each["lr"]) for each in segments] == [
        (0, 0, 1), (10, 0.01, 1), (30, 0.05, 0.5),
    ]  # fmt: skip


def test_run_b_differs_only_where_it_says_and_never_in_its_data():
    link = read_link({"dataset": "sin", "lr": "1", "b.steps": "1", "b.dataset": "xor"})
    a, b = (run["settings"] for run in link["runs"])
    assert b == a | {"steps": 1}
    assert "b.dataset" in link["problems"][0]


def test_an_edit_that_was_cut_short_is_named():
    state = encode(np.arange(67)).rstrip("=")
    assert read_link({"edit": f"5:{state}"})["runs"][0]["segments"][1]["start"] == 5
    assert "incomplete" in read_link({"edit": f"5:{state[:-20]}"})["problems"][0]


@pytest.mark.parametrize(
    ("query", "sizes"),
    [
        ("width=8,4,2", [2, 8, 4, 2, 1]),
        ("width=5, 5&features=YY,xx,xx", [2, 5, 5, 1]),
        ("width=8,4&layers=3&features=x,y,sinx", [3, 8, 4, 4, 1]),
        ("width=64&layers=8", [2, *[64] * 8, 1]),
        ("layers=0", [2, 1]),
    ],
)
def test_each_layer_has_its_width(query, sizes):
    [run] = read_link(dict(parse_qsl(f"model=mlp&{query}")), strict=True)["runs"]
    assert Problem(Settings(**run["settings"])).model.widths == sizes


@pytest.mark.parametrize(
    "query",
    [
        "width=8,,2",
        "width=65,1",
        "width=1.5,2",
        "width=" + "1," * 8 + "1",
        "features=z",
        "features=",
    ],
)
def test_a_bad_list_is_named(query):
    assert read_link(dict(parse_qsl(query, keep_blank_values=True)))["problems"]
