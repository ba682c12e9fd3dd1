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
from ..arrays import Labels
from ..data.splitting import find_copies, strata
from ..words import say
from .categories import read_categories
from .choices import Choices, Place
from .features import MEASURED, choose_columns, far_values, kept_rows, left_out
from .labels import check_classes, check_target, choose_label, read_labels, task_of
from .layout import Grid, use_table
from .messages import counted, named, quoted
from .numeric import read_numbers
from .picture import best_pair
from .preparation import Preparation
from .totals import leave_out_totals

_FEW_CLASSES = 4
"""More whole numbers than these may well be marks or counts."""
_PLACE = Rule("a name or a position", lambda v: isinstance(v, str | Integral))
_PLACES = Rule(
    "a list of names or positions", lambda v: np.iterable(v) and all(map(_PLACE.allows, v))
)
_OPTIONS = {
    "label": "pass label=",
    "classify": 'pass task="classify"',
    "regress": 'pass task="regress"',
    "sheet": "pass sheet=",
    "features": "list the columns in features=",
    "text": 'pass text="encode"',
    "missing": 'pass missing="keep"',
    "encoding": "pass encoding=",
}


@dataclass(frozen=True, eq=False)
class Table:
    """What ``read_table`` returns."""

    X: NDArray[np.float64]
    """A row for each example and a column for each feature, in the file's own units."""
    y: NDArray[Any]
    """Each row's label: integers if all are whole numbers, otherwise text. A target is floats."""
    feature_names: list[str]
    notes: list[str]
    """What was left out, changed or assumed."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A table before its text is encoded, with what the page and the commands need of its file."""

    columns: dict[str, NDArray[Any]]
    """The features; see ``preparation.Columns``."""
    y: NDArray[Any]
    copies: Labels
    """See ``find_copies``. Rows that differ in a measurement that is not used are no copies."""
    notes: list[str]
    label_name: str
    column_names: list[str]
    has_header: bool
    marks: dict[str, Any]
    """Its separator, and the decimal mark that its columns agree on, if they do."""
    units: dict[str, str]
    """Of the columns that have one."""
    outline: dict[str, Any]
    """See ``TableError``."""

    @property
    def task(self) -> str:
        return "regress" if self.y.dtype.kind == "f" else "classify"

    def table(self) -> Table:
        prepare = Preparation.fit(self.columns)
        return Table(prepare(self.columns), self.y, prepare.names, self.notes)


def read_table(
    path: str | os.PathLike[str],
    label: Place | None = None,
    *,
    task: Literal["classify", "regress", "auto"] = "classify",
    sheet: Place | None = None,
    features: Sequence[Place] | None = None,
    text: Literal["drop", "encode"] = "drop",
    missing: Literal["drop", "keep"] = "drop",
    encoding: str | None = None,
) -> Table:
    """Read a text table, a workbook, or an ARFF, LIBSVM or Orange file, packed or not.

    A table that cannot be used raises a ``ValueError`` that says why. Columns and sheets are
    given by name, or by position from 0.

    Parameters
    ----------
    label
        The column to predict; by default the last that is not an ID, or the only one possible.
    task
        "regress" reads the label as numbers, and "auto" does so if it is continuous.
    sheet
        Of a workbook; by default the first that holds a usable table.
    features
        By default the other columns, apart from IDs, free text and mostly empty ones.
    text
        "encode" makes a column of 0 and 1 for each category of a text column.
    missing
        "keep" keeps the rows that have gaps, with NaN there, for an imputer in a pipeline.
    encoding
        Of a text file, such as "windows-1252"; by default it is detected.
    """
    check("label", label, _PLACE, one_of(None))
    check("task", task, one_of("classify", "regress", "auto"))
    check("sheet", sheet, _PLACE, one_of(None))
    check("features", features, _PLACES, one_of(None))
    check("text", text, one_of("drop", "encode"))
    check("missing", missing, one_of("drop", "keep"))
    check("encoding", encoding, Rule("a name", lambda v: isinstance(v, str)), one_of(None))
    features = [features] if isinstance(features, str) else features
    wanted = None if features is None else list(features)
    encode, keep = text == "encode", missing == "keep"
    choices = Choices(
        label, sheet, wanted, encode, keep, encoding, task, fills=False, options=_OPTIONS
    )
    return parse_table(Path(path).read_bytes(), choices).table()


def parse_table(content: bytes, choices: Choices) -> Reading:
    return use_table(content, choices, lambda grid: _interpret(grid, choices))


def _interpret(grid: Grid, choices: Choices) -> Reading:
    numbers, notes = read_numbers(grid), list(grid.notes)
    if left := leave_out_totals(grid, numbers):
        numbers, notes = read_numbers(grid), [*notes, left]
    label, guessed = (
        ("", []) if choices.task == "generate" else choose_label(grid, numbers, choices)
    )
    grid.outline |= {"label": label, "numeric": [name for name in numbers if name != label]}
    task = grid.outline["task"] = task_of(numbers.get(label), choices)
    none = np.zeros(len(next(iter(grid.columns.values()))), int)
    labels, unlabelled, label_notes = (
        read_labels(grid, label, numbers, choices) if label else (none, none > 0, [])
    )
    reasons = left_out(grid, numbers, label, choices)
    features, column_notes = choose_columns(grid, numbers, label, reasons, choices)
    if choices.pair and choices.features is None and len(features) > 2:
        labelled = {name: numbers[name].values[~unlabelled] for name in features}
        features = best_pair(labelled, labels[~unlabelled]) if label else features[:2]
        column_notes.append(say(f"tables.best_pair.{task}", names=named(features)))
    grid.outline["features"] = features
    notes += guessed + column_notes

    def read(name: str) -> tuple[NDArray[Any], list[str]]:
        each = numbers.get(name)
        return (each.values, each.notes) if each else read_categories(grid, name)

    columns = {}
    for name in features:
        columns[name], own_notes = read(name)
        notes += own_notes
    if text := [name for name in columns if name not in numbers]:
        notes.append(
            say("tables.encoded", columns=counted(len(text), "text_column"), names=named(text))
        )
    kept, row_notes = kept_rows(columns, label, strata(labels), unlabelled, choices)
    y, columns = labels[kept], {name: column[kept] for name, column in columns.items()}
    notes += [note for n in columns if n in numbers for note in far_values(n, columns[n])]
    notes += row_notes + label_notes
    if task == "regress":
        check_target(label, y)
        notes += far_values(label, y)
    elif label:
        notes += check_classes(label, y)
        if choices.task == "auto" and label in numbers and len(np.unique(y)) > _FEW_CLASSES:
            way = choices.way("as_number", "regress")
            notes.append(say("tables.numbers_as_classes", label=quoted(label), way=way))
    measured = [name for name, why in reasons.items() if name in columns or why in MEASURED]
    copies = find_copies((read(name)[0][kept] for name in measured), y)
    marks = {each.mark for each in numbers.values() if each.mark}
    style = {grid.rows.delimiter: marks.pop()} if len(marks) == 1 else {}
    units = {name: each.unit for name, each in numbers.items() if each.unit and name in columns}
    names, has_header = list(grid.columns), grid.has_header
    return Reading(columns, y, copies, notes, label, names, has_header, style, units, grid.outline)
