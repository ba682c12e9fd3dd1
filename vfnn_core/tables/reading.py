"""From a file to features, labels and notes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..arguments import Rule, check, one_of
from .choices import Choices, Place, find
from .features import choose_columns, kept_rows, read_column
from .labels import check_classes, guess_label, read_labels, suggest_labels
from .layout import Grid, use_table
from .messages import TableError, counted, named, quoted
from .numeric import read_numbers
from .picture import best_pair
from .preparation import Preparation

_PLACE = Rule("a name or a position", lambda v: isinstance(v, str | Integral))
_PLACES = Rule(
    "a list of names or positions", lambda v: np.iterable(v) and all(map(_PLACE.allows, v))
)
_OPTIONS = {
    "label": "pass label=",
    "sheet": "pass sheet=",
    "features": "list the columns in features=",
    "text": 'pass text="encode"',
    "missing": 'pass missing="keep"',
}


@dataclass(frozen=True, eq=False)
class Table:
    """What ``read_table`` returns."""

    X: NDArray[np.float64]
    """A row for each example and a column for each feature, in the file's own units."""
    y: NDArray[Any]
    """Each row's label: integers if all are whole numbers, otherwise text."""
    feature_names: list[str]
    notes: list[str]
    """What was left out, changed or assumed."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A table before its text is encoded, with what the page and the commands need of its file."""

    columns: dict[str, NDArray[Any]]
    """The features; see ``preparation.Columns``."""
    y: NDArray[Any]
    notes: list[str]
    label_name: str
    column_names: list[str]
    has_header: bool
    marks: dict[str, Any]
    """Its separator, and the decimal mark that its columns agree on, if they do."""
    outline: dict[str, Any]
    """See ``TableError``."""

    def table(self) -> Table:
        prepare = Preparation.fit(self.columns)
        return Table(prepare(self.columns), self.y, prepare.names, self.notes)


def read_table(
    path: str | os.PathLike[str],
    label: Place | None = None,
    *,
    sheet: Place | None = None,
    features: Sequence[Place] | None = None,
    text: Literal["drop", "encode"] = "drop",
    missing: Literal["drop", "keep"] = "drop",
) -> Table:
    """Read a CSV, TSV, space-separated, xlsx, ARFF, LIBSVM or Orange file.

    A table that cannot be used raises a ``ValueError`` that says why. Columns and sheets are
    given by name, or by position from 0.

    Parameters
    ----------
    label
        The column of classes; by default the last that is not an ID.
    sheet
        Of a workbook; by default the first that holds a usable table.
    features
        By default the other columns, apart from IDs, free text and mostly empty ones.
    text
        "encode" makes a column of 0 and 1 for each category of a text column.
    missing
        "keep" keeps the rows that have gaps, with NaN there, for an imputer in a pipeline.
    """
    check("label", label, _PLACE, one_of(None))
    check("sheet", sheet, _PLACE, one_of(None))
    check("features", features, _PLACES, one_of(None))
    check("text", text, one_of("drop", "encode"))
    check("missing", missing, one_of("drop", "keep"))
    features = [features] if isinstance(features, str) else features
    wanted = None if features is None else list(features)
    choices = Choices(
        label, sheet, wanted, text == "encode", missing == "keep", fills=False, options=_OPTIONS
    )
    return parse_table(Path(path).read_bytes(), choices).table()


def parse_table(content: bytes, choices: Choices) -> Reading:
    return use_table(content, choices, lambda grid: _interpret(grid, choices))


def _interpret(grid: Grid, choices: Choices) -> Reading:
    numbers, notes = read_numbers(grid), list(grid.notes)
    if choices.label is None:
        label, guessed = guess_label(grid, numbers, choices)
        notes += guessed
    else:
        label = find(choices.label, list(grid.columns))
        if label.casefold() != str(choices.label).strip().casefold():
            notes.append(f"The label, by its position, is {quoted(label)}.")
    grid.outline |= {"label": label, "numeric": [name for name in numbers if name != label]}
    try:
        labels, unlabelled, label_notes = read_labels(grid, label, numbers.get(label))
    except TableError as error:
        raise TableError(f"{error}{suggest_labels(grid, numbers, label)}") from None
    features, column_notes = choose_columns(grid, numbers, label, choices)
    if choices.pair and choices.features is None and len(features) > 2:
        labelled = {name: numbers[name].values[~unlabelled] for name in features}
        features = best_pair(labelled, labels[~unlabelled])
        column_notes.append(f"Of the columns, {named(features)} seem to show the classes best.")
    grid.outline["features"] = features
    notes += column_notes
    columns = {}
    for name in features:
        columns[name], own_notes = read_column(grid, name, numbers.get(name))
        notes += own_notes
    if text := [name for name in columns if name not in numbers]:
        notes.append(
            f"Encoded {counted(len(text), 'text column')}, with a column of 0 and 1 for each "
            f"category: {named(text)}."
        )
    kept, row_notes = kept_rows(columns, label, unlabelled, choices)
    notes += row_notes + label_notes + check_classes(label, labels[kept])
    columns = {name: column[kept] for name, column in columns.items()}
    names, marks = list(grid.columns), {each.mark for each in numbers.values() if each.mark}
    style = {grid.rows.delimiter: marks.pop()} if len(marks) == 1 else {}
    return Reading(columns, labels[kept], notes, label, names, grid.has_header, style, grid.outline)
