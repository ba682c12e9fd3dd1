"""Cuts the table out of a file's rows: named columns of equal length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from . import limits
from .cells import is_number, is_text, tidy
from .delimited import GAPS, SPACES, read_text
from .header import column_names, find_header
from .messages import TableError, counted, named, quoted
from .rows import Rows
from .workbook import is_workbook, read_workbook

_FIRST_ROWS = 200
"""The header is looked for among so many."""


@dataclass
class Grid:
    columns: dict[str, Sequence[str]]
    lines: list[int]
    """Where each row is in the file."""
    has_header: bool
    delimiter: str
    typed: set[str]
    notes: list[str]

    @property
    def preview(self) -> list[list[str]]:
        rows = zip(*(cells[:6] for cells in self.columns.values()), strict=True)
        return [[cell.strip()[:200] for cell in row] for row in rows]

    def find(self, name: str) -> str:
        """The column of this name, forgiving spaces and letter case where that leaves just one."""
        if name in self.columns:
            return name
        alike = [each for each in self.columns if each.casefold() == tidy(name).casefold()]
        if len(alike) != 1:
            raise TableError(
                f"There is no column {quoted(name)}. Choose among {named(list(self.columns))}."
            )
        return alike[0]


def read_grid(content: bytes, label: str | None = None, limited: bool = False) -> Grid:
    if limited and len(content) > limits.MAX_BYTES:
        raise limits.past_limit(f"{limits.MAX_BYTES // 10**6} MB")
    rows = (read_workbook if is_workbook(content) else read_text)(content, limited)
    if not rows.cells:
        raise TableError("The file is empty. Choose one with a row for each example.")
    position, start = find_header(rows.cells[:_FIRST_ROWS], label)
    header = [] if position is None else rows.cells[position]
    body = _body(rows, position, start)
    if not body.cells:
        raise TableError("The file has no rows of data. Add a row for each example.")
    if header:
        header = _aligned(header, body, rows.lines[position or 0])
    else:
        body.notes.append("Found no header, so the columns are named by their position.")
    _check_lengths(body, len(header))

    columns = zip_longest(header, zip_longest(*body.cells, fillvalue=""))
    blank = ("",) * len(body.cells)
    kept = [(name or "", cells or blank) for name, cells in columns]
    kept = [(name, cells) for name, cells in kept if name.strip() or any(map(str.strip, cells))]
    if limited:
        limits.check_shape(len(body.cells), len(kept))
    names = column_names([name for name, _ in kept])
    pairs = list(zip(names, kept, strict=True))
    if renamed := [new for new, (old, _) in pairs if tidy(old) not in ("", new)]:
        body.notes.append(
            f"Renamed {counted(len(renamed), 'column')} with a repeated name: {named(renamed)}."
        )
    by_name: dict[str, Sequence[str]] = {name: cells for name, (_, cells) in pairs}
    return Grid(by_name, body.lines, bool(header), rows.delimiter, rows.typed, body.notes)


def _body(rows: Rows, position: int | None, start: int) -> Rows:
    """The rows of data, without titles, comments, repeats of the header and footnotes."""
    header = None if position is None else rows.cells[position]
    end = len(rows.cells)
    while end > start + 1 and _is_footnote(rows.cells[end - 1], rows.cells[start]):
        end -= 1
    body = Rows(delimiter=rows.delimiter, notes=list(rows.notes))
    skipped = []
    for index, (line, cells) in enumerate(zip(rows.lines, rows.cells, strict=True)):
        comment = cells[0][:2] in ("#", "# ") and not any(map(is_number, cells[1:2]))
        if start <= index < end and cells != header and not comment:
            body.cells.append(cells)
            body.lines.append(line)
        elif index != position:
            skipped.append((line, cells))
    if skipped:
        line, cells = skipped[0]
        body.notes.append(
            f"Left out {counted(len(skipped), 'line')} of titles or remarks, "
            f"starting at line {line:,}: {quoted(tidy(' '.join(cells)))}."
        )
    return body


def _is_footnote(cells: list[str], example: list[str]) -> bool:
    alone = not any(map(str.strip, cells[1:])) and is_number(example[0])
    unlike = len(cells) != len(example) and 2 * sum(map(is_number, cells)) < len(cells)
    return is_text(cells[0]) and (alone or unlike)


def _usual_length(body: Rows) -> int:
    return Counter(map(len, body.cells)).most_common(1)[0][0]


def _aligned(header: list[str], body: Rows, line: int) -> list[str]:
    """The header with a cell above each column."""
    usual = _usual_length(body)
    if header[0] == "#" and len(header) > usual:
        header = header[1:]
    elif header[0].startswith("# "):  # as NumPy writes it
        header = [header[0][2:], *header[1:]]
    if len(header) == usual - 1 and any(cells[-1].strip() for cells in body.cells):
        firsts = [cells[0].strip() for cells in body.cells]
        counting = firsts == [str(row) for row in range(1, len(firsts) + 1)]
        # R gives row names no heading. Between commas, a number may instead be half of 1,5.
        unsplit = body.delimiter != "," or counting or not any(map(is_number, firsts))
        if unsplit and len(set(firsts)) == len(firsts):
            body.notes.append("The header is 1 name short, so the first column has none.")
            return ["", *header]
    spaced = body.delimiter in (SPACES, GAPS)
    if spaced and len(header) != usual:
        raise TableError(
            f"The header on line {line:,} has {counted(len(header), 'name')}, but the rows have "
            f"{counted(usual, 'cell')}. Put quotation marks around text that has spaces, or "
            "separate the columns with commas or tabs."
        )
    return header


def _check_lengths(body: Rows, named_width: int) -> None:
    """A row of another length has its cells under the wrong names, unless they are just empty."""
    width = named_width or _usual_length(body)
    short = []
    for line, cells in zip(body.lines, body.cells, strict=True):
        if len(cells) < width:
            short.append(line)
            if body.delimiter in (SPACES, GAPS):
                cells[:] = [""] * width  # nothing says which of its cells is absent
        elif any(map(str.strip, cells[width:])):
            raise TableError(
                f"Line {line:,} has {len(cells):,} cells, but the table has "
                f"{counted(width, 'column')}. Put quotation marks around a cell that holds the "
                "separator, as a decimal comma may, or remove the extra cells."
            )
    if short:
        body.notes.append(
            f"Found {counted(len(short), 'row')} with too few cells, starting at line "
            f"{short[0]:,}. What is absent counts as missing."
        )
