"""Reads one sheet of a workbook. It runs as a script, so it imports nothing from its package."""

import io
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

DAMAGED = "damaged"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
Merged = tuple[tuple[int, int], tuple[int, int]]
"""The row and the column of its first cell and of its last, from 0."""


def read(content: bytes, name: str) -> Iterator[Any]:
    """Each row's line, its cells, and those stored as text. Without a name, the sheets' names."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if not name:
            yield [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        elif (sheet := book.get_sheet_by_name(name)).start:
            merged = sheet.merged_cell_ranges
            ranges = _merged_in_ods(content, name) if merged is None else iter(merged)
            yield from _rows(sheet.iter_rows(), sheet.start[1], ranges)
    except (GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # calamine is Rust, and its panic is no Exception
        yield DAMAGED


def _rows(rows: Iterator[list[Any]], left: int, ranges: Iterator[Merged]) -> Iterator[Any]:
    """A merged cell holds for all of its range. A heading across one row stays one cell."""
    starts: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for (top, first), (bottom, last) in ranges:
        starts[top][first - left] = (bottom, last - left)
    carried: dict[int, tuple[int, Any]] = {}
    for row, values in enumerate(rows):
        carried = {column: each for column, each in carried.items() if row <= each[0]}
        if not (filled := len(values) - values.count("")):
            continue
        for first, (bottom, last) in starts[row].items() if filled + len(carried) > 1 else ():
            if not 0 <= first < len(values):
                continue
            heading = bottom == row and type(values[first]) is str
            for column in () if heading else range(first, min(last + 1, len(values))):
                carried[column] = (bottom, values[first])
        for column, (_, value) in carried.items():
            values[column] = value
        cells = [repr(v).removesuffix(".0") if type(v) is float else str(v) for v in values]
        yield row + 1, cells, [each for each in values if type(each) is str]


def _merged_in_ods(content: bytes, name: str) -> Iterator[Merged]:
    """calamine lists the merged cells of the other formats."""
    row, column, sheet = 0, 0, None
    with ZipFile(io.BytesIO(content)).open("content.xml") as xml:
        for event, element in iterparse(xml, ("start", "end")):
            tag = element.tag.removeprefix(_ODS)
            count = {key.removeprefix(_ODS): value for key, value in element.items()}.get
            if event == "start":
                sheet = count("name") if tag == "table" else sheet
            elif sheet == name and tag in ("table-cell", "covered-table-cell"):
                down, across = (int(count(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
                if down * across > 1:
                    yield (row, column), (row + down - 1, column + across - 1)
                column += int(count("number-columns-repeated", 1))
            elif tag == "table-row":
                row, column = row + (sheet == name) * int(count("number-rows-repeated", 1)), 0
                element.clear()


if __name__ == "__main__":
    workbook, sheet_name, cap = pickle.load(sys.stdin.buffer)
    with suppress(ImportError, ValueError, OSError):  # not every system has such a cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    for item in read(workbook, sheet_name):
        pickle.dump(item, sys.stdout.buffer)
    pickle.dump(None, sys.stdout.buffer)
