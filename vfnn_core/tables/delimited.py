"""Text files: finds what separates the columns, and splits the rows with ``csv``."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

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
    """The one that leaves the most digits in whole cells, in rows of equal length.

    A wrong one glues numbers together, as the comma does in ``1,5;2,5``. Commas and spaces also
    occur inside cells, so the other three are believed on less evidence.
    """
    start = text.lstrip()[:_SAMPLE_CHARACTERS]
    sample = list(filter(str.strip, start.split("\n")))[:_SAMPLE_LINES]
    weights = {"\t": 2, ";": 2, "|": 2, ",": 1, GAPS: 1, SPACES: 1}
    scores = {}
    for delimiter, weight in weights.items():
        if delimiter in start:
            digits, rows = _evidence(sample, delimiter)
            scores[delimiter] = (weight * digits, rows)
    if GAPS in scores and SPACES in scores and scores[GAPS][1] > scores[SPACES][1]:
        scores[SPACES] = min(scores[SPACES], scores[GAPS])  # "class 1" is one cell
    if "\t\t" in start and (aligned := _evidence(sample, GAPS))[1] > scores["\t"][1]:
        scores[GAPS] = (2 * aligned[0], aligned[1])  # runs of tabs line the columns up
    return max(scores, key=scores.__getitem__, default=",")


def _evidence(sample: list[str], delimiter: str) -> tuple[int, int]:
    """Among the rows of the usual length: how many digits are in numbers, and how many rows."""
    rows: list[list[str]] = [next(_reader([line], delimiter), []) for line in sample]
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0, 0
    usual, count = lengths.most_common(1)[0]
    cells = Counter(cell for row in rows if len(row) == usual for cell in row)
    return sum(n * sum(map(str.isdigit, c)) for c, n in cells.items() if is_number(c)), count


def _check_quotes(cells: list[str], line: int, delimiter: str) -> None:
    """A cell may hold line breaks. One that holds rows of numbers has swallowed them."""
    for cell in cells:
        for part in cell.split("\n")[1:]:
            pieces = [piece for piece in part.split(delimiter) if piece]
            if len(pieces) > 1 and 2 * sum(map(is_number, pieces)) >= len(pieces):
                raise _open_quote(line)


def _open_quote(line: int) -> TableError:
    return TableError(
        f'Line {line:,} has a quotation mark (") that is not closed, or a cell too long to read. '
        "Correct that line."
    )
