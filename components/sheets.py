"""Results as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import math
import re
from collections.abc import Sequence
from typing import Any

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_INNER_FORMULA = re.compile(r"""(?<=[;\t\r\n])(?=[ "]*+(=|[+@-][^;\t\r\n]*[(|!]))""")
"""A spreadsheet that expects semicolons or tabs begins a new cell here, in spite of any quotes."""


def as_text(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would otherwise run it as a formula."""
    risky = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    cell = _INNER_FORMULA.sub("'", cell)
    return f"'{cell}" if risky and not _NUMBER.fullmatch(cell) else cell


def to_csv(rows: Sequence[dict[str, Any]]) -> str:
    names = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text, names))
    writer.writerows([_cell(row.get(name)) for name in names] for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.7g}"
    return as_text(value) if isinstance(value, str) else value
