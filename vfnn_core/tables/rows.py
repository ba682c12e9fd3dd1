"""A file's rows before anything is known of their meaning."""

from dataclasses import dataclass, field

_REMEMBERED_CELLS = 2**14


@dataclass
class Rows:
    cells: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """Where each row is in the file, counted from 1."""
    delimiter: str = ""
    """Empty for a workbook."""
    typed: set[str] = field(default_factory=set)
    """The cells that a workbook stores as text. Its other numbers have no mark to doubt."""
    notes: list[str] = field(default_factory=list)
    _seen: dict[str, str] = field(default_factory=dict)

    def add(self, line: int, cells: list[str]) -> None:
        """Keep the row, unless it is empty.

        Equal cells share one string, or 10 MB of short numbers would take 200.
        """
        if len(self._seen) > _REMEMBERED_CELLS:
            self._seen.clear()
        if any(map(str.strip, cells)):
            self.cells.append(list(map(self._seen.setdefault, cells, cells)))
            self.lines.append(line)
