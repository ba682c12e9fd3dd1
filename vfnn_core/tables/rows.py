"""A file's rows before anything is known of their meaning."""

from dataclasses import dataclass, field

REMEMBERED_CELLS = 2**14
"""Equal cells share one string while they are among so many. A string takes 50 bytes more than
its text, which would make 10 MB of short numbers into 200."""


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

    def add(self, line: int, cells: list[str]) -> None:
        """Keep the row, unless it is empty."""
        if any(map(str.strip, cells)):
            self.cells.append(cells)
            self.lines.append(line)
