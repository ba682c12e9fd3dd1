"""Everything about a vector field network but its learned numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats
from .field import GaussianField
from .layout import Block, Layout, Parameters, Trainable
from .network import Network
from .rich_fields import FIELDS, ChangingField, ElementField
from .tuned_euler import TunedEuler
from .tuned_network import TunedNetwork


@dataclass(frozen=True)
class Model(Trainable):
    n_gaussians: int
    n_dims: int
    n_steps: int
    step_size: float
    gamma: float
    integrator: str = "euler"
    n_classes: int = 2
    elements: str = "push"
    n_knots: int = 1
    extra_dims: int = 0
    """How many of the dimensions are not the data's."""

    def __post_init__(self) -> None:
        if self.elements == "vortex" and self.n_dims < 2:
            raise ValueError(
                'elements="vortex" needs a plane to turn in, and the data has one feature '
                "(n_features=1). Set extra_dims=1, or choose other elements."
            )

    @classmethod
    def of(cls, arguments: Mapping[str, Any], n_dims: int, n_classes: int) -> Self:
        """From those of the estimator's arguments that it shares a name with."""
        given = {**arguments, "n_dims": n_dims, "n_classes": n_classes}
        given["step_size"] = given["step_size"] or 1 / given["n_steps"]
        kinds: dict[str, Any] = {each.name: each.type for each in fields(cls)}
        return cls(**{name: kind(given[name]) for name, kind in kinds.items() if name in given})

    @property
    def field(self) -> type[GaussianField | ChangingField]:
        return ChangingField if self.n_knots > 1 else FIELDS[self.elements].field

    @property
    def steady_pushes(self) -> bool:
        return self.elements == "push" and self.n_knots == 1

    @cached_property
    def layout(self) -> Layout:
        """The field's parameters, then the head's w and b."""
        head = {"weights": Block((self.n_outputs, self.n_dims)), "bias": Block((self.n_outputs,))}
        return self.field.layout(self) | head

    def network(self, n_points: int, dtype: DTypeLike, *, trainable: bool = False) -> Network:
        if self.steady_pushes and self.integrator == "euler" and self.n_outputs == 1:
            return TunedEuler(self, n_points, dtype, trainable)
        tuned = FIELDS[self.elements].field in (GaussianField, ElementField)
        return TunedNetwork(self, n_points, dtype, trainable) if tuned else Network(self)

    def lengths(self, penalised: Floats) -> Floats:
        return np.linalg.norm(penalised, axis=-1, keepdims=True)

    def units(self, parameters: Parameters) -> list[Floats]:
        return [parameters.vectors]

    def pad(self, X: Floats) -> Floats:
        """Rows (m, features) with a zero for each extra dimension, (m, n)."""
        missing = self.n_dims - X.shape[1]
        return np.pad(X, [(0, 0), (0, missing)]) if missing else X
