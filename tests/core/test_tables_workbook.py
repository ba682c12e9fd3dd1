import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from vfnn_core.tables import TableError, parse_table

ROWS = [["a", "b", "kind"], *([n + 0.125, 9 - n, n % 2 == 0] for n in range(1, 7))]
SHEET = "xl/worksheets/sheet1.xml"


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(rows=ROWS):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def rewritten(content, changes):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", 8, True, 1) as new:
        for name in {*old.namelist(), *changes}:
            xml = old.read(name) if name in old.namelist() else b""
            new.writestr(name, changes.get(name, bytes)(xml))
    return file.getvalue()


def test_the_table_is_found_behind_a_cover_sheet_and_below_a_title():
    book = workbook([["Trees"], [], *([None, *row] for row in ROWS)])
    book.create_sheet("Cover", 0).append(["Read me"])
    book["Sheet"]["XFD1048576"].number_format = "0.0"  # formatted, but empty
    table = parse_table(saved(book), limited=True)
    assert table.X.tolist() == [row[:2] for row in ROWS[1:]]
    assert (table.column_names, table.preview[0]) == (ROWS[0], ["1.125", "8", "False"])
    assert table.notes == [
        'Read the sheet "Sheet", and left out 1 other sheet: "Cover".',
        'Left out 1 line of titles or remarks, starting at line 1: "Trees".',
    ]


@pytest.mark.parametrize(("cell", "value", "notes"), [(1.125, 1.125, 0), ("1.125", 1125, 1)])
def test_only_a_number_stored_as_text_is_in_doubt(cell, value, notes):
    rows = [ROWS[0], *([cell, "2,5", kind] for kind in "ababab")]
    table = parse_table(saved(workbook(rows)))
    assert (table.X[0].tolist(), len(table.notes)) == ([value, 2.5], notes)


def test_cells_may_leave_their_places_out():
    content = rewritten(saved(workbook()), {SHEET: lambda xml: re.sub(rb' r="\w+"', b"", xml)})
    assert parse_table(content, limited=True).X[0].tolist() == [1.125, 8]


@pytest.mark.parametrize(
    ("place", "limited", "cause"),
    [
        ("A60000", True, "50,000 rows"),
        ("ZZ1", True, "500 columns"),
        ("SF50000", True, "cells"),
        ("XFD1048576", False, "far outside"),
    ],
)
def test_a_far_value_is_refused_before_its_rectangle_is_built(place, limited, cause):
    book = workbook()
    book.active[place] = 1
    with pytest.raises(TableError, match=cause):
        parse_table(saved(book), limited=limited)


def test_a_small_file_may_not_unpack_to_a_huge_one():
    content = rewritten(saved(workbook()), {SHEET: lambda xml: xml + b" " * 101 * 2**20})
    with pytest.raises(TableError, match="100 MB once unpacked"):
        parse_table(content, limited=True)


def test_a_shared_text_counts_each_time_it_is_used():
    rows = b'<row><c t="s"><v>0</v></c></row>' * 4000
    changes = {
        SHEET: lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"),
        "xl/sharedStrings.xml": lambda _: b"<sst><si><t>" + b"a" * 30_000 + b"</t></si></sst>",
    }
    with pytest.raises(TableError, match="once unpacked"):
        parse_table(rewritten(saved(workbook()), changes), limited=True)


def test_a_sheet_cut_short_is_refused():
    content = rewritten(saved(workbook()), {SHEET: lambda xml: xml[: len(xml) // 2]})
    with pytest.raises(TableError, match="damaged"):
        parse_table(content)
