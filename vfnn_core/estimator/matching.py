"""Reads new rows for a model: its columns in its order, and no row left out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..tables.categories import Words, spelling
from ..tables.cells import MISSING_LABELS
from ..tables.choices import Choices, by_name, find_all
from ..tables.features import left_out
from ..tables.layout import Grid, use_table
from ..tables.messages import TableError, counted, listed, named, quoted
from ..tables.numeric import Numbers, Values, as_fractions, read_numbers
from .file import ModelFile


class NewRows(NamedTuple):
    X: Values
    """With NaN for each gap that stays."""
    lines: list[int]
    kept: dict[str, Sequence[str]]
    """The columns that were asked for as they are."""
    notes: list[str]


def read_rows(
    content: bytes, model: ModelFile, choices: Choices, keep: Sequence[str] = ()
) -> NewRows:
    def read(grid: Grid) -> NewRows:
        kept = {name: grid.columns[name] for name in find_all(keep, list(grid.columns))}
        return NewRows(_read(grid, model, list(kept)), grid.lines, kept, grid.notes)

    source = model.source
    return use_table(content, replace(choices, label=source.label_name if source else None), read)


def _read(grid: Grid, model: ModelFile, kept: list[str]) -> Values:
    source = model.source
    prepare = source.preparation if source else None
    wanted = prepare.columns if prepare else model.feature_names or []
    if grid.rows.sparse:
        absent = [name for name in wanted if re.fullmatch(r"feature \d+", name)]
        grid.columns = dict.fromkeys(absent, ("0",) * len(grid.lines)) | grid.columns
    if wanted and grid.has_header and (source is None or source.has_header):
        names = _by_name(grid, wanted)
    else:
        names = _by_position(grid, model, wanted, kept)
        grid.notes.append(
            f"vfnn matched {counted(len(names), 'column')} by position: {named(names)}."
        )
    if unused := [name for name in grid.columns if name not in names + kept]:
        grid.notes.append(f"vfnn did not use {counted(len(unused), 'column')}: {named(unused)}.")
    if empty := [str(line) for line in grid.rows.empty if grid.lines[0] < line < grid.lines[-1]]:
        grid.notes.append(
            f"vfnn skipped {counted(len(empty), 'row')} with only empty cells, "
            f"at line {listed(empty)}, so the later predictions move up. "
            "To keep such a row, write NA in it."
        )
    mark = source.marks.get(grid.rows.delimiter, "") if source else ""
    numbers = read_numbers(grid, names, mark, model.plain_numbers)
    columns, filled = list[Any](), []
    for ours, name in zip(wanted or names, names, strict=True):
        if prepare and ours in prepare.categories:
            columns.append(_categories(grid, name, prepare.categories[ours]))
            continue
        if name not in numbers:
            raise TableError(
                f"In {quoted(name)}, it is not clear which number is the day and which is "
                "the month. Write the dates as 2024-03-01."
            )
        columns.append(_in_trained_unit(numbers[name], ours, model))
        grid.notes += numbers[name].notes
        if prepare and prepare.medians and (gaps := int(np.isnan(columns[-1]).sum())):
            filled.append(f"{gaps:,} in {quoted(name)}")
    if filled:
        grid.notes.append(
            f"Missing values were filled with the training rows' median ({listed(filled)})."
        )
    return prepare(dict(zip(wanted, columns, strict=True))) if prepare else np.column_stack(columns)


def _in_trained_unit(read: Numbers, name: str, model: ModelFile) -> Values:
    if not model.source or read.unit == (unit := model.source.units.get(name, "")):
        return read.values
    if {read.unit, unit} == {"%", ""}:
        place = (model.feature_names or []).index(name)
        size = np.hypot(model.origin[place], 1) * model.source.scales[place]
        if unit:
            return as_fractions(read.values, size)
        if size > 1.5:  # it was trained on 90 for 90%, without the sign
            read.notes = [f"In {quoted(name)}, 90% is read as 90, like the training rows' numbers."]
            return read.values * 100
    elif ("date" in (read.unit, unit) or (read.unit and unit)) and not np.isnan(read.values).all():
        raise TableError(
            f"The model expects {quoted(name)} {_as(unit)}, but the file has it {_as(read.unit)}. "
            "Convert that column."
        )
    return read.values


def _as(unit: str) -> str:
    return {"": "as plain numbers", "date": "as dates"}.get(unit, f"in the unit {quoted(unit)}")


def _categories(grid: Grid, name: str, known: list[str]) -> Words:
    read = {}
    for cell in set(grid.columns[name]):
        word = spelling(cell)
        gap = word.lower() in MISSING_LABELS and word not in known
        read[cell] = "" if gap else by_name(word, known) or word
    if unseen := sorted(set(read.values()) - {"", *known}):
        grid.notes.append(
            f"In {quoted(name)}, the training rows never had {named(unseen)}. "
            "That counts as none of the known categories."
        )
    return np.array([read[cell] for cell in grid.columns[name]], object)


def _by_name(grid: Grid, wanted: list[str]) -> list[str]:
    names, absent = [], []
    for name in wanted:
        found = by_name(name, list(grid.columns))
        if found is None or (found != name and found in wanted):
            absent.append(name)
        else:
            names.append(found)
    if absent:
        raise TableError(
            f"The file lacks {counted(len(absent), 'column')} that the model needs: "
            f"{named(absent)}. It has {named(list(grid.columns))}. Add or rename columns."
        )
    return names


def _by_position(grid: Grid, model: ModelFile, wanted: list[str], kept: list[str]) -> list[str]:
    """The file is laid out as the training table, with or without its label, or as the features."""
    present, count = list(grid.columns), len(wanted) or model.n_features
    if len(rest := [name for name in present if name not in kept]) == count:
        present = rest
    if source := model.source:
        unlabelled = [name for name in source.column_names if name != source.label_name]
        for layout in (source.column_names, unlabelled, wanted):
            if len(layout) == len(present) and set(wanted) <= set(layout):
                return [present[layout.index(name)] for name in wanted]
    elif len(present) == count:
        return present
    else:
        reasons = left_out(grid, numbers := read_numbers(grid), present[-1], Choices())
        if (
            len(features := [n for n in reasons if n in numbers and "ID" not in reasons[n]])
            == count
        ):
            return features
    raise TableError(
        f"The model needs {counted(count, 'feature')} and the file has "
        f"{counted(len(present), 'column')}, with no names to match them by. Keep only the "
        "features, in the order of training."
    )
