"""Finds the label column, and reads it as classes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.splitting import held_out_count
from .categories import read_categories
from .cells import MISSING_LABELS
from .choices import Choices
from .identifiers import identifies
from .layout import Grid
from .messages import TableError, counted, listed, named, quoted
from .numeric import Numbers

MAX_NUMERIC_CLASSES = 20
_LONGEST = 200
_LABEL_NAMES = {"label", "class", "target", "y", "outcome", "diagnosis", "species", "kind"}
_ANSWERS = [{"0", "1"}, {"no", "yes"}, {"false", "true"}]
_WAY_OUT = "Choose another column as the label"


def guess_label(grid: Grid, numbers: dict[str, Numbers], choices: Choices) -> tuple[str, list[str]]:
    """The last column that can be one, unless the file says. A note names any doubt."""
    if grid.rows.label in grid.columns:
        return grid.rows.label, []
    passed, names = [], [name for name in reversed(grid.columns) if name not in grid.rows.ignored]
    for label in names:
        filled = [
            cell for cell in grid.columns[label] if cell.strip().lower() not in MISSING_LABELS
        ]
        count, distinct = len(filled), len(set(filled))
        named_rows = distinct == count >= 8 and label not in numbers
        counter = 2 * distinct > count and identifies(grid, label, numbers.get(label))
        if count > min(2, len(grid.lines) // 10) and not (named_rows or counter):
            break
        passed += [label] * bool(count)
    else:
        return (passed or list(grid.columns)[::-1])[0], []
    if _is_named(label) and not passed:
        return label, []
    others = _few_valued(grid, numbers)
    if passed and others and label in numbers and label not in others:  # the label is not last
        label = max(reversed(others), key=lambda name: (_is_named(name), name not in numbers))
    doubts = [f"{named(passed)} is an ID, or nearly empty."] * bool(passed)
    if not _is_named(label):
        many = len(others.pop(label, ())) > 2
        answers = [name for name in others if others[name] in _ANSWERS]
        likelier = [name for name in others if _is_named(name)] or answers * (
            many and len(answers) == 1
        )
        rest = [n for n in others if n not in likelier and (n in answers or n not in numbers)]
        doubts += [f"A likelier one is {named(likelier)}."] * bool(likelier)
        doubts += [f"It could also be: {named(rest)}."] * bool(rest)
    note = f"Took {quoted(label)} as the label, by its place. {' '.join(doubts)}"
    return label, [note + choices.way("choose another", "label")] * bool(doubts)


def read_labels(
    grid: Grid, name: str, numbers: Numbers | None
) -> tuple[NDArray[Any], NDArray[np.bool_], list[str]]:
    """Each row's label, where it is missing, and notes. Whole numbers give integers."""
    words, notes = read_categories(grid, name)
    gaps = words == ""
    if numbers is not None:
        known = ~np.isnan(numbers.values)
        values = np.unique(numbers.values[known])
        if len(values) > MAX_NUMERIC_CLASSES or (values != np.round(values)).any():
            raise TableError(
                f"The label {quoted(name)} is continuous: it has "
                f"{counted(len(values), 'value')} from {values[0]:g} to {values[-1]:g}, and "
                f"classes are text or at most {MAX_NUMERIC_CLASSES} whole numbers. {_WAY_OUT}, "
                "or group the values into classes."
            )
        if (known | gaps).all() and np.abs(values).max() < 2**53:
            return np.where(known, numbers.values, 0).astype(np.int64), gaps, numbers.notes
    if max(map(len, words)) > _LONGEST:
        raise TableError(
            f"The label {quoted(name)} holds text of more than {_LONGEST} characters, too long "
            f"to name a class. {_WAY_OUT}."
        )
    return words.astype(str), gaps, notes


def check_classes(name: str, y: NDArray[Any]) -> list[str]:
    """Refuses labels that cannot be learned, and notes the classes that are suspiciously small."""
    classes, counts = np.unique(y, return_counts=True)
    if len(classes) == 1:
        raise TableError(
            f"The label {quoted(name)} has only one class, {quoted(str(classes[0]))}, in the "
            f"{counted(len(y), 'complete row')}. {_WAY_OUT}, or add rows of a second class."
        )
    if len(classes) > max(MAX_NUMERIC_CLASSES, len(y) / 2):
        raise TableError(
            f"The label {quoted(name)} has {len(classes):,} different values in {len(y):,} rows, "
            f"so it names rows and not classes. {_WAY_OUT}."
        )
    rare = [
        f"{quoted(str(label))} ({counted(count, 'row')})"
        for label, count in zip(classes, counts, strict=True)
        if not held_out_count(count)
    ]
    if not rare:
        return []
    return [
        f"Found {counted(len(rare), 'class')} with only one or two rows, which is often a typing "
        f"mistake: {listed(rare)}. Such a class stays in the training part."
    ]


def suggest_labels(grid: Grid, numbers: dict[str, Numbers], refused: str) -> str:
    """A sentence to append, which names the other columns that could hold classes."""
    fitting = [name for name in _few_valued(grid, numbers) if name != refused]
    return f" Columns with few values: {named(fitting)}." if fitting else ""


def _is_named(name: str) -> bool:
    return name.casefold() in _LABEL_NAMES


def _few_valued(grid: Grid, numbers: dict[str, Numbers]) -> dict[str, set[str]]:
    most = min(MAX_NUMERIC_CLASSES, len(grid.lines) / 2)
    return {
        name: {value.strip().lower() for value in values} - MISSING_LABELS
        for name, cells in grid.columns.items()
        if not (name in numbers and (numbers[name].values % 1 > 0).any())
        and 2 <= len(values := set(cells)) <= most
    }
