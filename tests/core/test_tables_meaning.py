"""Units, dates, totals, merged cells, copies and lost classes."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from tests.core.tables import SAMPLES, parse
from tests.core.workbooks import rewritten, saved, workbook
from vfnn_core import read_table
from vfnn_core.data.splitting import find_copies, hold_out
from vfnn_core.tables import TableError

KINDS = ["pear", "plum"]


def with_column(cells, **choices):
    frame = pd.DataFrame({"x": cells * 4}).assign(w=lambda f: f.index * 0.7 % 3)
    frame["kind"] = np.resize(KINDS, len(frame))
    return parse(frame.to_csv(index=False), encode_text=True, keep_gaps=True, **choices)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.5 kg", "20kg", "3", "?", "4 kg"], [1.5, 20, 3, np.nan, 4]),
        (["-4 °C", "21,5 °C"], [-4, 21.5]),
        (["50 km/h", "1,200.5 km/h"], [50, 1200.5]),
        (["0", "1", "2", "3+"], [0, 1, 2, 3]),
        (["<0.5", "2.5", "7", "9", "> 100"], [0.5, 2.5, 7, 9, 100]),
        (["12.5%", "-3 %", "7%"], [0.125, -0.03, 0.07]),
        (["'1'", "'2.5'"], [1, 2.5]),
        (["1 year", "7 years"], [1, 7]),
    ],
)
def test_numbers_with_something_attached(cells, values):
    table = with_column(cells)
    assert table.feature_names == ["x", "w"]
    assert_allclose(table.X[: len(cells), 0], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["5 kg", "5 g"],
        ["1st", "2nd"],
        ["<=50K", ">50K"],
        ["<30", ">30"],
        ["2k", "3k"],
        ["5a", "5b"],
        ["1", "2+", "2-", "3", "4"],
    ],
)
def test_categories_that_look_like_numbers_stay_apart(cells):
    assert with_column(cells).feature_names == [*(f"x={each}" for each in sorted(cells)), "w"]


@pytest.mark.parametrize("cells", [["1", "2", "3+"], ["5%", "10%"], ["5 mg", "10 mg"]])
def test_such_classes_keep_their_names(cells):
    assert with_column(cells, label="x").y[: len(cells)].tolist() == cells


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y/%m/%d %H:%M",
        "%d.%m.%Y",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d-%b-%y",
        "%B %d, %Y",
    ],
)
def test_dates_are_days_as_pandas_counts_them(form):
    texts = pd.date_range("1969-12-25", periods=9, freq="1013h").strftime(form).tolist()
    moments = pd.to_datetime(texts, format=form).tz_localize(None)
    days = (moments - pd.Timestamp("1899-12-30")) / pd.Timedelta(days=1)
    assert_allclose(with_column(texts).X[:9, 0], days)


def test_dates_whose_day_could_be_the_month_are_named():
    table = with_column(["01/02/2024", "03/04/2024"])
    assert table.feature_names == ["w"]
    assert "which number is the day" in table.notes[0]


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from(["Total", "{} Subtotal", "Σ", ""]), st.booleans())
def test_totals_change_nothing(seed, word, grand):
    rng = np.random.default_rng(seed)
    groups = [rng.normal(100, 20, (rng.integers(6, 12), 2)).round(1) for _ in KINDS]
    lines = ["crate,a,b,kind"]
    for kind, group in zip(KINDS, groups, strict=True):
        lines += [f"box,{a},{b},{kind}" for a, b in group]
        lines.append("{},{:.1f},{:.1f},{}".format(word.format(kind), *group.sum(axis=0), kind))
    lines += ["{},{:.1f},{:.1f},".format(word, *np.vstack(groups).sum(axis=0))] * grand
    lines += ["Average,100,100,"]
    assert_array_equal(parse("\n".join(lines)).X, np.vstack(groups))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([1, 3, 40]))
def test_ordinary_rows_are_no_totals(seed, largest):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(largest + 1, size=(40, 2)), columns=["a", "b"])
    frame["kind"] = [*rng.choice(["total", "partial", "Average"], 37), "total", *["Average"] * 2]
    assert len(parse(frame.to_csv(index=False)).y) == 40


def test_a_merged_cell_holds_for_its_range_but_a_title_stays_one():
    rows = [[n + 0.5, n % 3, None if n % 4 else KINDS[n // 4]] for n in range(8)]
    book = workbook([[], [None, "Fruit"], [None, "a", "b", "kind"], *([None, *r] for r in rows)])
    for cells in ("B2:D2", "D4:D7", "D8:D11", "B4:C4"):
        book.active.merge_cells(cells)
    table = parse(saved(book))
    assert (table.y.tolist(), table.X[0].tolist()) == (["pear"] * 4 + ["plum"] * 4, [0.5, 0.5])


def test_a_merged_cell_in_an_ods_file():
    number = '<table:table-cell office:value-type="float" office:value="1.5" {}/>'
    numbers = number.format('table:number-columns-repeated="2"')
    plum = '<table:table-cell table:number-rows-spanned="3" office:value-type="string">'
    plum += "<text:p>plum</text:p></table:table-cell>"
    covered = "<table:covered-table-cell/>"
    rows = "".join(
        f"<table:table-row>{numbers}{last}</table:table-row>" for last in (plum, covered, covered)
    )
    end, sheet = b"</table:table>", (SAMPLES / "sheet.ods").read_bytes()
    content = rewritten(sheet, {"content.xml": lambda xml: xml.replace(end, rows.encode() + end)})
    assert parse(content).y[29:].tolist() == ["lemon", "plum", "plum", "plum"]


def test_a_zip_holds_one_table_beside_its_litter():
    def zipped(*names):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name in names:
                archive.writestr(name, (SAMPLES / "sheet.xls").read_bytes())
        return file.getvalue()

    assert len(parse(zipped("d/", "d/T.XLS", "__MACOSX/d/._T.XLS", "README.md")).y) == 30
    with pytest.raises(TableError, match=r'holds "train\.csv", "test\.csv"'):
        parse(zipped("train.csv", "test.csv"))


@pytest.mark.parametrize("name", ["gaps-remove-a-class.csv", "gaps-leave-one-class.csv"])
def test_dropping_rows_never_removes_a_class(name):
    with pytest.raises(ValueError, match=r'Every row of 1 class.*"days_stored".*missing="keep"'):
        read_table(SAMPLES / name)


def test_of_several_possible_labels_none_is_guessed(tmp_path):
    frame = pd.DataFrame({"a": KINDS * 6, "b": [*"xyz"] * 4, "mass": np.arange(12) / 7})
    frame.to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(ValueError, match=r'several others could: "a", "b"\. .* label='):
        read_table(tmp_path / "t.csv")


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_copies_stay_on_one_side(seed, width):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(30, width)), np.arange(30) % 3
    X[rng.integers(30), 0] = np.nan
    rows = rng.permutation(np.repeat(np.arange(30), rng.integers(1, 9, 30)))
    train, test = hold_out(y[rows], copies=find_copies(X[rows].T, y[rows]))
    assert not {*rows[train]} & {*rows[test]}
    assert sorted([*train, *test]) == list(range(len(rows)))
    assert np.bincount(y[np.unique(rows[test])]).tolist() == [2, 2, 2]


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_answers_of_yes_and_no_repeat_naturally(seed, width):
    X = np.random.default_rng(seed).integers(2, size=(200, width))
    y = X.sum(axis=1) % 2
    assert_array_equal(hold_out(y, copies=find_copies(X.T, y))[1], hold_out(y)[1])


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([12, 200]))
def test_a_row_of_a_name_and_whole_numbers_is_no_header(seed, header, largest):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {"name": [f"Pet {letter}" for letter in "abcdefghijklmnopqr"] + ["Min", "Max"]}
    )
    frame = frame.assign(a=rng.integers(1, 13, 20), b=rng.integers(1, largest, 20), kind=KINDS * 10)
    table = parse(frame.to_csv(index=False, header=header))
    assert table.X.tolist() == frame[["a", "b"]].to_numpy().tolist()


ANSWERS = ["18 to 24", "5 - Strongly agree", "1;2", "a|b", "2 to 3 hours", "Yes, often", "3 or 4"]


@settings(max_examples=100)
@given(st.permutations(ANSWERS), st.sampled_from(",;\t"), st.sampled_from(["Age", "Age in years"]))
def test_what_stands_inside_answers_is_no_separator(answers, separator, name):
    frame = pd.DataFrame({name: answers[:1] * 8, "Second": answers[1:3] * 4, "Result": KINDS * 4})
    table = parse(frame.to_csv(index=False, sep=separator), features=[0, 1], encode_text=True)
    assert (table.column_names, table.preview) == (list(frame), frame[:6].to_numpy().tolist())


@pytest.mark.parametrize(
    "layout",
    [
        "sum:Total pears plums",
        "pears pears:pear_Average plums plums:plum_Average mean:Grand_Average",
        "pears plums mean:Mean 1:St._dev. 1:Min 1:Max",
        "pears plums sum:Summe mean:Mittelwert",
        "pears plums 1:Overall",
    ],
)
def test_summaries_become_no_class(layout):
    pears, plums = np.random.default_rng(0).normal([[[5]], [[15]]], 1, (2, 12, 2)).round(1)
    both, lines = np.vstack([pears, plums]), ["a,b,kind"]
    figures = {
        "sum": both.sum(0),
        "mean": both.mean(0),
        "pears": pears.mean(0),
        "plums": plums.mean(0),
    }
    for part in layout.split():
        what, _, word = part.partition(":")
        rows = [figures.get(what, [1, 1])] if word else {"pears": pears, "plums": plums}[what]
        lines += [f"{a:.2f},{b:.2f},{word.replace('_', ' ') or what}" for a, b in rows]
    assert_array_equal(parse("\n".join(lines)).X, both)


def test_a_mostly_empty_last_column_is_no_label():
    frame = pd.DataFrame(
        {"a": np.arange(12) / 7, "pet": KINDS * 6, "Comments": ["no", "", "", "ok", "", ""] * 2}
    )
    assert parse(frame.to_csv(index=False)).label == "pet"
