"""Finds the label column, and reads it as classes or as a numeric target."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.scaling import LARGEST_TARGET, is_constant
from ..data.splitting import held_out_count
from ..words import say
from .categories import read_categories
from .cells import MISSING_LABELS, is_missing
from .choices import Choices, find
from .identifiers import identifies
from .layout import Grid
from .messages import TableError, counted, listed, named, quoted
from .numeric import Numbers, Values

MAX_NUMERIC_CLASSES = 20
_LONGEST = 200
_LABEL_NAMES = {"label", "class", "target", "y", "outcome", "diagnosis", "species", "kind"}


def choose_label(
    grid: Grid, numbers: dict[str, Numbers], choices: Choices
) -> tuple[str, list[str]]:
    """The last column, apart from IDs and remarks. If that cannot be the label, one that can."""
    if choices.label is not None:
        label = find(choices.label, list(grid.columns))
        by_position = label.casefold() != str(choices.label).strip().casefold()
        return label, [say("tables.label_by_position", label=quoted(label))] * by_position
    if grid.rows.label in grid.columns:
        return grid.rows.label, []
    names = [name for name in grid.columns if name not in grid.rows.ignored] or list(grid.columns)
    values = {name: _values(grid, name, numbers.get(name)) for name in names}
    usable = [name for name in names if values[name] is not None] or names[-1:]
    if choices.task == "regress":
        usable = [name for name in usable if name in numbers] or usable
    last = usable[-1]
    able = {name: words for name, words in values.items() if words and len(words) > 1}
    way = choices.way("choose_another", "label")
    is_target = task_of(numbers.get(last), choices) == "regress"
    if is_target and choices.task != "regress":
        # Classes are preferred where they are named as such, or stand alone in the first column.
        first = choices.task == "auto" and list(able) == usable[:1]
        varies = len(set(grid.columns[last])) > 1
        is_target = varies and not first and not any(map(_is_named, able))
    if last not in able and able and not _is_named(last) and not is_target:
        if len(able) > 1:
            grid.outline["label"] = last
            raise TableError(
                say("tables.label_unclear", last=quoted(last), others=named(list(able)))
                + choices.way("choose_label", "label")
            )
        [label] = able
        return label, [say("tables.label_only", label=quoted(label), way=way)]
    # An empty column may be the true target, which a continuous feature would replace unnoticed.
    passed = [
        name for name in names[names.index(last) + 1 :] if is_target or any(grid.columns[name])
    ]
    why = "tables.target_passed" if choices.task == "regress" else "tables.label_passed"
    doubts = [say(why, names=named(passed))] * bool(passed)
    rivals = [
        name
        for name, words in able.items()
        if name != last and (_is_named(name) or name not in numbers or words == {"0", "1"})
    ]
    if rivals and not _is_named(last) and choices.task != "regress":
        doubts.append(say("tables.label_rivals", names=named(rivals)))
    note = say("tables.label_by_place", label=quoted(last), doubts=" ".join(doubts), way=way)
    return last, [note] * bool(doubts)


def task_of(label: Numbers | None, choices: Choices) -> str:
    """The one that was asked for, or else "classify" or "regress". Text has no ``label``."""
    if choices.task in ("classify", "regress", "generate"):
        return choices.task
    if label is None:
        return "classify"
    known = label.values[~np.isnan(label.values)]
    mostly_distinct = len(known) >= 8 and 2 * len(np.unique(known)) > len(known) + 1
    regress = choices.task == "numeric" or mostly_distinct or _is_continuous(label)
    return "regress" if regress else "classify"


def _is_continuous(label: Numbers) -> bool:
    values = np.unique(label.values[~np.isnan(label.values)])
    return len(values) > MAX_NUMERIC_CLASSES or bool(label.plain and (values % 1).any())


def _values(grid: Grid, name: str, numbers: Numbers | None) -> set[str] | None:
    """Its classes, of which measurements have none. None for IDs, dates and remarks."""
    if numbers and len(np.unique(numbers.values[:1000])) > MAX_NUMERIC_CLASSES + 1:
        return None if numbers.unit == "date" or identifies(grid, name, numbers) else set()
    counts = Counter(grid.columns[name])
    filled = {cell: n for cell, n in counts.items() if cell.strip().lower() not in MISSING_LABELS}
    count, words = sum(filled.values()), {cell.strip() for cell in filled}
    names_rows = len(words) == count >= 8 and (not numbers or numbers.unit == "date")
    counter = 2 * len(words) > count and identifies(grid, name, numbers)
    if names_rows or counter or count <= (0 if _is_named(name) else (len(grid.lines) - 1) // 2):
        return None
    fractions = numbers and numbers.plain and (numbers.values % 1 > 0).any()
    return set() if fractions or len(words) > max(2, (count + 1) // 2) else words


def read_labels(
    grid: Grid, name: str, columns: dict[str, Numbers], choices: Choices
) -> tuple[NDArray[Any], NDArray[np.bool_], list[str]]:
    """Each row's label, where it is missing, and notes. Whole numbers give integers."""
    if task_of(numbers := columns.get(name), choices) == "regress":
        if not numbers:
            empty = all(map(is_missing, set(grid.columns[name])))
            raise TableError(
                say("tables.target_empty" if empty else "tables.target_text", label=quoted(name))
                + choices.way("learn_another", "label")
                + choices.way("as_classes", "classify") * (not empty)
            )
        return numbers.values, np.isnan(numbers.values), numbers.notes
    words, notes = read_categories(grid, name)
    gaps = words == ""
    if numbers:
        known = ~np.isnan(numbers.values)
        values = np.unique(numbers.values[known])
        if _is_continuous(numbers):
            raise TableError(
                say(
                    "tables.label_continuous",
                    label=quoted(name),
                    values=counted(len(values), "value"),
                    low=f"{values[0]:g}",
                    high=f"{values[-1]:g}",
                    most=MAX_NUMERIC_CLASSES,
                    suggestion=_suggestion(grid, columns, name),
                )
                + choices.way("as_number", "regress")
            )
        if numbers.plain and (known | gaps).all() and np.abs(values).max() < 2**53:
            return np.where(known, numbers.values, 0).astype(np.int64), gaps, numbers.notes
    if max(map(len, words)) > _LONGEST:
        raise TableError(say("tables.label_long", label=quoted(name), most=_LONGEST))
    return words.astype(str), gaps, notes


