"""What training and scoring need of any model."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from ..arrays import Floats, Loss
from .layout import Layout, Parameters


class Passes(Protocol):
    """A model's forward and backward pass, for points that are columns, (n, m)."""

    def outputs(self, parameters: Parameters, x: Floats) -> Floats:
        """What the model gives for each point, (outputs, m)."""

    def backpropagate(
        self, parameters: Parameters, x: Floats, loss: Loss, gradient: Parameters
    ) -> float:
        """The loss of the outputs. Its gradient overwrites ``gradient``."""

    def gradient_sizes(self, parameters: Parameters, x: Floats, loss: Loss) -> list[float]:
        """At each layer or step, the root mean square length of one point's own gradient.

        The mean gradient is 0 at any minimum, and so could not show which layers are starved.
        """


class Model(ABC):
    """Everything about a model but its learned numbers."""

    n_dims: int
    n_outputs: int

    @cached_property
    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def start(
        self, X: Floats, seed: int, scale: float = 1.0, weights: Floats | None = None
    ) -> Floats:
        """The flat parameters before training on the rows ``X``, which may have ``weights``.

        ``scale`` multiplies the random weights. Links and saved runs name these draws by their
        seed, so they must never change.
        """

    @abstractmethod
    def network(self) -> Passes:
        """It may hold buffers, so keep it between calls, and in one thread."""

    @property
    @abstractmethod
    def cost(self) -> int:
        """How many gaussians or units a forward pass works out for each point."""

    @property
    @abstractmethod
    def calls(self) -> int:
        """How many layers or evaluations of the field come one after another in a pass."""

    @abstractmethod
    def units(self, parameters: Parameters) -> list[Floats]:
        """Views with a row (in their last two axes) for each thing that dropout can silence."""

    def lengths(self, penalised: Floats) -> Floats:
        """Of the things in a block that L1 shortens one by one, in a shape that broadcasts."""
        return abs(penalised)

    def sizes(self, parameters: Parameters, power: int) -> Floats:
        """Each penalised thing's length to a power, (things,). A penalty is a sum of these."""
        return (
            np.concatenate([self.lengths(each).ravel() for each in parameters.penalised]) ** power
        )

    def precondition(self, gradient: Parameters) -> None:  # noqa: B027
        """Rescales the loss's gradient, for blocks that would learn at another pace."""

    def meter(self, X: Floats) -> Callable[[Parameters], dict[str, float]]:
        """Takes the figures that only this kind of model has, over the rows ``X``."""
        return lambda _: {}

    def describe(self) -> dict[str, Any]:
        """What the browser's forward pass needs, beside the settings."""
        return {"layout": self.spans, "outputs": self.n_outputs, "dims": self.n_dims}

    @property
    def n_features(self) -> int:
        """How many of the ``n_dims`` coordinates are the data's. The rest start at zero."""
        return self.n_dims

    def pad(self, X: Floats) -> Floats:
        """Rows (m, features) with those zeros, (m, n)."""
        missing = self.n_dims - X.shape[1]
        return np.pad(X, [(0, 0), (0, missing)]) if missing else X

    @cached_property
    def spans(self) -> dict[str, tuple[int, int]]:
        """Where each block starts and ends."""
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
