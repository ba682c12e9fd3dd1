"""Reads a column of dates as numbers of days."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from math import nan

import numpy as np
from numpy.typing import NDArray

DATE = re.compile(r"\s*(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?:[T ] *(\d\d?:\d\d.*?))?\s*")
_DAY = 24 * 60 * 60


def days(cells: Sequence[str]) -> NDArray[np.float64] | None:
    """Since 1970, with NaN for any other cell. None if the day and the month could be swapped."""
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
    if found:
        first, mark, second, third, time = found.groups()
        if len(first) == 4:
            year, month, day = first, second, third
        elif month_first and mark != ".":
            year, month, day = third, first, second
        else:
            year, month, day = third, second, first
        clock = re.sub(r"^\d:", r"0\g<0>", time or "00:00")
        with suppress(ValueError):
            moment = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{clock}")
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / _DAY
    return nan
