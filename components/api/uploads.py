"""Turns an uploaded table into points for the playground, or rows for the Lab. Nothing is kept."""

import re
from dataclasses import replace
from itertools import product
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from vfnn_core.arrays import Floats, Labels
from vfnn_core.data.datasets import SPREAD
from vfnn_core.data.scaling import standard_scale
from vfnn_core.data.splitting import find_copies, hold_out
from vfnn_core.tables import Choices, Reading, TableError, parse_table
from vfnn_core.tables.preparation import Columns, Preparation
from vfnn_core.words import CATALOGUE, say

from .lab_limits import check_classes, check_limits
from .own_data import LONGEST_NAME, MAX_CLASSES, Axis, OwnData, sample_rows
from .wire import UNSCALED, Strict, encode

_MOST_ENCODED = 1000
_OF_TWO = {"features": "axes", "text": "components", "missing": "components"}
_OF_ALL = {"features": "ticks", "text": "encode", "missing": "fill"}


def _options(controls: dict[str, str]) -> dict[str, str]:
    """How the dialog sets each of the reader's options."""
    controls = {"label": "label", "sheet": "sheet"} | controls
    return {option: say(f"upload.ways.{control}") for option, control in controls.items()}


class TableChoices(Strict):
    name: str = "table"
    bundled: str | None = None
    """Which of scikit-learn's tables it is, if any."""
    sheet: str | None = None
    label: str | None = None
    plot: Literal["columns", "components", "all"] = "columns"
    """Two columns, two principal components, or every column for the Lab."""
    x: str | None = None
    y: str | None = None
    features: Annotated[str, Field(pattern=r"^([0-9]{1,3}(,[0-9]{1,3})*)?$")] | None = None
    """Positions from 0. These last three are for when all columns are used."""
    text: bool = True
    gaps: bool = True

    def for_reader(self) -> Choices:
        shared = Choices(self.label, self.sheet, limited=True)
        if self.plot == "columns":
            pair = [self.x, self.y] if self.x and self.y else None
            return replace(shared, features=pair, pair=True, options=_options(_OF_TWO))
        ticked = None if self.features is None else [*map(int, re.findall(r"\d+", self.features))]
        return replace(
            shared,
            features=ticked,
            encode_text=self.text,
            keep_gaps=self.gaps,
            options=_options(_OF_ALL),
        )


def parse_upload(
    content: bytes, choices: TableChoices, lesson_options: dict[str, str] | None = None
) -> dict[str, Any]:
    """What was understood, with either ``data`` or the ``error`` that stands in its way.

    A lesson also gets ``by_row``: the same data, split with no regard to copies.
    """
    asked = choices.for_reader()
    try:
        table = parse_table(content, replace(asked, options=lesson_options or asked.options))
    except TableError as error:
        return error.outline | {"error": str(error)}
    notes = list(table.notes)
    try:
        columns, y, copies, classes = _rows(table, notes)
        if choices.plot == "all":
            data = _for_lab(columns, y, classes, choices) | {
                "notes": list(map(_without_advice, notes))
            }
        else:
            data = _for_playground(columns, y, copies, classes, choices).model_dump()
        if lesson_options:
            table.outline["by_row"] = _for_playground(columns, y, None, classes, choices)
    except TableError as error:
        return table.outline | {"error": str(error), "notes": notes}
    return table.outline | {"data": data, "notes": notes, "rows": len(y)}


def _without_advice(note: str) -> str:
    """The Lab shows it once the dialog has closed."""
    for aim, how in product(CATALOGUE["tables"]["aims"], _options(_OF_ALL).values()):
        note = note.removesuffix(" " + say(f"tables.aims.{aim}", how=how))
    return note


def _rows(table: Reading, notes: list[str]) -> tuple[Columns, Labels, Labels, list[str]]:
    names, y = np.unique(table.y, return_inverse=True)
    if any((abs(each) > 1e30).any() for each in table.columns.values() if each.dtype != object):
        raise TableError(say("upload.huge"))
    kept = sample_rows(y, notes)
    columns = {name: column[kept] for name, column in table.columns.items()}
    return columns, y[kept], table.copies[kept], [str(name)[:LONGEST_NAME] for name in names]


def _preparation(columns: Columns, rows: Labels | slice, fill: bool) -> Preparation:
    prepare = Preparation.fit(columns, rows, fill=fill)
    if len(prepare.names) > _MOST_ENCODED:
        raise TableError(say("upload.wide", columns=len(prepare.names), most=_MOST_ENCODED))
    return prepare


def _for_lab(
    columns: Columns, y: Labels, classes: list[str], choices: TableChoices
) -> dict[str, Any]:
    """Each split fills its own gaps."""
    prepare = _preparation(columns, slice(None), fill=False)
    X = prepare(columns)
    check_limits(columns=X.shape[1], classes=len(classes))
    check_classes(y, find_copies(X.T, y))
    table = {"name": choices.name[:LONGEST_NAME], "columns": X.shape[1], "y": y.tolist()}
    table |= {"X": encode(X, UNSCALED), "indicators": prepare.indicators}
    return {"table": table, "classes": classes}


def _for_playground(
    columns: Columns, y: Labels, copies: Labels | None, classes: list[str], choices: TableChoices
) -> OwnData:
    if len(classes) > MAX_CLASSES:
        raise TableError(say("upload.many_classes", most=MAX_CLASSES, classes=len(classes)))
    train, test = hold_out(y, copies=copies)
    if not len(test):
        raise TableError(say("upload.few_rows"))
    X, features = _preparation(columns, train, fill=True)(columns), list(columns)
    if X.shape[1] < 2:
        raise TableError(say("upload.one_column"))
    if choices.plot == "components":
        X = _principal_components(X, train)
        features = [say("upload.component", number=number) for number in (1, 2)]

    (mean, scale), order = standard_scale(X[train]), np.concatenate([train, test])
    points = SPREAD * ((X[order] - mean) / scale)
    if abs(points).max() > 1000:
        value = X[order].flat[abs(points).argmax()]
        raise TableError(say("upload.far", value=f"{value:g}"))
    axes = zip(features, mean, scale / SPREAD, strict=True)
    return OwnData(
        name=choices.name[:LONGEST_NAME],
        points=points.astype(np.float32).ravel(),
        labels=y[order].tolist(),
        training=len(train),
        classes=classes,
        axes=[Axis(name=name[:LONGEST_NAME], offset=at, scale=by) for name, at, by in axes],
    )


def _principal_components(X: Floats, train: Labels) -> Floats:
    """The first two, of the standardised columns. Each one's largest loading is positive."""
    mean, scale = standard_scale(X[train])
    X = (X - mean) / scale
    axes = np.linalg.svd(X[train], full_matrices=False).Vh[:2]
    return X @ axes.T * np.sign(axes[[0, 1], abs(axes).argmax(axis=1)])
