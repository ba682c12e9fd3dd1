"""Vector Field Neural Networks in NumPy.

The names in ``__all__`` are the public interface. The submodules are internal.
"""

from .datasets import make_dataset
from .estimator import VFNNClassifier
from .tables import read_table

__all__ = ["VFNNClassifier", "make_dataset", "read_table"]
