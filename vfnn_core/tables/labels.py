"""Reads the label column as classes."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.splitting import held_out_count
from .cells import MISSING_LABELS, tidy
from .layout import Grid
from .messages import TableError, counted, listed, named, quoted
from .numeric import Numbers

MAX_NUMERIC_CLASSES = 20
_LONGEST = 200
_WAY_OUT = "Choose another column as the label"


def read_labels(
    name: str, cells: Sequence[str], numbers: Numbers | None
) -> tuple[NDArray[Any], NDArray[np.bool_], list[str]]:
    """Each row's label, where it is missing, and notes. Whole numbers give integers."""
    spellings = {cell: unicodedata.normalize("NFC", tidy(cell)) for cell in set(cells)}
    gaps = np.array([spellings[cell].lower() in MISSING_LABELS for cell in cells])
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
    if max(map(len, spellings.values())) > _LONGEST:
        raise TableError(
            f"The label {quoted(name)} holds text of more than {_LONGEST} characters, too long "
            f"to name a class. {_WAY_OUT}."
        )
    labels, notes = _merge_cases([spellings[cell] for cell in cells])
    return labels, gaps, notes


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
    most = min(MAX_NUMERIC_CLASSES, len(grid.lines) / 2)
    fitting = [
        name
        for name, cells in grid.columns.items()
        if name != refused
        and 2 <= len(set(cells)) <= most
        and not (name in numbers and (numbers[name].values % 1 > 0).any())
    ]
    return f" Columns with few values: {named(fitting)}." if fitting else ""


def _merge_cases(labels: list[str]) -> tuple[NDArray[np.str_], list[str]]:
    """Labels that differ only in letter case take their most frequent spelling."""
    counts = Counter(labels)
    usual: dict[str, str] = {}
    for label, _ in counts.most_common():
        usual.setdefault(label.casefold(), label)
    changed = [
        label
        for label in counts
        if usual[label.casefold()] != label and label.lower() not in MISSING_LABELS
    ]
    changes = listed([f"{quoted(label)} as {quoted(usual[label.casefold()])}" for label in changed])
    total = counted(sum(counts[label] for label in changed), "label")
    notes = [f"Read {total} in another letter case as the usual spelling: {changes}."]
    return np.array([usual[label.casefold()] for label in labels]), notes if changed else []
