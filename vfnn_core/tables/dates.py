"""Reads a column of dates as numbers of days."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from math import nan

import numpy as np
from numpy.typing import NDArray

DATE = re.compile(
    r"(?i)\s*(\d{4}|\d\d?|[a-z]{3,9})([-/. ])(\d\d?|[a-z]{3,9})[-/., ] ?(\d{4}|\d\d?)"
    r"(?:[T ] *(\d\d?:\d\d.*?))?\s*"
)
_MONTHS = "january february march april may june july august september october november december"
_DAY_0 = datetime(1899, 12, 30, tzinfo=UTC)
"""That of spreadsheets."""


def days(cells: Sequence[str]) -> NDArray[np.float64] | None:
    """With NaN for any other cell. None if the day and the month could be swapped."""
    found = {cell: DATE.fullmatch(cell[:100]) for cell in set(cells)}
    day_first, month_first = (
        np.array(list(map({c: _days(f, swap) for c, f in found.items()}.get, cells)))
        for swap in (False, True)
    )
    if np.array_equal(day_first, month_first, equal_nan=True):
        return day_first
    lead = np.isnan(month_first).sum() - np.isnan(day_first).sum()
    return day_first if lead > 0 else month_first if lead < 0 else None


def _days(found: re.Match[str] | None, month_first: bool) -> float:
    if not found:
        return nan
    day, mark, month, year, time = found.groups()
    if len(day) == 4 and day.isdigit():
        year, day = day, year
    elif month_first and mark != ".":
        day, month = month, day
    named = [n for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(month.lower())]
    text = f"{year}-{named[0] if named else month}-{day}"
    with suppress(ValueError):
        date = datetime.strptime(text, "%Y-%m-%d" if len(year) == 4 else "%y-%m-%d")
        clock = re.sub(r"^\d:", r"0\g<0>", time or "00:00")
        moment = datetime.fromisoformat(f"{date.date()}T{clock}")
        return (moment.replace(tzinfo=moment.tzinfo or UTC) - _DAY_0) / timedelta(days=1)
    return nan
