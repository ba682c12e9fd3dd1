"""Chooses the columns to train on, and the rows that have a value in each of them."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .cells import is_missing
from .layout import Grid
from .messages import TableError, counted, listed, named, quoted
from .numeric import Numbers, Values

_ID = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|unnamed: 0)|.*[a-z]I[Dd]")
_COUNTER = re.compile(r"(?i)#|index|idx|row|key|n[or]\.?|(row|serial|sample|case)[\W_]?n\w*\.?")


def usable_columns(grid: Grid, numbers: dict[str, Numbers], label: str) -> list[str]:
    """The numeric columns, apart from the label and those that only identify a row."""
    candidates = [name for name in numbers if name != label]
    first = next(iter(grid.columns))
    unnamed = "column 1" if grid.has_header and first == "column 1" else None
    return [
        name
        for name in candidates
        if not _identifies(name, numbers[name].values, name == unnamed, len(candidates) == 1)
    ]


def choose_columns(
    grid: Grid, numbers: dict[str, Numbers], label: str, wanted: Sequence[str] | int | None
) -> tuple[list[str], list[str]]:
    """The features' names, and notes on the columns that cannot be features."""
    usable = usable_columns(grid, numbers, label)
    others = [name for name in grid.columns if name != label and name not in numbers]
    empty = [name for name in others if all(map(is_missing, grid.columns[name]))]
    if wanted is None or isinstance(wanted, int):
        sparse = [name for name in usable if np.isnan(numbers[name].values).mean() > 0.5]
        chosen = ([name for name in usable if name not in sparse] or usable)[:wanted]
    else:
        sparse, chosen = [], [grid.find(name) for name in wanted]
    if unfit := [name for name in chosen if name == label or name not in numbers]:
        cause = "is the label" if unfit[0] == label else "does not hold numbers"
        raise TableError(f"The column {quoted(unfit[0])} {cause}. Choose another as a feature.")
    if not chosen:
        raise TableError(
            f"Beside the label {quoted(label)} there is no column of measurements. Add numeric "
            "columns, separated by commas, semicolons, tabs or spaces, or choose another label."
        )
    left_out = {
        "text column": [name for name in others if name not in empty],
        "empty column": empty,
        "mostly empty column": sparse,
        "row-number or ID column": [name for name in numbers if name not in (*usable, label)],
    }
    return chosen, [
        f"Left out {counted(len(names), kind)}: {named(names)}."
        for kind, group in left_out.items()
        if (names := [name for name in group if name not in chosen])
    ]


def complete_rows(gaps: dict[str, NDArray[np.bool_]]) -> tuple[NDArray[np.bool_], list[str]]:
    """Which rows have no gap in any of these columns, and a note on the others."""
    complete = ~np.any(list(gaps.values()), axis=0)
    where = listed([f"{gap.sum():,} in {quoted(name)}" for name, gap in gaps.items() if gap.any()])
    if not complete.any():
        raise TableError(
            f"Every row has a missing value ({where}). Fill them in, or remove those columns."
        )
    note = f"Left out {counted(int((~complete).sum()), 'row')} with a missing value ({where})."
    return complete, [note] if where else []


def _identifies(name: str, values: Values, unnamed: bool, alone: bool) -> bool:
    values = values[~np.isnan(values)]
    if (values != np.round(values)).any():
        return False
    if _ID.fullmatch(name):
        return True
    ordered = np.sort(values)
    if unnamed or _COUNTER.fullmatch(name):
        return bool((ordered[1:] > ordered[:-1]).all())
    # Under any other name it must count the rows one by one, for longer than chance would.
    counts = bool((ordered[1:] == ordered[:-1] + 1).all())
    from_start = ordered[0] in (0, 1) and len(values) >= 8 and bool((values == ordered).all())
    return counts and not alone and (from_start or len(values) >= 50)
