"""A file's rows before anything is known of their meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_REMEMBERED_CELLS = 2**14


@dataclass
class Rows:
    cells: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """Where each row is in the file, counted from 1."""
    delimiter: str = ""
    """Empty if the file says which cells are numbers."""
    typed: set[str] = field(default_factory=set)
    """The cells that a workbook stores as text. Its other numbers have no mark to doubt."""
    notes: list[str] = field(default_factory=list)
    empty: list[int] = field(default_factory=list)
    """The lines that have cells, all of them empty."""
    declared: bool = False
    """The first row is the header, and all others are data."""
    label: str | None = None
    ignored: list[str] = field(default_factory=list)
    """The file's own word on its columns."""
    sparse: bool = False
    """A column that is absent is all 0."""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    why_empty: str = ""
    """A sentence to append to a note on empty columns."""
    _seen: dict[str, str] = field(default_factory=dict)

    def add_values(self, line: int, values: Sequence[object]) -> None:
        self.add(line, [repr(v).removesuffix(".0") if type(v) is float else str(v) for v in values])

    def add(self, line: int, cells: list[str]) -> None:
        """Keep the row, unless it is empty.

        Equal cells share one string, or 10 MB of short numbers would take 200.
        """
        if len(self._seen) > _REMEMBERED_CELLS:
            self._seen.clear()
        if any(map(str.strip, cells)):
            self.cells.append(list(map(self._seen.setdefault, cells, cells)))
            self.lines.append(line)
        elif cells:
            self.empty.append(line)
