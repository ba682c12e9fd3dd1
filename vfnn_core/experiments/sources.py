"""Tables that need no file: scikit-learn's own, and the dissertation's from OpenML."""

from functools import cache

from sklearn import datasets

from .data import Table

BUNDLED = ("iris", "wine", "breast cancer")
OPENML_IDS = {"banknote": 1462, "ionosphere": 59, "pima": 37}
"""No OpenML copy is known of the other two, Cryotherapy and Immunotherapy."""


@cache
def bundled(name: str) -> Table:
    load = getattr(datasets, f"load_{name.replace(' ', '_')}")
    return Table.of(name, *load(return_X_y=True))


def from_openml(name: str) -> Table:
    """scikit-learn keeps the download in its own cache. Its ARFF parser needs no pandas."""
    X, labels = datasets.fetch_openml(
        data_id=OPENML_IDS[name], return_X_y=True, as_frame=False, parser="liac-arff"
    )
    return Table.of(name, X, labels)
