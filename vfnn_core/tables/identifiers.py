"""Columns that name rows, and say nothing of them."""

import re

import numpy as np

from .layout import Grid
from .numeric import Numbers

_ID = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|unnamed: 0|row[\W_]?names?)|.*[a-z]I[Dd]")
_COUNTER = re.compile(r"(?i)#|index|idx|row|key|n[or]\.?|(row|serial|sample|case)[\W_]?n\w*\.?")


def identifies(grid: Grid, name: str, numbers: Numbers | None, alone: bool = False) -> bool:
    """``alone``: no other column could be a feature."""
    if numbers is None or not numbers.plain:
        return bool(_ID.fullmatch(name))
    values = numbers.values[~np.isnan(numbers.values)]
    if (values != np.round(values)).any():
        return False
    if _ID.fullmatch(name):
        return True
    ordered = np.sort(values)
    unnamed = grid.has_header and name == "column 1" == next(iter(grid.columns))
    if unnamed or _COUNTER.fullmatch(name):
        return bool((ordered[1:] > ordered[:-1]).all())
    # Under any other name it must count the rows one by one, for longer than chance would.
    counts = bool((ordered[1:] == ordered[:-1] + 1).all())
    from_start = ordered[0] in (0, 1) and len(values) >= 8 and bool((values == ordered).all())
    return counts and not alone and (from_start or len(values) >= 50)


def looks_like_serial_numbers(numbers: Numbers) -> bool:
    """Long whole numbers that seldom repeat. They may still be prices."""
    values = numbers.values
    long = numbers.plain and (values >= 10_000).all() and (values == np.round(values)).all()
    return bool(long and len(np.unique(values)) > max(7, 0.8 * len(values)))
