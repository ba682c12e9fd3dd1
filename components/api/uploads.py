"""Turns an uploaded table into points for the playground, or rows for the Lab. Nothing is kept."""

import hashlib
from typing import Any, Literal

import numpy as np

from vfnn_core.arrays import Floats, Labels
from vfnn_core.data.datasets import SPREAD
from vfnn_core.data.scaling import standard_scale
from vfnn_core.data.splitting import hold_out
from vfnn_core.tables import Reading, TableError, parse_table
from vfnn_core.tables.head import read_head

from .lab_limits import check_limits
from .own_data import LONGEST_NAME, MAX_CLASSES, Axis, OwnData, sample_rows
from .wire import UNSCALED, Strict, encode


class TableChoices(Strict):
    name: str = "table"
    bundled: str | None = None
    """Which of scikit-learn's tables it is, if any."""
    label: str | None = None
    plot: Literal["columns", "components", "all"] = "columns"
    """Two columns, two principal components, or every column for the Lab."""
    x: str | None = None
    y: str | None = None


def first_rows(content: bytes) -> dict[str, Any]:
    grid = read_head(content)
    return {"columns": list(grid.columns), "preview": grid.preview} if grid else {}


def parse_upload(content: bytes, choices: TableChoices) -> dict[str, Any]:
    """What was understood, with either ``data`` or the ``error`` that stands in its way."""
    try:
        table = parse_table(content, label=choices.label, columns=_columns(choices), limited=True)
    except TableError as error:
        return {"error": str(error), "columns": error.column_names, "preview": error.preview}

    features = table.feature_names
    reply = {
        "columns": table.column_names,
        "preview": table.preview,
        "numeric": table.numeric_columns,
        "label": table.label_name,
        "features": features,
    }
    notes = list(table.notes)
    try:
        X, y, classes = _rows(table, notes)
        if choices.plot == "all":
            data = _for_lab(X, y, classes, features, choices) | {"notes": notes}
        else:
            data = _for_playground(X, y, classes, features, choices).model_dump()
    except TableError as error:
        return reply | {"error": str(error), "notes": notes}
    return reply | {"data": data, "notes": notes, "rows": len(y)}


def _columns(choices: TableChoices) -> list[str] | int | None:
    if choices.plot != "columns":
        return None
    return [choices.x, choices.y] if choices.x and choices.y else 2


def _rows(table: Reading, notes: list[str]) -> tuple[Floats, Labels, list[str]]:
    X, (names, y) = table.X, np.unique(table.y, return_inverse=True)
    if abs(X).max() > 1e30:
        raise TableError("A column holds numbers past 1e30. Give it in a larger unit.")
    kept = sample_rows(y, notes)
    return X[kept], y[kept], [str(name)[:LONGEST_NAME] for name in names]


def _for_lab(
    X: Floats, y: Labels, classes: list[str], features: list[str], choices: TableChoices
) -> dict[str, Any]:
    """Its ``id`` tells the page whether it has had this table before."""
    check_limits(columns=len(features), classes=len(classes))
    table = {"name": choices.name, "columns": len(features), "y": y.tolist()}
    table["X"] = encode(X, UNSCALED)
    digest = hashlib.sha256(ascii(table).encode()).hexdigest()[:16]
    return {"id": choices.bundled or digest, "table": table, "classes": classes}


def _for_playground(
    X: Floats, y: Labels, classes: list[str], features: list[str], choices: TableChoices
) -> OwnData:
    if len(features) < 2:
        raise TableError("The playground plots two numeric columns, and there is only one.")
    if len(classes) > MAX_CLASSES:
        raise TableError(
            f"The playground shows at most {MAX_CLASSES} classes, and the label has "
            f"{len(classes)}. Choose another label column, or use `vfnn fit`."
        )
    train, test = hold_out(y)
    if not len(test):
        raise TableError("There are too few rows to hold any out. A class needs at least three.")
    if choices.plot == "components":
        X = _principal_components(X, train)
        features = ["principal component 1", "principal component 2"]

    (mean, scale), order = standard_scale(X[train]), np.concatenate([train, test])
    points = SPREAD * ((X[order] - mean) / scale)
    if abs(points).max() > 1000:
        value = X[order].flat[abs(points).argmax()]
        raise TableError(f"The value {value:g} is too far from all others to draw. Is it a slip?")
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
