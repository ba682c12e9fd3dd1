"""A model's learned numbers: their names and shapes, and where each lies in one flat array."""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

from numpy.typing import DTypeLike

from ..arrays import Floats, Labels
from .heads import LogisticLoss, Loss, SoftmaxLoss


class Block(NamedTuple):
    shape: tuple[int, ...]
    penalised: bool = False


Layout = dict[str, Block]
"""Saved files and links hold the blocks in this order, row by row."""


class Parameters(SimpleNamespace):
    """Each block by its name, as a view into ``flat``, which an optimiser updates at one go."""

    flat: Floats
    blocks: list[Floats]
    penalised: list[Floats]


class Trainable(ABC):
    """What training and scoring need of a model. The VFNN and the earlier models both offer it."""

    n_classes: int
    extra_dims = 0
    n_knots = 1

    @cached_property
    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def network(self, n_points: int, dtype: DTypeLike, /, *, trainable: bool = False) -> Any:
        """An object with ``scores`` and ``gradient``, for so many points at a time."""

    @abstractmethod
    def lengths(self, penalised: Floats) -> Floats:
        """Of the things in a block that L1 shortens one by one, in a shape that broadcasts."""

    @abstractmethod
    def units(self, parameters: Parameters) -> list[Floats]:
        """Views with a row (in their last two axes) for each thing that dropout can silence."""

    @property
    def n_outputs(self) -> int:
        return 1 if self.n_classes == 2 else self.n_classes

    @cached_property
    def spans(self) -> dict[str, tuple[int, int]]:
        """Where each block starts and ends. The browser is sent this."""
        spans, end = {}, 0
        for name, block in self.layout.items():
            _, end = spans[name] = end, end + math.prod(block.shape)
        return spans

    @cached_property
    def n_parameters(self) -> int:
        return max(end for _, end in self.spans.values())

    def unpack(self, state: Floats) -> Parameters:
        """The parameters, which come first in a checkpoint's state."""
        views = {
            name: state[start:end].reshape(self.layout[name].shape)
            for name, (start, end) in self.spans.items()
        }
        penalised = [views[name] for name, block in self.layout.items() if block.penalised]
        flat = state[: self.n_parameters]
        return Parameters(flat=flat, blocks=[*views.values()], penalised=penalised, **views)

    def loss(self, y: Labels, dtype: DTypeLike, weights: Floats | None = None) -> Loss:
        return LogisticLoss(y, dtype, weights) if self.n_classes == 2 else SoftmaxLoss(y, weights)
