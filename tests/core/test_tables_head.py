import pytest

from tests.core.tables import parse
from tests.core.workbooks import SHEET, rewritten, saved, workbook
from vfnn_core.tables.head import read_head

ROWS = [["Trees"], [], ["größe", "note", "age", "kind"]] + [
    [n + 0.5, "é" * 150, n % 9, "ab"[n % 2]] for n in range(3000)
]


def text(separator, end):
    return end.join(separator.join(map(str, row)) for row in ROWS)


def behind_a_cover_sheet():
    book = workbook(ROWS)
    book.create_sheet("Cover", 0).append(["Read me"])
    return saved(book)


FILES = {
    "commas": lambda: text(",", "\n").encode(),
    "decimal commas": lambda: text(";", "\r\n").replace(".", ",").encode("utf-8-sig"),
    "tabs": lambda: text("\t", "\r").encode(),
    "xlsx": behind_a_cover_sheet,
}


@pytest.mark.parametrize("make", FILES.values(), ids=FILES)
def test_the_first_rows_are_those_of_the_whole_table(make):
    content = make()
    head, whole = read_head(content), parse(content)
    assert (list(head.columns), head.outline["preview"]) == (ROWS[2], whole.preview)
    assert len(head.lines) < len(whole.y)


def test_a_sheet_that_cannot_be_cut_is_left_to_the_whole_reading():
    def respelled(xml):
        return xml.replace(b"</row>", b"</row >")

    content = rewritten(saved(workbook(ROWS)), {SHEET: respelled})
    assert read_head(content) is None
    assert len(parse(content).y) == 3000
