"""Reads new rows for a model: its columns in its order, and no row left out."""

import numpy as np

from ..tables.features import usable_columns
from ..tables.layout import Grid, read_grid
from ..tables.messages import TableError, counted, named
from ..tables.numeric import Values, read_numbers
from .classifier import VFNNClassifier


def read_rows(content: bytes, model: VFNNClassifier) -> tuple[Values, list[int], list[str]]:
    """The features, with NaN for each gap; each row's line in the file; and notes."""
    source = model._fitted.source
    grid = read_grid(content, source.label_name if source else None)
    wanted = list(getattr(model, "feature_names_in_", ()))
    if wanted and grid.has_header and (source is None or source.has_header):
        names = _by_name(grid, wanted)
    else:
        names = _by_position(grid, model, wanted)
        grid.notes.append(f"Matched {counted(len(names), 'column')} by position: {named(names)}.")
    numbers = read_numbers(grid, known=names)
    if unused := [name for name in grid.columns if name not in names]:
        grid.notes.append(f"Did not use {counted(len(unused), 'column')}: {named(unused)}.")
    notes = grid.notes + [note for name in names for note in numbers[name].notes]
    return np.column_stack([numbers[name].values for name in names]), grid.lines, notes


def _by_name(grid: Grid, wanted: list[str]) -> list[str]:
    names, absent = [], []
    for name in wanted:
        try:
            found = grid.find(name)
        except TableError:
            found = None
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


def _by_position(grid: Grid, model: VFNNClassifier, wanted: list[str]) -> list[str]:
    """The file is laid out as the training table, with or without its label, or as the features."""
    present, count = list(grid.columns), model.n_features_in_
    if source := model._fitted.source:
        unlabelled = [name for name in source.column_names if name != source.label_name]
        for layout in (source.column_names, unlabelled, wanted):
            if len(layout) == len(present) and set(wanted) <= set(layout):
                return [present[layout.index(name)] for name in wanted]
    elif len(present) == count:
        return present
    else:
        numbers = read_numbers(grid)
        if len(features := usable_columns(grid, numbers, present[-1])) == count:
            return features
    raise TableError(
        f"The model needs {counted(count, 'feature')} and the file has "
        f"{counted(len(present), 'column')}, with no names to match them by. Keep only the "
        "features, in the order of training."
    )