def check_target(name: str, y: Values) -> None:
    if (largest := abs(y).max()) > LARGEST_TARGET:
        value, most = f"{largest:g}", f"{LARGEST_TARGET:g}"
        raise TableError(say("tables.target_huge", label=quoted(name), value=value, most=most))
    if is_constant(y):
        rows = counted(len(y), "row")
        raise TableError(say("tables.one_value", label=quoted(name), value=f"{y[0]:g}", rows=rows))


def check_classes(name: str, y: NDArray[Any]) -> list[str]:
    """Refuses labels that cannot be learned, and notes the classes that are suspiciously small."""
    classes, counts = np.unique(y, return_counts=True)
    if len(classes) == 1:
        raise TableError(
            say(
                "tables.one_class",
                label=quoted(name),
                name=quoted(str(classes[0])),
                rows=counted(len(y), "row"),
            )
        )
    if len(classes) > max(MAX_NUMERIC_CLASSES, len(y) / 2):
        raise TableError(
            say("tables.label_names_rows", label=quoted(name), values=len(classes), rows=len(y))
        )
    rare = [
        f"{quoted(str(label))} ({counted(count, 'row')})"
        for label, count in zip(classes, counts, strict=True)
        if not held_out_count(count)
    ]
    if not rare:
        return []
    return [say("tables.rare_classes", classes=counted(len(rare), "class"), names=listed(rare))]


def _suggestion(grid: Grid, numbers: dict[str, Numbers], refused: str) -> str:
    """A sentence to append, which names the other columns that could hold classes."""
    others = (name for name in grid.columns if name != refused)
    fitting = [name for name in others if len(_values(grid, name, numbers.get(name)) or ()) > 1]
    return (" " + say("tables.few_values", names=named(fitting))) if fitting else ""


def _is_named(name: str) -> bool:
    return name.casefold() in _LABEL_NAMES
