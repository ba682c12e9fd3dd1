"""Trains a model on a table, so that it takes the table's own columns and units."""

from typing import Any

import numpy as np

from ..arrays import Labels
from ..tables.numeric import Values
from ..tables.preparation import Preparation
from ..tables.reading import Reading
from ..tasks.classification import probabilities
from .classifier import VFNNClassifier
from .file import ModelFile, Source
from .fitted import Fitted
from .predictor import Predictor
from .regressor import VFNNRegressor


def estimator_of(file: ModelFile) -> Predictor:
    return (VFNNRegressor if file.target else VFNNClassifier).from_file(file)


def fit_table(
    table: Reading, rows: Labels, *, fill: bool = False, **arguments: Any
) -> tuple[Predictor, Values]:
    """Fit the encoding, the filling, the scaling and the model, all on these rows only.

    Also gives every row's features.
    """
    prepare = Preparation.fit(table.columns, rows, fill=fill)
    X = prepare(table.columns)
    # Standardised, a rare category would lie out of every gaussian's reach.
    scales = _scales(X[rows])
    scales[prepare.indicators] = 1
    # The estimator centres the columns itself.
    kind = VFNNRegressor if table.task == "regress" else VFNNClassifier
    model = kind(**arguments).fit(X[rows] / scales, table.y[rows])
    source = Source(
        column_names=table.column_names,
        label_name=table.label_name,
        has_header=table.has_header,
        scales=scales.tolist(),
        marks=table.marks,
        units=table.units,
        preparation=prepare if fill or prepare.categories else None,
    )
    columns = {"feature_names": prepare.names, "source": source}
    return estimator_of(model.to_file().model_copy(update=columns)), X


def predictions(file: ModelFile, X: Values) -> Values:
    """Each class's probability or, in one column, the target. ``X`` is in the model's order.

    A row with a gap or an overflow gets numbers that are not finite.
    """
    meaning = file.target.restored if file.target else probabilities
    return Fitted.from_file(file).apply(lambda net, p, x: meaning(net.outputs(p, x)).T, X)


def _scales(X: Values) -> Values:
    """Each column's standard deviation, or its size if it is constant."""
    sizes = np.maximum(np.abs(X).max(axis=0), np.finfo(float).tiny)
    deviations = (X / sizes).std(axis=0) * sizes  # squares of the values themselves may overflow
    return np.where(deviations > 0, deviations, np.maximum(sizes, 1))
