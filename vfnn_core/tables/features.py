"""Chooses the columns to train on, and the rows that have a value in each of them."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import MISSING_LABELS, is_missing
from .choices import Choices, find_all
from .identifiers import identifies, looks_like_serial_numbers
from .layout import Grid
from .messages import TableError, counted, listed, named, quoted
from .numeric import Numbers, Values, has_doubtful_dates
from .preparation import gaps_in

_MOST_CATEGORIES = 100
_OPTIONS = {
    "text column": "text",
    "free-text or ID column": "features",
    "empty column": "",
    "constant column": "",
    "date column": "",
    "mostly empty column": "features",
    "row-number or ID column": "features",
    "marked column": "features",
}
"""Why a column is left out, and the option that keeps it."""
MEASURED = ("", "text column")
_ADVICE = {"date column": " The day cannot be told from the month, so write them as 2024-03-01."}
_UNCALCULATED = " Formulas have no value until a spreadsheet program saves the file."


def left_out(
    grid: Grid, numbers: dict[str, Numbers], label: str, choices: Choices
) -> dict[str, str]:
    """For each column but the label, its key in ``_OPTIONS``, or "" if it is a feature."""
    alone = len(numbers.keys() - {label}) == 1

    def why(name: str) -> str:
        cells = grid.columns[name]
        if name in grid.rows.ignored:
            return "marked column"
        if name in numbers:
            if identifies(grid, name, numbers[name], alone):
                return "row-number or ID column"
            return "mostly empty column" * bool(np.isnan(numbers[name].values).mean() > 0.5)
        if all(map(is_missing, set(cells))):
            return "empty column"
        if has_doubtful_dates(cells):
            return "date column"
        if len(set(cells)) == 1:
            return "constant column"
        filled = [word for cell in cells if (word := cell.strip().lower()) not in MISSING_LABELS]
        if 2 * len(filled) < len(cells):
            return "mostly empty column"
        most = min(_MOST_CATEGORIES, len(filled) / 2)
        if len(set(filled)) > most or identifies(grid, name, None):
            return "free-text or ID column"
        return "" if choices.encode_text else "text column"

    reasons = {name: why(name) for name in grid.columns if name != label}
    if all(reasons.values()):  # then gappy numbers are better than nothing
        reasons |= {n: "" for n in reasons if n in numbers and reasons[n] == "mostly empty column"}
    return reasons


def choose_columns(
    grid: Grid, numbers: dict[str, Numbers], label: str, reasons: dict[str, str], choices: Choices
) -> tuple[list[str], list[str]]:
    """The features' names, and notes on the other columns."""
    if choices.features is not None:
        return _named(grid, numbers, label, choices), []
    notes = []
    for kind, option in _OPTIONS.items():
        if names := [name for name in reasons if reasons[name] == kind]:
            keep = "keep it" if len(names) == 1 else "keep them"
            if choices.pair and option and names[0] not in numbers:
                option = "text"  # it cannot be one of the two
            way = choices.way(keep, option) or _ADVICE.get(kind, "")
            way += _UNCALCULATED * (kind == "empty column" and bool(grid.rows.sheets))
            notes.append(f"Left out {counted(len(names), kind)}: {named(names)}.{way}")
    if not (chosen := [name for name in reasons if not reasons[name]]):
        advice = " ".join(notes) or (
            "Add numeric columns, separated by commas, semicolons, tabs or spaces, or choose "
            "another label."
        )
        raise TableError(
            f"Beside the label {quoted(label)} there is no column of measurements. {advice}"
        )
    first = chosen[0]
    unnamed = not grid.has_header or first == next(iter(grid.columns))
    if unnamed and first in numbers and looks_like_serial_numbers(numbers[first]):
        way = choices.way("leave it out", "features")
        notes.append(f"{quoted(first)} looks like an ID, but was kept as a feature.{way}")
    return chosen, notes


def _named(grid: Grid, numbers: dict[str, Numbers], label: str, choices: Choices) -> list[str]:
    if not (chosen := find_all(choices.features or (), list(grid.columns))):
        raise TableError("No column is chosen as a feature. Choose at least one.")
    if label in chosen:
        raise TableError(
            f"The column {quoted(label)} is the label, so it cannot be a feature."
            + choices.way("learn another", "label")
        )
    if not choices.encode_text and (text := [name for name in chosen if name not in numbers]):
        raise TableError(
            f"The column {quoted(text[0])} does not hold numbers." + choices.way("use it", "text")
        )
    return chosen


def kept_rows(
    columns: dict[str, NDArray[Any]],
    label: str,
    y: NDArray[Any],
    unlabelled: NDArray[np.bool_],
    choices: Choices,
) -> tuple[NDArray[np.bool_], list[str]]:
    gaps = {name: gaps_in(column) for name, column in columns.items()}
    gappy = np.any(list(gaps.values()), axis=0) & ~unlabelled
    fatal = ({} if choices.keep_gaps else gaps) | {label: unlabelled}
    lost, notes = np.any(list(fatal.values()), axis=0), []
    aim = "keep rows that lack only a feature" if unlabelled.any() else "keep such rows"
    way = choices.way(aim, "missing") if (gappy & lost).any() else ""
    if lost.all():
        advice = way or " Fill them in, or remove those columns."
        raise TableError(f"Every row has a missing value ({_where(fatal)}).{advice}")
    if len(gone := np.setdiff1d(y[~unlabelled], y[~lost])):
        where = _where({name: gap & np.isin(y, gone) & ~unlabelled for name, gap in gaps.items()})
        raise TableError(
            f"Every row of {counted(len(gone), 'class')}, {named(list(map(str, gone)))}, has a "
            f"missing value ({where}), so leaving such rows out would remove it."
            f"{way or ' Fill the gaps in.'}{choices.way('use other columns', 'features')}"
        )
    if lost.any():
        rows = counted(int(lost.sum()), "row")
        notes.append(f"Left out {rows} with a missing value ({_where(fatal)}).{way}")
    if choices.keep_gaps and gappy.any():
        where = _where({name: gap & ~lost for name, gap in gaps.items()})
        notes.append(f"Kept {counted(int(gappy.sum()), 'row')} with a missing value ({where}).")
        notes[-1] += " A gap among numbers gets the training rows' median." * choices.fills
    return ~lost, notes


def _where(gaps: dict[str, NDArray[np.bool_]]) -> str:
    return listed([f"{gap.sum():,} in {quoted(name)}" for name, gap in gaps.items() if gap.any()])


@np.errstate(all="ignore")
def far_values(name: str, values: Values) -> list[str]:
    """One such value squeezes all the others together when the column is scaled."""
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < 5:
        return []
    trim, notes = 1 + len(distinct) // 20, []
    usual = distinct[-1 - trim] - distinct[trim]
    for end, nearest in (distinct[:2], distinct[:-3:-1]):
        nines = re.fullmatch(r"-?99+(\.9+)?", f"{end:.12g}")
        if abs(end - nearest) > (2 if nines else 20) * usual:
            rows = counted(int((values == end).sum()), "row")
            notes.append(
                f"In {quoted(name)}, {end:.12g} ({rows}) lies "
                f"far from the other values, of which the nearest is {nearest:g}. It was kept. If "
                "it marks a gap or is a slip, empty those cells: it spoils the column's scale."
            )
    return notes
