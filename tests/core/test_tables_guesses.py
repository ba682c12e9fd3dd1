"""What the reader guesses, how it says so, and how it is overruled."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from tests.core.tables import SAMPLES, parse
from tests.core.workbooks import saved, workbook
from vfnn_core import read_table
from vfnn_core.tables import TableError

FRUIT, PLAIN = ["pear", "plum"], ["stalk", "width"]
SIZES = np.random.default_rng(0).normal(50, 5, (200, 2)).round(1)


def as_csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize(
    ("name", "rows", "features", "classes", "note"),
    [
        ("weka.arff", 24, ["stalk length", "width"], FRUIT, '"skin". To keep it, pass text='),
        ("orange.tab", 24, [*PLAIN, "crate"], FRUIT, ""),
        ("libsvm.txt", 24, [f"feature {n}" for n in (1, 2, 3, 4)], [-1, 1], ""),
        ("description-first.xlsx", 24, PLAIN, FRUIT, '"Data", and left out 1 other sheet: "About"'),
        ("formulas-never-calculated.xlsx", 24, PLAIN, FRUIT, '"ratio". Formulas have no value'),
        ("label-in-the-middle.csv", 24, ["Ripe", "Stalk", "Width"], [*"NSW"], 'also be: "Ripe"'),
        ("id-last.tsv", 16, PLAIN, FRUIT, 'took "kind" as the label'),
        ("word-in-first-row.csv", 23, PLAIN, FRUIT, '"unknown"'),
        ("row-names-restart.csv", 24, PLAIN, FRUIT, 'ID column: "row.names"'),
        ("unnamed-id.data", 24, [f"column {n}" for n in (1, 2, 3)], FRUIT, "looks like an ID"),
        ("text-carries-the-signal.csv", 24, ["age"], FRUIT, 'pass text="encode"'),
        ("many-gaps.csv", 4, [*PLAIN, "mass", "sugar"], FRUIT, 'pass missing="keep"'),
    ],
)
def test_a_sample_has_its_right_reading(name, rows, features, classes, note):
    table = read_table(SAMPLES / name)
    assert (len(table.y), table.feature_names) == (rows, features)
    assert np.unique(table.y).tolist() == classes
    assert note in " ".join(table.notes)
    assert bool(table.notes) == bool(note)


@pytest.mark.parametrize("name", ["all-text.csv", "text-carries-the-signal.csv", "many-gaps.csv"])
def test_text_and_gaps_come_as_pandas_gives_them(name):
    frame = pd.read_csv(SAMPLES / name, na_values="?")
    expected = pd.get_dummies(frame.iloc[:, :-1], prefix_sep="=", dtype=float)
    table = read_table(SAMPLES / name, text="encode", missing="keep")
    assert table.feature_names == list(expected)
    assert_array_equal(table.X, expected)


def test_free_text_and_ids_are_not_encoded_unless_they_are_named():
    content = as_csv(
        name=[f"tree {n}" for n in range(20)], plot_id=[*"pqrs"] * 5, soil=[*"xy"] * 10,
        kind=[*"aabb"] * 5,
    )  # fmt: skip
    assert parse(content, encode_text=True).feature_names == ["soil=x", "soil=y"]
    assert parse(content, encode_text=True, features=["plot_id"]).X.shape == (20, 4)


@pytest.mark.parametrize(
    ("label", "features"),
    [("ripe ", ["Stalk", "width"]), (1, [2, -2]), ("2", "3,4"), (np.int64(-4), np.array([2, 3]))],
)
def test_columns_are_given_by_name_or_position(label, features):
    table = read_table(SAMPLES / "label-in-the-middle.csv", label, features=features)
    assert (table.feature_names, table.y[:2].tolist()) == (["Stalk", "Width"], [0, 1])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"label": 5}, 'no column "5"'),
        ({"label": "0"}, 'no column "0"'),
        ({"features": ["Orchard"]}, "is the label"),
        ({"features": ["Ticket"]}, 'does not hold numbers. To use it, pass text="encode"'),
        ({"features": []}, "No column is chosen"),
        ({"features": 2}, "features must be a list"),
        ({"sheet": "Data"}, "not a workbook"),
        ({"missing": "fill"}, "missing must be 'drop' or 'keep'"),
    ],
)
def test_a_bad_choice_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(SAMPLES / "label-in-the-middle.csv", **options)


def test_a_sheet_is_chosen_by_name_or_position_and_a_summary_is_no_stand_in():
    rows = [[*PLAIN, "kind"], *([n + 0.5, n % 5, FRUIT[n % 2]] for n in range(30))]
    book = workbook([row[:2] for row in rows[:1]] + [[n + 0.5, n / 7] for n in range(30)])
    summary = book.create_sheet("Summary")
    for row in rows[:9]:
        summary.append(row)
    with pytest.raises(TableError, match=r'continuous.* in the sheet "Sheet"') as caught:
        parse(saved(book))
    assert caught.value.outline["sheets"] == ["Sheet", "Summary"]
    assert [len(parse(saved(book), sheet=each).y) for each in ("summary", 1, "2")] == [8] * 3
    with pytest.raises(TableError, match=r'no sheet "Data". Choose among "Sheet", "Summary"'):
        parse(saved(book), sheet="Data")


def test_years_are_taken_for_an_id_until_they_are_named(tmp_path):
    path = tmp_path / "years.csv"
    path.write_text(as_csv(year=range(1950, 2020), temp=SIZES[:70, 0], era=[*"ab"] * 35))
    assert "features=" in read_table(path).notes[0]
    assert read_table(path, features=["year", "temp"]).X[-1, 0] == 2019


@pytest.mark.parametrize(
    ("labels", "classes", "note"),
    [
        (["EU", "AS", "NA"], ["AS", "EU", "NA"], '"NA" was read as a code'),
        (["EU", "APAC", "NA"], ["APAC", "EU", "NA"], '"NA" was read as a code'),
        (["YES", "NO", "NA"], ["NO", "YES"], "missing value"),
        (["oak", "elm", "NA"], ["elm", "oak"], "missing value"),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"], "differ only in capital"),
        (["hid", "hId", "had"], ["hId", "had", "hid"], "differ only in capital"),
        (["oak", "Oak", "elm"], ["elm", "oak"], "changed to the usual spelling"),
    ],
)
def test_a_doubtful_class_is_noted(labels, classes, note):
    table = parse(as_csv(x=SIZES[:12, 0], kind=labels * 4))
    assert np.unique(table.y).tolist() == classes
    assert note in table.notes[0]


@pytest.mark.parametrize(
    ("last", "label"),
    [
        ({"id": range(7, 27)}, "fruit"),
        ({"file": [f"{n}.png" for n in range(20)]}, "fruit"),
        ({"remark": ["bruised", *[""] * 19]}, "fruit"),
        ({"class_id": [3, 7] * 10}, "class_id"),
    ],
)
def test_an_id_or_a_remark_is_never_the_default_label(last, label):
    assert parse(as_csv(x=SIZES[:20, 0], fruit=FRUIT * 10, **last)).label == label


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize(("cell", "value"), [("G105", 7), ("E50", "check"), ("F2", 1.5)])
def test_a_stray_cell_is_left_out(cell, value, header):
    rows = [[*pair, n % 7, FRUIT[n % 2]] for n, pair in enumerate(SIZES[:100].tolist())]
    book = workbook([[*"abc", "kind"]] * header + rows)
    book.active[cell] = value
    table = parse(saved(book))
    assert (table.X.tolist(), table.y.tolist()) == ([row[:3] for row in rows], FRUIT * 50)
    assert (
        f'1 extra cell beside the table, starting at line {cell[1:]}: "{value}"' in table.notes[-1]
    )


@pytest.mark.parametrize("limited", [False, True])
def test_a_far_cell_is_named_before_any_memory_is_set_aside(limited, monkeypatch):
    monkeypatch.delattr("vfnn_core.tables.workbook._run")
    book = workbook([[*PLAIN, "kind"], [1, 2, "pear"]])
    book.active["CA1048576"] = 1
    with pytest.raises(TableError, match=r"at CA1048576. Delete"):
        parse(saved(book), limited=limited)


@pytest.mark.parametrize(("value", "noted"), [(-9999, 1), (999.9, 1), (5010, 1), (80, 0), (0, 0)])
def test_a_far_value_is_kept_and_noted(value, noted):
    table = parse(as_csv(x=[value, *SIZES[1:, 0]], kind=FRUIT * 100))
    assert table.X[0, 0] == value
    assert [f"{value} (1 row) lies far" in note for note in table.notes] == [True] * noted


@pytest.mark.parametrize("start", ["a,b,kind\nn.d.,n.d.,pear\n", "n.d.,9.4,pear\n", "a,b,pear\n"])
def test_words_in_the_first_row_of_data_make_no_header(start):
    body = "".join(f"{a},{b},{FRUIT[n % 2]}\n" for n, (a, b) in enumerate(SIZES[:8]))
    table = parse(start + body)
    assert (len(table.y), table.feature_names[0]) == (8, "a" if "a,b" in start else "column 1")


def test_a_table_of_text_may_lack_a_header():
    lines = (SAMPLES / "all-text.csv").read_text().splitlines()
    assert parse("\n".join(lines[1:]), encode_text=True).X.shape == (24, 6)
