"""A file's rows before anything is known of their meaning."""

from dataclasses import dataclass, field

from .limits import MARGIN, Limits

_REMEMBERED_CELLS = 2**14


@dataclass
class Rows:
    limits: Limits
    cells: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """Where each row is in the file, counted from 1."""
    delimiter: str = ""
    """Empty if the file says which cells are numbers."""
    typed: set[str] = field(default_factory=set)
    """The cells that a workbook stores as text. Its other numbers have no mark to doubt."""
    notes: list[str] = field(default_factory=list)
    empty: list[int] = field(default_factory=list)
    """The first few lines that have cells, all of them empty."""
    declared: bool = False
    """The first row is the header, and all others are data."""
    label: str | None = None
    ignored: list[str] = field(default_factory=list)
    """The file's own word on its columns."""
    sparse: bool = False
    """A column that is absent is all 0."""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    _seen: dict[str, str] = field(default_factory=dict)
    _width: int = 0

    def add(self, line: int, cells: list[str]) -> None:
        """Keep the row, unless it is empty or past a limit.

        Equal cells share one string, or 10 MB of short numbers would take 200.
        """
        if len(self._seen) > _REMEMBERED_CELLS:
            self._seen.clear()
        if any(map(str.strip, cells)):
            self._width = max(self._width, len(cells))
            self.limits.check(len(self.cells), self._width, MARGIN)
            self.cells.append(list(map(self._seen.setdefault, cells, cells)))
            self.lines.append(line)
        elif cells and len(self.empty) < MARGIN:
            self.empty.append(line)
