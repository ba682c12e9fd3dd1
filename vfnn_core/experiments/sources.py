"""Tables that need no file: scikit-learn's own, and the dissertation's from OpenML."""

import csv
import io
from functools import cache
from typing import Any

from sklearn import datasets

from .data import Table

BUNDLED = ("iris", "wine", "breast cancer")
OPENML_IDS = {"banknote": 1462, "ionosphere": 59, "pima": 37}
"""No OpenML copy is known of the other two, Cryotherapy and Immunotherapy."""


@cache
def bundled(name: str) -> Table:
    bunch = _load(name)
    return Table.of(name, bunch.data, bunch.target)


def from_openml(name: str) -> Table:
    """scikit-learn keeps the download in its own cache. Its ARFF parser needs no pandas."""
    X, labels = datasets.fetch_openml(
        data_id=OPENML_IDS[name], return_X_y=True, as_frame=False, parser="liac-arff"
    )
    return Table.of(name, X, labels)


def bundled_csv(name: str) -> bytes:
    """As a file, so that it takes the same path as an upload."""
    bunch, text = _load(name), io.StringIO()
    rows = ([*row, bunch.target_names[y]] for row, y in zip(bunch.data, bunch.target, strict=True))
    csv.writer(text).writerows([[*bunch.feature_names, "class"], *rows])
    return text.getvalue().encode()


def _load(name: str) -> Any:
    return getattr(datasets, f"load_{name.replace(' ', '_')}")()
