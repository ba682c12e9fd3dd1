"""Vector Field Neural Networks in NumPy.

The names in ``__all__`` are the public interface. The submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["VFNNClassifier", "VFNNGenerator", "VFNNRegressor", "make_dataset", "read_table"]

if TYPE_CHECKING:
    from .data.datasets import make_dataset
    from .estimator.classifier import VFNNClassifier
    from .estimator.generator import VFNNGenerator
    from .estimator.regressor import VFNNRegressor
    from .tables import read_table
else:
    _ESTIMATORS = ".estimator.classifier", ".estimator.generator", ".estimator.regressor"
    _MODULES = *_ESTIMATORS, ".data.datasets", ".tables"
    _HOMES = dict(zip(__all__, _MODULES, strict=True))

    def __getattr__(name: str) -> object:
        """Each is imported on first use, so that only the estimator loads scikit-learn."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
