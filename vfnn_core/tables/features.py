"""Chooses the columns to train on, and the rows that have a value in each of them."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..words import say
from .cells import MISSING_LABELS, is_missing
from .choices import Choices, find_all
from .identifiers import identifies, looks_like_serial_numbers
from .layout import Grid
from .messages import TableError, counted, listed, named, quoted
from .numeric import Numbers, Values, has_doubtful_dates
from .preparation import gaps_in

_MOST_CATEGORIES = 100
_OPTIONS = {
    "text_column": "text",
    "free_text_column": "features",
    "empty_column": "",
    "constant_column": "",
    "date_column": "",
    "mostly_empty_column": "features",
    "id_column": "features",
    "marked_column": "features",
}
"""Why a column is left out, and the option that keeps it."""
MEASURED = ("", "text_column")


def left_out(
    grid: Grid, numbers: dict[str, Numbers], label: str, choices: Choices
) -> dict[str, str]:
    """For each column but the label, its key in ``_OPTIONS``, or "" if it is a feature."""
    alone = len(numbers.keys() - {label}) == 1

    def why(name: str) -> str:
        cells = grid.columns[name]
        if name in grid.rows.ignored:
            return "marked_column"
        if name in numbers:
            if identifies(grid, name, numbers[name], alone):
                return "id_column"
            return "mostly_empty_column" * bool(np.isnan(numbers[name].values).mean() > 0.5)
        if all(map(is_missing, set(cells))):
            return "empty_column"
        if has_doubtful_dates(cells):
            return "date_column"
        if len(set(cells)) == 1:
            return "constant_column"
        filled = [word for cell in cells if (word := cell.strip().lower()) not in MISSING_LABELS]
        if 2 * len(filled) < len(cells):
            return "mostly_empty_column"
        most = min(_MOST_CATEGORIES, len(filled) / 2)
        if len(set(filled)) > most or identifies(grid, name, None):
            return "free_text_column"
        return "" if choices.encode_text else "text_column"

    reasons = {name: why(name) for name in grid.columns if name != label}
    if all(reasons.values()):  # then gappy numbers are better than nothing
        reasons |= {n: "" for n in reasons if n in numbers and reasons[n] == "mostly_empty_column"}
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
            keep = "keep_it" if len(names) == 1 else "keep_them"
            if choices.pair and option and names[0] not in numbers:
                option = "text"  # it cannot be one of the two
            way = choices.way(keep, option)
            way += (" " + say("tables.doubtful_dates")) * (kind == "date_column")
            if kind == "empty_column" and grid.rows.sheets:
                way += " " + say("tables.uncalculated")
            notes.append(
                say(
                    "tables.left_out_columns",
                    columns=counted(len(names), kind),
                    names=named(names),
                    way=way,
                )
            )
    if not (chosen := [name for name in reasons if not reasons[name]]):
        advice = " ".join(notes) or (say("tables.add_numbers"))
        raise TableError(
            say(
                "tables.no_measurements" if label else "tables.no_numbers",
                label=quoted(label),
                advice=advice,
            )
        )
    first = chosen[0]
    unnamed = not grid.has_header or first == next(iter(grid.columns))
    if unnamed and first in numbers and looks_like_serial_numbers(numbers[first]):
        way = choices.way("leave_out", "features")
        notes.append(say("tables.like_an_id", column=quoted(first), way=way))
    return chosen, notes


def _named(grid: Grid, numbers: dict[str, Numbers], label: str, choices: Choices) -> list[str]:
    if not (chosen := find_all(choices.features or (), list(grid.columns))):
        raise TableError(say("tables.no_feature"))
    if label in chosen:
        raise TableError(
            say("tables.label_as_feature", column=quoted(label))
            + choices.way("learn_another", "label")
        )
    if not choices.encode_text and (text := [name for name in chosen if name not in numbers]):
        raise TableError(
            say("tables.not_numbers", column=quoted(text[0])) + choices.way("use_it", "text")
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
    aim = "keep_labelled_rows" if unlabelled.any() else "keep_rows"
    way = choices.way(aim, "missing") if (gappy & lost).any() else ""
    if lost.all():
        advice = way or (" " + say("tables.fill_or_remove"))
        raise TableError(say("tables.all_rows_gappy", where=_where(fatal), advice=advice))
    if len(gone := np.setdiff1d(y[~unlabelled], y[~lost])):
        where = _where({name: gap & np.isin(y, gone) & ~unlabelled for name, gap in gaps.items()})
        raise TableError(
            say(
                "tables.class_lost",
                classes=counted(len(gone), "class"),
                names=named(list(map(str, gone))),
                where=where,
                way=way or " " + say("tables.fill"),
                other_way=choices.way("other_columns", "features"),
            )
        )
    if lost.any():
        rows = counted(int(lost.sum()), "row")
        notes.append(say("tables.rows_left_out", rows=rows, where=_where(fatal), way=way))
    if choices.keep_gaps and gappy.any():
        where = _where({name: gap & ~lost for name, gap in gaps.items()})
        notes.append(say("tables.rows_kept", rows=counted(int(gappy.sum()), "row"), where=where))
        notes[-1] += (" " + say("tables.median")) * choices.fills
    return ~lost, notes


def _where(gaps: dict[str, NDArray[np.bool_]]) -> str:
    return listed(
        [
            say("tables.gaps_in", gaps=gap.sum(), column=quoted(name))
            for name, gap in gaps.items()
            if gap.any()
        ]
    )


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
                say(
                    "tables.far_value",
                    column=quoted(name),
                    value=f"{end:.12g}",
                    rows=rows,
                    nearest=f"{nearest:g}",
                )
            )
    return notes
