"""Cuts the table out of a file's rows: named columns of equal length."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, zip_longest
from operator import itemgetter
from typing import Any, TypeVar

from ..words import say
from .cells import is_number, is_text, tidy
from .choices import Choices
from .delimited import GAPS, SPACES
from .formats import read_sheets
from .header import column_names, find_header
from .messages import TableError, counted, named, quoted
from .rows import Rows

_FIRST_ROWS = 200
"""The header is looked for among so many."""
_FEW_ROWS = 3
"""A sheet with no more may be a cover."""


_T = TypeVar("_T")


@dataclass
class Grid:
    columns: dict[str, Sequence[str]]
    lines: list[int]
    """Where each row is in the file."""
    has_header: bool
    rows: Rows
    """What it was cut from."""
    notes: list[str]

    @cached_property
    def outline(self) -> dict[str, Any]:
        """See ``TableError``. What is learned of the table later is added."""
        rows = zip(*(cells[:6] for cells in self.columns.values()), strict=True)
        preview = [[cell.strip()[:200] for cell in row] for row in rows]
        return _sheets(self.rows) | {"columns": list(self.columns), "preview": preview}


def use_table(content: bytes, choices: Choices, use: Callable[[Grid], _T]) -> _T:
    """On the first sheet for which that works. One that is refused gives way to a longer one."""
    refusal, refused_rows, short = TableError(say("tables.empty")), -1, []
    for rows in read_sheets(content, choices):
        if len(rows.cells) <= refused_rows:
            continue
        grid = None
        try:
            result = use(grid := _cut(rows, choices))
        except TableError as error:
            error.outline = grid.outline if grid else _sheets(rows)
            refusal, refused_rows = error, len(rows.cells)
            if len(rows.sheets) > 1:
                way = choices.way("read_another", "sheet")
                refusal.args = (
                    say("tables.in_sheet", error=error, sheet=quoted(rows.sheet), way=way),
                )
        else:
            if len(grid.lines) > _FEW_ROWS:
                return result
            short.append((len(rows.cells), result))
    if not short or (longest := max(short, key=itemgetter(0)))[0] < refused_rows:
        raise refusal
    return longest[1]


def _sheets(rows: Rows) -> dict[str, Any]:
    return {"sheets": rows.sheets, "sheet": rows.sheet}


def _cut(rows: Rows, choices: Choices) -> Grid:
    if not rows.cells:
        raise TableError(say("tables.empty"))
    label = choices.label if isinstance(choices.label, str) else None
    position, start = (0, 1) if rows.declared else find_header(rows.cells[:_FIRST_ROWS], label)
    header = [] if position is None else rows.cells[position]
    body = _body(rows, position, start)
    if not body.cells:
        raise TableError(say("tables.no_rows"))
    if header:
        header = _aligned(header, body, rows.lines[position or 0])
    else:
        body.notes.append(say("tables.no_header"))
    _check_lengths(body, len(header))
    _clear_strays(body, header)

    columns = zip_longest(header, zip_longest(*body.cells, fillvalue=""))
    blank = ("",) * len(body.cells)
    kept = [(name or "", cells or blank) for name, cells in columns]
    kept = [(name, cells) for name, cells in kept if name.strip() or any(map(str.strip, cells))]
    rows.limits.check(len(body.cells), len(kept))
    names = column_names([name for name, _ in kept])
    pairs = list(zip(names, kept, strict=True))
    if renamed := [new for new, (old, _) in pairs if tidy(old) not in ("", new)]:
        body.notes.append(
            say("tables.renamed", columns=counted(len(renamed), "column"), names=named(renamed))
        )
    by_name: dict[str, Sequence[str]] = {name: cells for name, (_, cells) in pairs}
    return Grid(by_name, body.lines, bool(header), rows, body.notes)


def _body(rows: Rows, position: int | None, start: int) -> Rows:
    """The rows of data, without titles, comments, repeats of the header and footnotes."""
    header = None if position is None else rows.cells[position]
    end = len(rows.cells)
    while end > start + 1 and _is_footnote(rows.cells[end - 1], rows.cells[start]):
        end -= 1
    body = Rows(rows.limits, delimiter=rows.delimiter, notes=list(rows.notes))
    skipped, usual = [], _usual_length(rows.cells[start : start + _FIRST_ROWS] or [[]])
    example = next((row for row in reversed(rows.cells[:end]) if len(row) == usual), [])
    for index, (line, cells) in enumerate(zip(rows.lines, rows.cells, strict=True)):
        if start <= index < end and cells != header and not _is_comment(cells, example):
            body.cells.append(cells)
            body.lines.append(line)
        elif index != position:
            skipped.append((line, cells))
    if skipped:
        line, cells = skipped[0]
        body.notes.append(
            say(
                "tables.titles",
                lines=counted(len(skipped), "line"),
                line=line,
                text=quoted(tidy(" ".join(cells))),
            )
        )
    return body


def _clear_strays(body: Rows, header: list[str]) -> None:
    """Empties the last columns, as long as they have no name and hardly a value."""
    strays = []
    for place in reversed(range(1, max(map(len, body.cells)))):
        filled = [at for at, cells in enumerate(body.cells) if _holds(cells, place)]
        if _holds(header, place) or len(filled) > (len(body.cells) + 5) // 10:
            break
        for at in filled:
            strays.append((body.lines[at], body.cells[at][place].strip()))
            body.cells[at][place] = ""
    if strays:
        line, cell = min(strays)
        kept = [any(map(str.strip, cells)) for cells in body.cells]
        body.cells, body.lines = list(compress(body.cells, kept)), list(compress(body.lines, kept))
        body.notes.append(
            say(
                "tables.strays",
                cells=counted(len(strays), "stray_cell"),
                line=line,
                text=quoted(cell),
            )
        )


def _holds(cells: list[str], place: int) -> bool:
    return place < len(cells) and bool(cells[place].strip())


def _is_comment(cells: list[str], example: list[str]) -> bool:
    """A row that starts with # is data if it has the shape of the others."""
    if cells[0][:2] not in ("#", "# "):
        return False
    wordy = any(map(is_number, example[1:])) and all(map(is_text, cells[1:]))
    return len(cells) != len(example) or wordy or not any(map(str.strip, cells[1:]))


