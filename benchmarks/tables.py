"""The estimator's defaults beside ``SVC()``, on standardised tables.

The dissertation's five tables are read from $VFNN_TABLES (default ``../shared/data``) if it exists.
"""

import os
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from vfnn_core import VFNNClassifier
from vfnn_core.data.datasets import Sample

from .report import table

SPLITS = StratifiedShuffleSplit(30, test_size=0.2, random_state=0)


def _compare(tables: dict[str, Sample]) -> None:
    models = [
        make_pipeline(StandardScaler(), each) for each in (VFNNClassifier(random_state=0), SVC())
    ]
    means = {
        name: [cross_val_score(model, X, y, cv=SPLITS, n_jobs=-1).mean() for model in models]
        for name, (X, y) in tables.items()
    }
    means["**Mean**"] = np.mean(list(means.values()), axis=0)
    rows = (
        [name, f"{ours:.3f}", f"{svc:.3f}", f"{ours - svc:+.3f}"]
        for name, (ours, svc) in means.items()
    )
    table(["Table", "vfnn", "SVC", "Difference"], rows)


def main() -> None:
    files = sorted(Path(os.environ.get("VFNN_TABLES", "../shared/data")).glob("*.csv"))
    if columns := {path.stem: np.loadtxt(path, delimiter=",", skiprows=1) for path in files}:
        _compare({name: (rows[:, :-1], rows[:, -1].astype(int)) for name, rows in columns.items()})
    bundled = ("iris", "wine", "breast_cancer", "digits")
    _compare({name: getattr(datasets, f"load_{name}")(return_X_y=True) for name in bundled})
