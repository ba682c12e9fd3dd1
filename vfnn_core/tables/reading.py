"""From a file to features, labels and notes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import is_missing
from .features import choose_columns, complete_rows, usable_columns
from .labels import check_classes, read_labels, suggest_labels
from .layout import Grid, read_grid
from .messages import TableError
from .numeric import read_numbers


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
class Reading(Table):
    """A table, with what the page and the commands need to know of its file."""

    label_name: str
    column_names: list[str]
    numeric_columns: list[str]
    """Every column that can be a feature."""
    preview: list[list[str]]
    """The first rows of data, with a cell for each of ``column_names``."""
    has_header: bool


def read_table(path: str | os.PathLike[str], label: str | None = None) -> Table:
    """Read a CSV, TSV, space-separated or xlsx file.

    ``label`` names the column of classes, by default the last. The other numeric columns are the
    features. A table that cannot be used raises a ``ValueError`` that says why.
    """
    if not isinstance(label, str | None):
        raise ValueError(f'label must name a column, such as "column 1"; got {label!r}.')
    read = parse_table(Path(path).read_bytes(), label=label)
    return Table(read.X, read.y, read.feature_names, read.notes)


def parse_table(
    content: bytes,
    *,
    label: str | None = None,
    columns: Sequence[str] | int | None = None,
    limited: bool = False,
) -> Reading:
    """``read_table`` for bytes. ``limited`` bounds an upload.

    ``columns`` picks the features, by name or as the first so many. A gap in another costs no row.
    """
    grid = read_grid(content, label, limited)
    try:
        return _interpret(grid, label, columns)
    except TableError as error:
        error.column_names, error.preview = list(grid.columns), grid.preview
        raise


def _interpret(grid: Grid, label: str | None, columns: Sequence[str] | int | None) -> Reading:
    label = _last_filled(grid) if label is None else grid.find(label)
    numbers = read_numbers(grid)
    try:
        labels, unlabelled, label_notes = read_labels(
            label, grid.columns[label], numbers.get(label)
        )
    except TableError as error:
        raise TableError(f"{error}{suggest_labels(grid, numbers, label)}") from None
    features, column_notes = choose_columns(grid, numbers, label, columns)
    gaps = {name: np.isnan(numbers[name].values) for name in features}
    complete, row_notes = complete_rows(gaps | {label: unlabelled})
    y = labels[complete]
    number_notes = [note for name in gaps for note in numbers[name].notes]
    class_notes = check_classes(label, y)
    return Reading(
        X=np.column_stack([numbers[name].values[complete] for name in features]),
        y=y,
        feature_names=features,
        notes=grid.notes + column_notes + number_notes + row_notes + label_notes + class_notes,
        label_name=label,
        column_names=list(grid.columns),
        numeric_columns=usable_columns(grid, numbers, label),
        preview=grid.preview,
        has_header=grid.has_header,
    )


def _last_filled(grid: Grid) -> str:
    names = list(reversed(grid.columns))
    return next((name for name in names if not all(map(is_missing, grid.columns[name]))), names[0])
