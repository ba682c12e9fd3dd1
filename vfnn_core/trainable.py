"""What training and scoring need of a model. The VFNN and the earlier models both offer it."""

from typing import Any, Protocol

from numpy.typing import DTypeLike

from .arrays import Floats, Labels
from .heads import Loss


class Trainable(Protocol):
    @property
    def n_parameters(self) -> int: ...

    def unpack(self, state: Floats) -> Any:
        """Named views of the parameters, with ``flat`` and ``penalised_size``."""

    def loss(self, y: Labels, dtype: DTypeLike) -> Loss: ...

    def network(self, n_points: int, dtype: DTypeLike, /, *, trainable: bool = False) -> Any:
        """An object with ``scores`` and ``loss_and_gradient``."""
