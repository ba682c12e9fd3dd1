"""What the table commands print."""

import io
import re
import sys

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def use_utf8() -> None:
    """Names and labels may be in any script, whatever the system's code page is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def as_text(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would otherwise run it as a formula."""
    risky = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if risky and not _NUMBER.fullmatch(cell) else cell
