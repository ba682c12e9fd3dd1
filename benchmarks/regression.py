"""The regressor's defaults beside ``SVR()`` and ridge, on standardised columns and target.

More tables are read from $VFNN_REGRESSION_TABLES, if it is set: CSV files with the target last.
"""

import os
from pathlib import Path

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from vfnn_core import VFNNRegressor, read_table

from .report import table

SPLITS = ShuffleSplit(30, test_size=0.2, random_state=0)


def main() -> None:
    tables = {"diabetes": load_diabetes(return_X_y=True)}
    folder = os.environ.get("VFNN_REGRESSION_TABLES")
    for path in sorted(Path(folder).glob("*.csv")) if folder else ():
        read = read_table(path, task="regress", text="encode")
        tables[path.stem] = read.X, read.y
    svr = TransformedTargetRegressor(SVR(), transformer=StandardScaler())
    models = [
        make_pipeline(StandardScaler(), each)
        for each in (VFNNRegressor(random_state=0), svr, Ridge())
    ]
    means = {
        name: [cross_val_score(model, X, y, cv=SPLITS).mean() for model in models]
        for name, (X, y) in tables.items()
    }
    means["**Mean**"] = np.mean(list(means.values()), axis=0)
    rows = (
        [name, f"{ours:.3f}", f"{svm:.3f}", f"{ours - svm:+.3f}", f"{ridge:.3f}"]
        for name, (ours, svm, ridge) in means.items()
    )
    table(["Table", "vfnn", "SVR", "Difference", "Ridge"], rows)
