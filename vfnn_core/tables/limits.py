"""How large a table may be."""

from dataclasses import dataclass
from math import inf
from typing import Self

from ..words import say
from .messages import TableError

MAX_BYTES = 10_000_000
"""Of an upload. It is also the most that the server takes in any request."""
MAX_ROWS = 50_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2
"""As many as an upload of plain text can hold."""
MARGIN = 100
"""Room for a title, a header and padding, while it is not yet known which cells are the table."""


@dataclass(frozen=True)
class Limits:
    """By default, those of an upload."""

    rows: float = MAX_ROWS
    columns: float = MAX_COLUMNS
    cells: int = MAX_CELLS
    text_bytes: int = MAX_BYTES
    reason: str = "upload"

    @classmethod
    def on_disk(cls, size: int) -> Self:
        """They grow with the file, so that a small file cannot ask for much memory."""
        cells = max(MAX_CELLS, 10 * size)
        return cls(inf, cells // 100, cells, max(MAX_BYTES, 50 * size), "file")

    def refusal(self, unit: str, most: float) -> TableError:
        amount = say(f"tables.amounts.{unit}", most=most)
        return TableError(say(f"tables.too_large.{self.reason}", amount=amount))

    def check(self, rows: int, columns: int, margin: int = 0) -> None:
        if rows > self.rows + margin:
            raise self.refusal("rows", self.rows)
        if columns > self.columns + margin:
            raise self.refusal("columns", self.columns)
        if rows * columns > self.cells:
            raise self.refusal("cells", self.cells)
