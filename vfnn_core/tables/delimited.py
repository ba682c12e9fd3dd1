"""Text files: finds what separates the columns, and splits the rows with ``csv``."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..words import say
from .cells import is_number
from .messages import TableError
from .rows import Rows

SPACES = " "
GAPS = "  "
"""Two spaces or more, between aligned columns whose cells may hold single ones."""

_SAMPLE_LINES = 150
_SAMPLE_CHARACTERS = 100_000
_LONG_LINE = 1_000_000
_GAP = re.compile(r"\s{2,}|\t")


def read_text(text: str, rows: Rows) -> Rows:
    rows.delimiter = _delimiter(text)
    for end in range(_LONG_LINE, len(text), _LONG_LINE):  # since csv builds a whole row at once
        if "\n" not in (stretch := text[end - _LONG_LINE : end]):
            rows.limits.check(1, stretch.count(rows.delimiter))
    lines = (found[0] for found in re.finditer(r".*\n|.+", text))
    reader, line = _reader(lines, rows.delimiter), 1
    try:
        for cells in reader:
            if reader.line_num > line:
                _check_quotes(cells, line, rows.delimiter)
            rows.add(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None
    return rows


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == SPACES:
        lines = (line.strip().replace("\t", " ") for line in lines)
    elif delimiter == GAPS:
        lines, delimiter = (_GAP.sub("\t", line.strip()) for line in lines), "\t"
    # A cell that is whole between single quotation marks is read as if they were double.
    edge = re.escape(delimiter)
    cell = re.compile(rf"""("[^"]*+")|(?<![^{edge}]) ?'((?:[^'"]|'')*+)'(?![^{edge}\n])""")
    lines = (cell.sub(_requoted, line) if "'" in line else line for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _requoted(cell: re.Match[str]) -> str:
    return cell[1] or '"' + cell[2].replace("''", "'") + '"'


def _delimiter(text: str) -> str:
    """The one that splits the most lines into equally many cells. Spaces are the last resort."""
    start = text.lstrip()[:_SAMPLE_CHARACTERS]
    bare = re.sub(r'"[^"\n]*"|(?<=[,;|])[ \t]+', lambda found: "x" * ('"' in found[0]), start)
    lines = list(filter(str.strip, bare.split("\n")))[:_SAMPLE_LINES]
    even = {each: _evenly_split(lines, each) for each in ("\t", ";", "|", ",", GAPS, SPACES)}
    sign = max("\t;|,", key=even.__getitem__)
    if sign == "\t" and "\t\t" in start and even[GAPS] > even[sign]:
        return GAPS  # runs of tabs line the columns up
    spaces = GAPS if even[GAPS] > even[SPACES] else SPACES
    return spaces if even[spaces] > 2 * even[sign] else sign if even[sign] else ","


def _evenly_split(lines: list[str], delimiter: str) -> int:
    if delimiter == ",":  # not where all of a line's commas are inside numbers, as in 1,5;2,5
        words = ((line, re.split(r"[\s;|]+", line.strip())) for line in lines)
        lines = [
            line
            for line, parts in words
            if len(parts) == 1 or not all(is_number(each) for each in parts if "," in each)
        ]
    rows = (next(_reader([line], delimiter)) for line in lines)
    return max(Counter(len(row) for row in rows if sum(map(bool, row)) > 1).values(), default=0)


def _check_quotes(cells: list[str], line: int, delimiter: str) -> None:
    """A cell may hold line breaks. One that holds rows of numbers has swallowed them."""
    for cell in cells:
        for part in cell.split("\n")[1:]:
            pieces = [piece for piece in part.split(delimiter) if piece]
            if len(pieces) > 1 and 2 * sum(map(is_number, pieces)) >= len(pieces):
                raise _open_quote(line)


def _open_quote(line: int) -> TableError:
    return TableError(say("tables.open_quote", line=line))
