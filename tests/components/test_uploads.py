import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, load_wine
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from components.lab.gathering import gather
from components.lab.requests import WorkRequest
from tests.core.tables import SAMPLES
from tests.helpers import page_run, unpack


def upload(client, content=b"", **choices):
    response = client.post("/api/table", data=content, query_string=choices)
    assert response.status_code == 200
    return response.json


def as_csv(header, rows):
    return "\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()


def all_rows(own):
    """The training, held-out and reserved points, and their classes or targets."""
    reserved = own["reserved"] or {"points": "", "values": ""}
    points = np.append(unpack(own["points"]), unpack(reserved["points"])).reshape(-1, 2)
    return points, np.append(own["labels"] or unpack(own["targets"]), unpack(reserved["values"]))


def test_plotted_columns_are_scaled_on_the_training_part_and_keep_their_units(client):
    own = upload(client, bundled="iris", x="petal width (cm)", y="sepal length (cm)")["data"]
    points, labels = all_rows(own)
    assert np.bincount(own["labels"]).tolist() == [45, 45, 45]
    assert (own["training"], own["classes"]) == (120, ["setosa", "versicolor", "virginica"])
    assert_allclose(points[:120].mean(axis=0), 0, atol=1e-6)
    assert_allclose(points[:120].std(axis=0), 1.25, rtol=1e-5)
    columns = [axis["offset"] + axis["scale"] * points[:, i] for i, axis in enumerate(own["axes"])]
    X, y = load_iris(return_X_y=True)
    assert sorted(zip(*np.round(columns, 3).astype(float).round(3), labels, strict=True)) == sorted(
        zip(X[:, 3], X[:, 0], y, strict=True)
    )
    assert page_run(300, dataset="own", own=own)["test_accuracy"] >= 0.9


HOUSES = [[i * 7 % 10 + 0.5, 40 + i, i % 3, 1e5 + 900.5 * i] for i in range(100)]


@pytest.mark.parametrize("choices", [{"x": "area", "y": ""}, {"x": "area", "y": "age"}])
def test_a_numeric_target_is_standardised_on_the_training_part(client, choices):
    own = upload(client, as_csv(["age", "area", "floor", "price"], HOUSES), **choices)["data"]
    (points, targets), target, area = all_rows(own), own["target"], own["axes"][0]
    assert (own["training"], len(unpack(own["targets"])), len(targets)) == (80, 90, 100)
    assert_allclose([targets[:80].mean(), targets[:80].std()], [0, 1], atol=1e-6)
    areas = area["offset"] + area["scale"] * points[:, 0]
    assert_allclose(target["offset"] + target["scale"] * targets, 1e5 + 900.5 * (areas - 40), 1e-6)
    if not choices["y"]:
        assert len(own["axes"]) == 1
        assert_allclose([points[:80].min(axis=0), points[:80].max(axis=0)], [[-2.2, 0], [2.2, 0]])


@pytest.mark.parametrize(
    ("label", "task", "expected"),
    [("floor", "auto", "classify"), ("floor", "numeric", "regress"), ("price", "auto", "regress")],
)
def test_the_pages_task_settles_only_a_label_that_is_not_continuous(client, label, task, expected):
    table = as_csv(["age", "area", "floor", "price"], HOUSES[:40])
    reply = upload(client, table, label=label, task=task)
    assert (reply["task"], bool(reply["data"]["target"])) == (expected, expected == "regress")
    assert reply["data"]["reserved"] is None
    assert "continuous" in upload(client, table, label="price", task=task, plot="all")["error"]


def test_principal_components_are_those_of_the_standardised_table(client):
    own = upload(client, bundled="wine", plot="components")["data"]
    X = StandardScaler().fit_transform(load_wine().data)
    expected = np.sqrt(np.linalg.eigvalsh(np.cov(X.T))[::-1][:2])
    assert_allclose([1.25 * axis["scale"] for axis in own["axes"]], expected, rtol=0.06)


def test_a_gap_in_a_column_that_is_not_plotted_costs_no_row(client):
    rows = [[i * 0.5, i % 7 + 0.5, "NA" if i % 3 else 1.5, "ab"[i % 2]] for i in range(30)]
    assert upload(client, as_csv(["p", "q", "r", "kind"], rows))["rows"] == 30


def test_columns_that_are_not_plotted_may_leave_no_row_complete(client):
    rows = [[i * 0.5, i % 7 + 0.5, *[[1.5, ""], ["", 2.5]][i % 2], "ab"[i % 2]] for i in range(30)]
    assert upload(client, as_csv(["p", "q", "r", "s", "kind"], rows))["rows"] == 30


def test_a_long_table_is_sampled_keeps_its_rare_class_and_says_so(client):
    points = np.random.default_rng(0).normal(size=(6000, 2)).round(4)
    rows = [[*point, "rare" if i == 4321 else "ab"[i % 2]] for i, point in enumerate(points)]
    reply = upload(client, as_csv(["p", "q", "kind"], rows))
    assert np.bincount(all_rows(reply["data"])[1].astype(int)) == pytest.approx(
        [1000, 1000, 1], abs=1
    )
    assert any("2000 of the 6000" in note for note in reply["notes"])


@pytest.mark.parametrize(
    ("columns", "classes", "plot", "cause"),
    [
        (1, 2, "columns", "only one"),
        (2, 11, "columns", "at most 10"),
        (101, 2, "all", "command line"),
        (2, 21, "all", "at most 20 classes"),
    ],
)
def test_a_table_past_a_limit_names_it_and_is_still_previewed(
    client, columns, classes, plot, cause
):
    values = np.random.default_rng(0).normal(size=(44, columns)).round(4)
    rows = [[*row, f"k{i % classes}"] for i, row in enumerate(values)]
    reply = upload(client, as_csv([f"c{i}" for i in range(columns + 1)], rows), plot=plot)
    assert cause in reply["error"]
    assert len(reply["columns"]) == columns + 1


