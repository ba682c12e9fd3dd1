"""Turns an uploaded table into points for the playground, or rows for the Lab. Nothing is kept."""

import re
from dataclasses import replace
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from vfnn_core.arrays import Floats, Labels, Targets
from vfnn_core.data.datasets import SPREAD
from vfnn_core.data.scaling import standard_scale
from vfnn_core.data.splitting import find_copies, hold_out, strata
from vfnn_core.estimator.target import Target
from vfnn_core.model.layered import STRETCH
from vfnn_core.tables import Choices, Reading, TableError, parse_table
from vfnn_core.tables.labels import check_target
from vfnn_core.tables.preparation import Columns, Preparation
from vfnn_core.words import CATALOGUE, say

from .lab_limits import check_classes, check_limits
from .own_data import LONGEST_NAME, MAX_CLASSES, Axis, OwnData, Reserved, sample_rows
from .wire import UNSCALED, Strict, encode

_MOST_ENCODED = 1000
_LEAST_TO_RESERVE = 20
"""So many held-out rows can spare half for the final test."""
_OF_TWO = {"features": "axes", "text": "components", "missing": "components"}
_OF_ALL = {"features": "ticks", "text": "encode", "missing": "fill"}
_TASKS = {"classify": "task", "regress": "task"}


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
    task: Literal["classify", "regress", "generate", "auto", "numeric"] = "auto"
    """See ``Choices``. The Lab always classifies."""
    plot: Literal["columns", "components", "all"] = "columns"
    """Two columns, two principal components, or every column for the Lab."""
    x: str | None = None
    y: str | None = None
    """Empty for a regression on ``x`` alone."""
    features: Annotated[str, Field(pattern=r"^([0-9]{1,3}(,[0-9]{1,3})*)?$")] | None = None
    """Positions from 0. These last three are for when all columns are used."""
    text: bool = True
    gaps: bool = True

    def for_reader(self) -> Choices:
        shared = Choices(self.label, self.sheet, task=self.task, limited=True)
        if self.plot == "columns":
            pair = [self.x, *filter(None, [self.y])] if self.x and self.y is not None else None
            return replace(shared, features=pair, pair=True, options=_options(_OF_TWO | _TASKS))
        ticked = None if self.features is None else [*map(int, re.findall(r"\d+", self.features))]
        return replace(
            shared,
            features=ticked,
            encode_text=self.text,
            keep_gaps=self.gaps,
            task="classify" if self.plot == "all" else self.task,
            options=_options(_OF_ALL if self.plot == "all" else _OF_ALL | _TASKS),
        )


def parse_upload(
    content: bytes, choices: TableChoices, lesson_options: dict[str, str] | None = None
) -> dict[str, Any]:
    """What was understood, with either ``data`` or the ``error`` that stands in its way.

    A lesson also gets ``by_row``: the same data, split with no regard to copies.
    """
    asked = choices.for_reader()
    if lesson_options:
        asked = replace(asked, options=lesson_options)
    try:
        table = parse_table(content, asked)
    except TableError as error:
        return error.outline | {"error": str(error)}
    notes = list(table.notes)
    try:
        columns, y, copies, meaning = _rows(table, notes)
        if choices.plot == "all":
            data = _for_lab(columns, y, meaning.classes, choices) | {
                "notes": list(map(_without_advice, notes))
            }
        else:
            parts = _split(y, copies, reserve=not lesson_options)
            data = _for_playground(columns, y, parts, meaning, choices).model_dump()
        if lesson_options:
            parts = _split(y, None, reserve=False)
            table.outline["by_row"] = _for_playground(columns, y, parts, meaning, choices)
    except TableError as error:
        return table.outline | {"error": str(error), "notes": notes}
    return table.outline | {"data": data, "notes": notes, "rows": len(y)}


def _without_advice(note: str) -> str:
    """The Lab shows it once the dialog has closed."""
    for aim, how in product(CATALOGUE["tables"]["aims"], _options(_OF_ALL).values()):
        note = note.removesuffix(" " + say(f"tables.aims.{aim}", how=how))
    return note


