"""Trains a model on a table, so that it takes the table's own columns and units."""

from typing import Any

import numpy as np

from ..arrays import Labels
from ..model.heads import probabilities
from ..tables.numeric import Values
from ..tables.reading import Reading
from .classifier import VFNNClassifier
from .file import Source


def fit_table(table: Reading, rows: Labels, **arguments: Any) -> VFNNClassifier:
    """Fit the scaling and then the model, both on these rows only."""
    scales = _scales(table.X[rows])
    # The estimator centres the columns itself.
    model = VFNNClassifier(**arguments).fit(table.X[rows] / scales, table.y[rows])
    source = Source(
        column_names=table.column_names,
        label_name=table.label_name,
        has_header=table.has_header,
        scales=scales.tolist(),
    )
    columns = {"feature_names": table.feature_names, "source": source}
    return VFNNClassifier._from_file(model._to_file().model_copy(update=columns))


def class_probabilities(model: VFNNClassifier, X: Values) -> Values:
    """For columns already in the model's order. NaN for a row with a gap or an overflow."""
    return model._fitted.apply(lambda net, p, x: probabilities(net.scores(p, x)).T, X)


def _scales(X: Values) -> Values:
    """Each column's standard deviation, or its size if it is constant."""
    sizes = np.maximum(np.abs(X).max(axis=0), np.finfo(float).tiny)
    deviations = (X / sizes).std(axis=0) * sizes  # squares of the values themselves may overflow
    return np.where(deviations > 0, deviations, np.maximum(sizes, 1))