cells = st.sampled_from(["1.5", "2.5", "-3", "0", "1e35", "NA", "", "a", "b"])


@given(
    st.lists(st.lists(cells, min_size=3, max_size=3), max_size=12),
    st.sampled_from(["columns", "components", "all"]),
)
def test_any_small_table_gives_data_or_a_reason(client, rows, plot):
    rows = [*rows, *([i / 4, i % 3 / 2, "ab"[i % 2]] for i in range(len(rows)))]
    reply = upload(client, as_csv(["p", "q", "kind"], rows), plot=plot)
    assert ("data" in reply) != ("error" in reply)


@pytest.mark.parametrize("seed", range(5))
def test_the_first_picture_is_of_the_columns_that_show_the_classes(client, seed):
    X = np.random.default_rng(seed).normal(size=(300, 8)).round(3)
    y = X[:, 3] * X[:, 6] > 0  # neither says anything alone
    X[:, 0], X[:, 1] = y, 0
    reply = upload(client, as_csv([*"abcdefgh", "kind"], zip(*X.T, y, strict=True)))
    assert reply["features"] == ["d", "g"]


def test_the_ionosphere_is_more_than_two_dots(client, real_tables):
    own = upload(client, (real_tables / "ionosphere.csv").read_bytes())["data"]
    assert page_run(500, dataset="own", own=own)["test_accuracy"] > 0.8


@pytest.mark.parametrize("plot", ["components", "all"])
def test_with_all_columns_text_and_gaps_are_used_unless_unticked(client, plot):
    text, gaps = ((SAMPLES / name).read_bytes() for name in ("all-text.csv", "many-gaps.csv"))
    assert [upload(client, each, plot=plot)["rows"] for each in (text, gaps)] == [24, 24]
    assert "select Encode text" in upload(client, text, plot=plot, text="false")["error"]
    assert "select Fill missing values" in upload(client, gaps, plot=plot, gaps="false")["notes"][0]
    assert upload(client, gaps, plot=plot, features="0,3")["features"] == ["stalk", "sugar"]


def test_the_lab_fills_gaps_from_each_splits_training_rows(client):
    table = lab_table(client, (SAMPLES / "many-gaps.csv").read_bytes())
    rows = table.X[table.hold_out(seed=1)[0]]
    filled = np.where(np.isnan(rows), np.nanmedian(rows, axis=0), rows)
    assert_allclose(table.split(1, "standard").X, StandardScaler().fit_transform(filled), atol=1e-6)


def test_the_labs_dialog_refuses_what_the_lab_would(client):
    rows = [[i + 0.5, i % 3, "ab"[i > 7]] for i in range(10)]
    assert "two classes of at least 3" in upload(client, as_csv("pqy", rows), plot="all")["error"]


def lab_table(client, content):
    data = upload(client, content, plot="all")["data"]
    request = json.dumps({"experiment": "grid", "table": data["table"]}).encode()
    return next(iter(WorkRequest.parse(request).tables().values()))


@pytest.mark.parametrize("source", ["the Lab", "reproduce"])
def test_each_split_learns_its_own_categories_and_medians(client, tmp_path, source):
    soil = ["clay", "sand", "", "sand"] * 8 + ["peat", "loam"]
    rows = [[n * n % 37 if n % 5 else "", each, "ab"[n % 2]] for n, each in enumerate(soil)]
    (tmp_path / "t.csv").write_bytes(content := as_csv(["mass", "soil", "kind"], rows))
    table = lab_table(client, content) if source == "the Lab" else gather(tmp_path, False)[0]["t"]
    frame = pd.read_csv(tmp_path / "t.csv")
    for seed in range(12):
        train, test = table.hold_out(seed)
        known = sorted(frame["soil"][train].dropna().unique())
        expected = make_column_transformer(
            (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), ["mass"]),
            (OneHotEncoder(categories=[known], handle_unknown="ignore"), ["soil"]),
            sparse_threshold=0,
        ).fit(frame.iloc[train])
        split = table.split(seed, "standard")
        used = split.X.any(axis=0)
        assert_allclose(split.X_test[:, used], expected.transform(frame.iloc[test]), atol=1e-6)
        assert not split.X_test[:, ~used].any()


def test_no_held_out_row_has_a_copy_in_training(client):
    content = (SAMPLES / "repeated-rows.csv").read_bytes()
    own, table = upload(client, content)["data"], lab_table(client, content)
    points, _ = all_rows(own)
    held, reserved = np.split(points[own["training"] :], [len(own["labels"]) - own["training"]])
    assert len(reserved) == 20
    assert not {*map(tuple, held)} & {*map(tuple, reserved)}
    splits = [table.split(seed, "standard") for seed in range(5)]
    for train, test in [np.split(points, [own["training"]]), *((s.X, s.X_test) for s in splits)]:
        assert (len(train), len(test)) == (160, 40)
        assert not {*map(tuple, train)} & {*map(tuple, test)}


@pytest.mark.parametrize("plot", ["columns", "components", "all"])
def test_gaps_cost_no_class(client, plot):
    reply = upload(client, (SAMPLES / "gaps-remove-a-class.csv").read_bytes(), plot=plot)
    assert (reply["rows"], reply["data"]["classes"]) == (45, ["apple", "lemon", "plum"])