class _Label(NamedTuple):
    name: str
    classes: list[str]
    """None of them, for a numeric target or with no label."""


def _rows(table: Reading, notes: list[str]) -> tuple[Columns, Targets, Labels, _Label]:
    names, y = np.unique_inverse(table.y) if table.task == "classify" else ((), table.y)
    names = names if table.label_name else ()
    if any((abs(each) > 1e30).any() for each in table.columns.values() if each.dtype != object):
        raise TableError(say("upload.huge"))
    kept = sample_rows(y, notes)
    columns = {name: column[kept] for name, column in table.columns.items()}
    label = _Label(table.label_name, [str(name)[:LONGEST_NAME] for name in names])
    return columns, y[kept], table.copies[kept], label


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


def _split(y: Targets, copies: Labels | None, *, reserve: bool) -> tuple[Labels, Labels, Labels]:
    """The rows to train on, to hold out, and to keep for the final test."""
    train, test = hold_out(strata(y), copies=copies)
    if not reserve or len(test) < _LEAST_TO_RESERVE:
        return train, test, test[:0]
    held, final = hold_out(
        strata(y[test]), share=0.5, copies=None if copies is None else copies[test]
    )
    return train, test[held], test[final]


def _for_playground(
    columns: Columns,
    y: Targets,
    parts: tuple[Labels, Labels, Labels],
    label: _Label,
    choices: TableChoices,
) -> OwnData:
    (train, test, final), classes = parts, label.classes
    if len(classes) > MAX_CLASSES:
        raise TableError(say("upload.many_classes", most=MAX_CLASSES, classes=len(classes)))
    if not len(test):
        raise TableError(say("upload.few_rows" if classes else "upload.few_targets"))
    X, features = _preparation(columns, train, fill=True)(columns), list(columns)
    if X.shape[1] < 2 and y.dtype.kind != "f":
        raise TableError(say("upload.one_column" if classes else "upload.one_unlabelled"))
    if choices.plot == "components" and X.shape[1] > 1:
        X = _principal_components(X, train)
        features = [say("upload.component", number=number) for number in (1, 2)]

    if X.shape[1] == 1:
        low, high = X[train].min(axis=0), X[train].max(axis=0)
        middle, scale, spread = (
            (low + high) / 2,
            np.where(high > low, (high - low) / 2, 1),
            STRETCH,
        )
    else:
        (middle, scale), spread = standard_scale(X[train]), SPREAD
    points = np.pad(_drawable(spread * ((X - middle) / scale), X), [(0, 0), (0, 2 - X.shape[1])])
    axes = zip(features, middle, scale / spread, strict=True)
    shown = np.concatenate([train, test])
    labelling: dict[str, Any] = {}
    if classes:
        labelling = {"labels": y[shown].tolist(), "classes": classes}
    elif label.name:
        check_target(label.name, y[train])
        unit = Target.of(y[train])
        y = _drawable(unit.standardised(y), y)
        labelling = {
            "targets": y[shown],
            "target": Axis(name=label.name[:LONGEST_NAME], **dict(unit)),
        }
    return OwnData(
        name=choices.name[:LONGEST_NAME],
        points=points[shown].ravel(),
        training=len(train),
        axes=[Axis(name=name[:LONGEST_NAME], offset=at, scale=by) for name, at, by in axes],
        reserved=Reserved(points=points[final].ravel(), values=y[final]) if len(final) else None,
        **labelling,
    )


def _drawable(scaled: Floats, given: Floats) -> Floats:
    if abs(scaled).max() > 1000:
        raise TableError(say("upload.far", value=f"{given.flat[abs(scaled).argmax()]:g}"))
    return scaled.astype(np.float32)


def _principal_components(X: Floats, train: Labels) -> Floats:
    """The first two, of the standardised columns. Each one's largest loading is positive."""
    mean, scale = standard_scale(X[train])
    X = (X - mean) / scale
    axes = np.linalg.svd(X[train], full_matrices=False).Vh[:2]
    return X @ axes.T * np.sign(axes[[0, 1], abs(axes).argmax(axis=1)])
