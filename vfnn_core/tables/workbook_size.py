"""Measures a workbook before it is opened.

The reader sets memory aside for the whole rectangle around a sheet's values, and copies a shared
text into each cell that uses it. So a file of a few kilobytes can ask for gigabytes.
"""

import re
from zipfile import ZipFile

from . import limits
from .messages import TableError

_MOST_CELLS = 2 * 10**8
"""Without the upload limits, a rectangle may be this large even if it is nearly empty."""
_CELL = re.compile(rb"<(?:\w+:)?c[\s>]")
_ROW = re.compile(rb"<(?:\w+:)?row[\s>/]")
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["'](\d+)""")
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_TEXT = re.compile(rb"<(?:\w+:)?si[\s>/]")
_TEXT_USE = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")


def check_size(archive: ZipFile, limited: bool) -> None:
    parts = archive.infolist()
    if limited and sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
        raise _too_much()
    texts: list[int] = []
    uses: list[bytes] = []
    for part in parts:
        with archive.open(part) as stream:
            xml = stream.read(part.file_size)
        if part.filename.lower().endswith("sharedstrings.xml"):
            texts = [len(text) for text in _TEXT.split(xml)[1:]]
        elif b"sheetData" in xml:
            height, width = _extent(xml, limited)
            if height * width > max(_MOST_CELLS, len(xml)):
                raise TableError(
                    f"A sheet has a value far outside its table, so that it spans {height:,} rows "
                    f"and {width:,} columns. Delete that value, or copy the table to a new file."
                )
            uses += _TEXT_USE.findall(xml)
    copied = sum(texts[index] for index in map(int, uses) if index < len(texts))
    if limited and copied > limits.MAX_UNPACKED_BYTES:
        raise _too_much()


def _extent(xml: bytes, limited: bool) -> tuple[int, int]:
    """The last row and the last column that hold a value."""
    height = width = line = 0
    for row in _ROW.split(xml)[1:]:
        number = _ROW_NUMBER.search(b" " + row[: row.find(b">")])
        line = int(number[1]) if number else line + 1
        if places := _PLACE.findall(row):
            letters, lines = zip(*places, strict=True)
            height = max(height, line, *map(int, set(lines)))
            width = max(width, _column_number(max(zip(map(len, letters), letters, strict=True))[1]))
        elif b"v>" in row or b"is>" in row:  # cells may leave their places out
            height, width = max(height, line), max(width, len(_CELL.findall(row)))
        if limited:
            limits.check_shape(height, width, limits.MARGIN)
    return height, width


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[:-5:-1]))


def _too_much() -> TableError:
    return limits.past_limit(f"{limits.MAX_UNPACKED_BYTES // 2**20} MB once unpacked")
