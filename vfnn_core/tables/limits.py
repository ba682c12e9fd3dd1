"""What an upload may hold."""

from .messages import TableError

MAX_BYTES = 10_000_000
"""Also the most that the server takes in any request."""
MAX_ROWS = 50_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2
"""As many as a text file can hold. It bounds tables whose empty cells take no room in the file."""
MAX_UNPACKED_BYTES = 100_000_000
MARGIN = 100
"""Room for a title, a header and padding, while it is not yet known which cells are the table."""


def past_limit(what: str) -> TableError:
    return TableError(
        f"The file has more than {what}, the limit for an upload. Upload a part of it, or train "
        "on all of it with the command vfnn fit."
    )


def check_shape(rows: int, columns: int, margin: int = 0) -> None:
    if rows > MAX_ROWS + margin:
        raise past_limit(f"{MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS + margin:
        raise past_limit(f"{MAX_COLUMNS} columns")
    check_cells(rows * columns)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise past_limit(f"{MAX_CELLS:,} cells")
