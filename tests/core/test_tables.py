import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from tests.core.tables import parse
from vfnn_core import read_table
from vfnn_core.data.splitting import hold_out
from vfnn_core.tables import TableError
from vfnn_core.tables.cells import number, numbers

NAMES = ["length", "width", "kind"]
X = [[5.1, -3.5], [4.9, 3.0], [14.7, 0.25], [7.0, 3.2], [6.4, 13.25], [6.9, 3.1]]
Y = ["oak", "oak", "oak", "elm", "elm", "elm"]
BODY = "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, Y, strict=True))
CLEAN = "length,width,kind\n" + BODY
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "doubled tabs": CLEAN.replace(",", "\t").replace("\t3", "\t\t3"),
    "spaces": CLEAN.replace(",", " "),
    "runs of spaces": CLEAN.replace(",", "   ").replace("\n", " \n "),
    "comma and space": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": "Trees of 2024\n\n" + CLEAN,
    "padded title": "Trees,,\n,,\n" + CLEAN,
    "title with commas": "Trees, leaves, and bark\n" + CLEAN,
    "metadata": "Year,2024\n" + CLEAN,
    "units": "length,width,kind\n(cm),(cm),\n" + BODY,
    "footnote": CLEAN + "Source: a forest\n",
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "stray labels": CLEAN.replace("oak", " OAK ", 1),
    "numpy": "# " + CLEAN.replace(",", " "),
    "row numbers": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.split())),
    "row names": "".join(f"{n or ''} {line}\n" for n, line in enumerate(CLEAN.split())).replace(
        ",", " "
    ),
    "markdown": CLEAN.replace("kind\n", "kind\n---,--:,:-:\n").replace(",", " | "),
    "accounting": CLEAN.replace("-3.5", "(3.5)"),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_everyday_forms_give_the_clean_table(text):
    table = parse(text, limited=True)
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)
    assert [*table.feature_names, table.label_name] == NAMES


def test_a_clean_file_needs_no_notes(tmp_path):
    (tmp_path / "trees.csv").write_text(CLEAN)
    table = read_table(tmp_path / "trees.csv")
    assert list(vars(table)) == ["X", "y", "feature_names", "notes"]  # all that is promised
    assert (table.X.tolist(), table.feature_names, table.notes) == (X, NAMES[:2], [])
    with pytest.raises(ValueError, match="label must be a name or a position"):
        read_table(tmp_path / "trees.csv", 0.5)


def test_the_columns_and_first_rows_are_there_for_a_preview():
    table = parse(CLEAN)
    assert (table.column_names, table.numeric) == (NAMES, NAMES[:2])
    assert table.preview[2] == ["14.7", "0.25", "oak"]


@settings(max_examples=150)
@given(
    values=st.integers(1, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.integers(-(10**6), 10**6), min_size=width, max_size=width),
            min_size=4,
            max_size=12,
        )
    ),
    delimiter=st.sampled_from(",;\t |"),
    mark=st.sampled_from(".,"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from(["", "Survey", "Survey of 2024, part 2"]),
    header=st.booleans(),
    classes=st.sampled_from([["a", "b"], [0, 1], ["class 1", "class 2"]]),
    place=st.integers(0, 4),
)
def test_any_mix_of_forms_reads_back(values, delimiter, mark, end, title, header, classes, place):
    place = min(place, len(values[0]))
    labels = [classes[row % 2] for row in range(len(values))]
    names = [f"x{column}" for column in range(len(values[0]))]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator=end)
    if header:
        file.write(title + end)
        writer.writerow([*names[:place], "kind", *names[place:]])
    for row, label in zip(values, labels, strict=True):
        cells = [f"{value / 100:.2f}".replace(".", mark) for value in row]
        writer.writerow([*cells[:place], label, *cells[place:]])
    table = parse(file.getvalue(), label="kind" if header else f"column {place + 1}")
    assert_array_equal(table.X, np.array(values) / 100)
    assert table.y.tolist() == labels


@pytest.mark.parametrize("text", [BODY, BODY.replace(",", ";").replace(".", ","), "Trees\n" + BODY])
def test_without_a_header_the_first_row_is_data(text):
    table = parse(text)
    assert (table.X.tolist(), table.feature_names) == (X, ["column 1", "column 2"])
    assert "no header" in table.notes[-1]


@pytest.mark.parametrize("header", ["0,1,2", "2023,2024,kind", "400,450.5,class"])
def test_names_may_be_numbers(header):
    table = parse(f"{header}\n{BODY}")
    assert (table.column_names, table.X.tolist()) == (header.split(","), X)


def test_aligned_columns_may_hold_spaces():
    table = parse(CLEAN.replace(",", "   ").replace("length", "leaf length").replace("oak", "a b"))
    assert (table.feature_names, table.y[0]) == (["leaf length", "width"], "a b")


