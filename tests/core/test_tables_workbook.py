import io
import re
import zipfile

import pytest

from tests.core.tables import parse
from tests.core.workbooks import SHEET, rewritten, saved, workbook
from vfnn_core.tables import TableError

ROWS = [["a", "b", "kind"], *([n + 0.125, 9 - n, n % 2 == 0] for n in range(1, 7))]


def test_the_table_is_found_behind_a_cover_sheet_and_below_a_title():
    book = workbook([[], [None, "Trees"], [], *([None, *row] for row in ROWS)])
    book.create_sheet("Cover", 0).append(["Read me"])
    book["Sheet"]["XFD1048576"].number_format = "0.0"  # formatted, but empty
    table = parse(saved(book), limited=True)
    assert table.X.tolist() == [row[:2] for row in ROWS[1:]]
    assert (table.column_names, table.preview[0]) == (ROWS[0], ["1.125", "8", "False"])
    assert table.notes == [
        'vfnn read the sheet "Sheet", and left out 1 other sheet: "Cover".',
        'Left out 1 line of titles or remarks, starting at line 2: "Trees".',
    ]


def test_a_short_table_is_not_lost_to_the_empty_sheets_after_it():
    book = workbook([[1.5, "oak"], [2.5, "elm"]])
    book.create_sheet("Sheet2")
    assert parse(saved(book)).y.tolist() == ["oak", "elm"]


@pytest.mark.parametrize(("cell", "value", "notes"), [(1.125, 1.125, 0), ("1.125", 1125, 1)])
def test_only_a_number_stored_as_text_is_in_doubt(cell, value, notes):
    rows = [ROWS[0], *([cell, "2,5", kind] for kind in "ababab")]
    table = parse(saved(workbook(rows)))
    assert (table.X[0].tolist(), len(table.notes)) == ([value, 2.5], notes)


def test_cells_may_leave_their_places_out():
    content = rewritten(saved(workbook(ROWS)), {SHEET: lambda xml: re.sub(rb' r="\w+"', b"", xml)})
    assert parse(content, limited=True).X[0].tolist() == [1.125, 8]


def test_a_far_value_is_refused_even_without_the_upload_limits():
    book = workbook(ROWS)
    book.active["XFD1048576"] = 1
    with pytest.raises(TableError, match="far outside"):
        parse(saved(book))


def test_a_date_that_no_calendar_holds_is_refused():
    book = workbook(ROWS)
    book.active["A2"], book.active["A2"].number_format = -1e29, "yyyy-mm-dd"
    with pytest.raises(TableError, match="damaged"):
        parse(saved(book))


def test_a_sheet_cut_short_is_refused():
    content = rewritten(saved(workbook(ROWS)), {SHEET: lambda xml: xml[: len(xml) // 2]})
    with pytest.raises(TableError, match="damaged"):
        parse(content)


@pytest.mark.parametrize("method", ["STORED", "DEFLATED", "BZIP2", "LZMA"])
def test_damage_is_named_however_the_workbook_is_packed(method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", getattr(zipfile, f"ZIP_{method}")) as archive:
        archive.writestr("xl/workbook.xml", str(list(range(200))))
    content = file.getvalue()[:70] + b"\xff" * 10 + file.getvalue()[80:]
    with pytest.raises(TableError, match="damaged"):
        parse(content)


@pytest.mark.parametrize("error", ["#SPILL!", "#CALC!", "#DIV/0!"])
def test_an_error_cell_is_a_gap(error):
    book = workbook(ROWS)
    book.active["A2"], book.active["A2"].data_type = error, "e"
    assert parse(saved(book)).X.tolist() == [row[:2] for row in ROWS[2:]]