def _is_footnote(cells: list[str], example: list[str]) -> bool:
    alone = not any(map(str.strip, cells[1:])) and is_number(example[0])
    unlike = len(cells) != len(example) and 2 * sum(map(is_number, cells)) < len(cells)
    return is_text(cells[0]) and (alone or unlike)


def _usual_length(rows: list[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _aligned(header: list[str], body: Rows, line: int) -> list[str]:
    """The header with a cell above each column."""
    usual = _usual_length(body.cells)
    if header[0] == "#" and len(header) > usual:
        header = header[1:]
    elif header[0].startswith("# "):  # as NumPy writes it
        header = [header[0][2:], *header[1:]]
    if len(header) == usual - 1 and any(cells[-1].strip() for cells in body.cells):
        firsts = [cells[0].strip() for cells in body.cells]
        counting = firsts == [str(row) for row in range(1, len(firsts) + 1)]
        # R gives row names no heading. Between commas, a number may instead be half of 1,5.
        if body.delimiter != "," or counting or not any(map(is_number, firsts)):
            first = len(set(firsts)) == len(firsts) or not any(map(is_number, firsts))
            body.notes.append(say("tables.first_unnamed" if first else "tables.last_unnamed"))
            return ["", *header] if first else [*header, ""]
    spaced = body.delimiter in (SPACES, GAPS)
    if spaced and len(header) != usual:
        raise TableError(
            say(
                "tables.header_length",
                line=line,
                names=counted(len(header), "name"),
                cells=counted(usual, "cell"),
            )
        )
    return header


def _check_lengths(body: Rows, named_width: int) -> None:
    """A row of another length has its cells under the wrong names, unless they are just empty."""
    width = named_width or _usual_length(body.cells)
    short = []
    for line, cells in zip(body.lines, body.cells, strict=True):
        if len(cells) < width:
            short.append(line)
            if body.delimiter in (SPACES, GAPS):
                cells[:] = [""] * width  # nothing says which of its cells is absent
        elif any(map(str.strip, cells[width:])):
            raise TableError(
                say(
                    "tables.long_row", line=line, cells=len(cells), columns=counted(width, "column")
                )
            )
    if short:
        body.notes.append(say("tables.short_rows", rows=counted(len(short), "row"), line=short[0]))