def test_everything_left_out_is_counted():
    rows = [f"{n},n{n},{n * n}.5,{n % 4},{'ab'[n % 2]}" for n in range(1, 11)]
    rows += ["11,n,NA,1,a", "12,n,?,,b", "13,n,1.5,2,", "14,n,1.5,2,aa", "15,n,1..5,2,a"]
    text = "\n".join(["ID,name,x,z,kind", *rows])
    table = parse(text)
    assert table.X.shape == (11, 2)
    assert table.notes == [
        'Left out 1 free-text or ID column: "name".',
        'Left out 1 row-number or ID column: "ID".',
        'In "x", 1 cell could not be read as a number, such as "1..5", and counted as missing.',
        'Left out 4 rows with a missing value (3 in "x", 1 in "z", 1 in "kind").',
        "vfnn found 1 class with only one or two rows, which is often a typing mistake: "
        '"aa" (1 row). Rows of such a class are never held out.',
    ]
    chosen = parse(text, features=["z"])
    assert (chosen.X.shape, chosen.numeric) == ((13, 1), ["ID", "x", "z"])


@pytest.mark.parametrize(
    ("row", "value", "note"),
    [
        ("1,234;2", 1.234, "comma is the decimal mark"),
        ("1.234;2", 1.234, "point is the decimal mark"),
        ("1.234;2,5", 1234, "point separates thousands"),
        ('"1,234",2', 1234, "comma separates thousands"),
        ("1,234;2,5", 1.234, None),
        ("1.234,5;2", 1234.5, None),
        ("1 234,5;2", 1234.5, None),
        ("1,23,456.5;2", 123456.5, None),
        ("12%;2", 0.12, "90% is read as 0.9"),
        ("12,5 €;2", 12.5, None),
    ],
)
def test_a_doubtful_mark_is_noted(row, value, note):
    delimiter = ";" if ";" in row else ","
    lines = [delimiter.join(NAMES), *(row + delimiter + label for label in Y)]
    table = parse("\n".join(lines))
    assert table.X[0, 0] == value
    assert [note in each for each in table.notes] == ([True] if note else [])


PIECES = [*"07.,-−()%€ '\xa0\n\0５x", "12", "345", ",678", ".905", "e-2", "e999"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=1, max_size=30),
    st.sampled_from(".,"),
)
def test_a_whole_column_reads_as_its_cells_do_alone(cells, mark):
    cells += ["(1 234,5)", "-$7.25", "2e-3-", " 98,765 %"]
    assert_array_equal(numbers(cells, mark), [number(cell, mark) for cell in cells])


def test_whole_numbers_are_classes_up_to_twenty():
    def numbered(count):
        return "x,y\n" + "".join(f"{n}.5,{n % count}.0\n" for n in range(63))

    assert np.unique(parse(numbered(20)).y).tolist() == list(range(20))
    with pytest.raises(TableError, match="continuous: it has 21 values"):
        parse(numbered(21))


def test_repeated_names_become_unique():
    assert parse("a,a,a (2)\n" + BODY).column_names == ["a", "a (3)", "a (2)"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b,c\n", "no rows"),
        (bytes(range(256)), "not a table"),
        (CLEAN.replace("elm", "oak").encode(), "only one class"),
        (CLEAN.replace("14.7", "14,7").encode(), "Line 4 has 4 cells"),
        (CLEAN.replace("oak", '"oak', 1).encode(), "Line 2 has a quotation mark"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(TableError, match=cause):
        parse(content)


@pytest.mark.parametrize(("label", "cause"), [("width", 'continuous.*"kind"'), ("z", "no column")])
def test_a_wrong_label_still_shows_the_columns(label, cause):
    with pytest.raises(TableError, match=cause) as caught:
        parse(CLEAN, label=label)
    assert (caught.value.outline["columns"], caught.value.outline["preview"][0]) == (
        NAMES,
        ["5.1", "-3.5", "oak"],
    )


@settings(max_examples=300)
@given(st.text('0129,,;;.\t  \n\n\n"#-eax?', max_size=60), st.sampled_from(["", CLEAN]))
def test_any_text_is_read_or_refused(text, rest):
    try:
        table = parse(text + rest)
    except TableError:
        return
    assert np.isfinite(table.X).all()
    assert table.X.shape == (len(table.y), len(table.feature_names))


def test_each_class_is_held_out_in_proportion_unless_it_is_rare():
    y = np.repeat(list("abcde"), [50, 20, 3, 2, 1])
    train, test = hold_out(y)
    assert "".join(y[test]) == "a" * 10 + "b" * 4 + "c"
    assert sorted([*train, *test]) == list(range(len(y)))
    assert_array_equal(hold_out(np.repeat(list("edcba"), [50, 20, 3, 2, 1]))[1], test)
    assert hold_out(y, np.arange(len(y)))[1].tolist() == [*range(10), *range(50, 54), 70]
