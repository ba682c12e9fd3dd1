"""Measures a workbook before it is opened.

The reader sets memory aside for the whole rectangle around a sheet's values, and copies a shared
text into each cell that uses it. So a file of a few kilobytes can ask for gigabytes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from shutil import copyfileobj
from zipfile import ZipFile

from . import limits
from .messages import TableError

_BLOCK = 2**20
_COLUMN = re.compile(rb'<c r="([A-Z]*)')
_LINE = re.compile(rb'<c r="[A-Z]*(\d*)')
_UNUSUAL_CELL = re.compile(rb'<c(?! r="[A-Z]{1,3}\d{1,7}"(?: [st]="\w+")*/?>)[\s>]')
_TAG = re.compile(rb"<(?:[\w.-]+:)?(row|c)(?=[\s/>])([^<>]*)>")
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d+)""")
_TEXT = re.compile(rb"<(?:[\w.-]+:)?si[\s>/]")
_TEXT_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:[\w.-]+:)?v>(\d+)""")


def check_unpacked(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise _too_much()


def checked_sheets(archive: ZipFile, limited: bool) -> list[bytes]:
    """Their XML."""
    if limited:
        check_unpacked(archive)
    texts: list[int] = []
    sheets = []
    for part in archive.infolist():
        with archive.open(part) as stream, BytesIO() as whole:
            copyfileobj(stream, whole)  # one read would hold it twice
            xml = whole.getvalue()
        if limited and part.filename.lower().endswith("sharedstrings.xml"):
            texts = _text_sizes(xml)
        elif b"sheetData" in xml:
            _check_extent(xml, limited)
            sheets.append(xml)
    if texts and _copied_bytes(sheets, texts) > limits.MAX_UNPACKED_BYTES:
        raise _too_much()
    return sheets


def _check_extent(xml: bytes, limited: bool) -> None:
    if limited:  # empty cells take no memory, but each takes time
        limits.check_cells(xml.count(b"<c"))
    if _plainly_small(xml):
        return
    area, leap, stray = 1000, 1.0, ""  # so that a table's own first cells make no leap
    for height, width, cell in _extents(xml):
        if (growth := height * width / area) > max(leap, 2):
            leap, stray = growth, cell
        area = max(area, height * width)
        past = (
            height > limits.MAX_ROWS + limits.MARGIN or width > limits.MAX_COLUMNS + limits.MARGIN
        )
        if stray and area > len(xml) and (area > limits.MAX_CELLS or (limited and past)):
            raise TableError(
                f"A sheet has a value far outside its table, at {stray}. Delete that value, or "
                "copy the table to a new file."
            )
        if limited:
            limits.check_shape(height, width, limits.MARGIN)
        elif area > max(10 * limits.MAX_CELLS, len(xml)):
            raise TableError("A sheet is nearly empty, and too large to read. Save it as CSV.")


def _plainly_small(xml: bytes) -> bool:
    """A short cut for the usual spelling of cells: even the empty ones are within the limits."""
    if b":c " in xml or b":c>" in xml or _UNUSUAL_CELL.search(xml):
        return False
    columns, lines = set(), set()
    for start in range(0, len(xml), _BLOCK):  # blocks overlap, so that each place is whole in one
        columns.update(_COLUMN.findall(xml, start, start + _BLOCK + 20))
        lines.update(_LINE.findall(xml, start, start + _BLOCK + 20))
        if len(lines) > 2 * limits.MAX_ROWS:
            return False
    height = max((int(line) for line in lines if line), default=0)
    width = max(map(_column_number, columns), default=0)
    fits = height <= limits.MAX_ROWS + limits.MARGIN and width <= limits.MAX_COLUMNS + limits.MARGIN
    return fits and 0 < height * width <= limits.MAX_CELLS


def _extents(xml: bytes) -> Iterator[tuple[int, int, str]]:
    """The last row and column that hold a value, and the cell, each time that either grows."""
    height = width = line = column = 0
    for tag in _TAG.finditer(xml):
        place = _PLACE.search(tag[2])  # without one, a row or a cell follows the one before
        if tag[1] == b"row":
            line, column = int(place[2]) if place else line + 1, 0
            continue
        row, column = (int(place[2]), _column_number(place[1])) if place else (line, column + 1)
        empty = tag[2].endswith(b"/") or xml.startswith(b"</", tag.end())
        if not empty and (row > height or column > width):
            height, width = max(height, row), max(width, column)
            yield height, width, place[1][:3].decode() + str(row) if place else f"row {row}"


def _text_sizes(xml: bytes) -> list[int]:
    starts = []
    for text in _TEXT.finditer(xml):
        starts.append(text.start())
        if len(starts) > limits.MAX_CELLS // 2:
            raise _too_much()
    return [end - start for start, end in pairwise([*starts, len(xml)])]


def _copied_bytes(sheets: list[bytes], texts: list[int]) -> int:
    uses = Counter(int(use[1]) for xml in sheets for use in _TEXT_USE.finditer(xml))
    return sum(texts[index] * count for index, count in uses.items() if index < len(texts))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[:-5:-1]))


def _too_much() -> TableError:
    return limits.past_limit(f"{limits.MAX_UNPACKED_BYTES // 10**6} MB once unpacked")
