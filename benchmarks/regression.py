"""The page's fits over seeds, and the regressor's defaults beside ``SVR()`` and ridge.

More tables are read from $VFNN_REGRESSION_TABLES, if it is set: CSV files with the target last.
"""

import math
import os
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import train_chunk
from vfnn_core import VFNNRegressor, read_table
from vfnn_core.data.curves import CURVES

from .report import table

SPLITS = ShuffleSplit(30, test_size=0.2, random_state=0)
DEGREES = (1, 3, 5, 9, 12, 14, 16, 20, 30, 60, 100)


def median_error(epochs: int, **changes: Any) -> str:
    requests = (
        TrainRequest(
            settings=Settings.usual("regress", seed=seed, **changes), until=epochs, every=1000
        )
        for seed in range(21)
    )
    errors = [train_chunk(each, math.inf)["frames"][-1]["test_error"] for each in requests]
    return f"{np.median(errors):.3g}"


def main() -> None:
    models = ("vfnn", "mlp")
    table(
        ["Data", "Noise floor", *models],
        (
            [name, curve.noise, *(median_error(1000, dataset=name, model=m) for m in models)]
            for name, curve in CURVES.items()
        ),
    )
    table(
        ["Degree", *map(str, DEGREES)],
        (
            [
                f"λ = {l2}",
                *(median_error(0, model="exact", samples=15, degree=k, l2=l2) for k in DEGREES),
            ]
            for l2 in (0, 0.01)
        ),
    )
    real_tables()


def real_tables() -> None:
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
