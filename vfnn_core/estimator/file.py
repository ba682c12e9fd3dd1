"""The JSON file of a fitted estimator. Nothing in it is executed or unpickled."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..model.elements import FIELDS
from ..model.generative import GenerativeModel
from ..model.integrators import INTEGRATORS
from ..model.vfnn import FieldModel
from ..tables.preparation import Preparation
from ..tasks.classification import Classification
from ..tasks.regression import Regression
from ..training.loop import state_size
from ..training.optimizers import OPTIMIZERS
from .target import Target

FORMAT = "vfnn-model"
FORMAT_VERSION = 3
MOST_STEPS = 1_000_000
"""The file's length bounds every other size."""

_Count = Annotated[int, Field(ge=1)]
_Positive = Annotated[float, Field(gt=0)]
_Numbers = Annotated[list[float], Field(fail_fast=True)]
_Plain = bool | int | float | str


def savable(value: Any) -> Any:
    """A class or an argument, as the file holds it."""
    if isinstance(value, Mapping):  # JSON's own keys can only be text
        return [(savable(key), savable(each)) for key, each in value.items()]
    # Some of NumPy's dates would turn into integers.
    if np.asarray(value).dtype.kind not in "mM":
        plain = np.asarray(value).item()
        if isinstance(plain, _Plain | None):
            return plain
    raise ValueError(
        f"The model was not saved: a file holds classes that are text, numbers or booleans, and "
        f"{value!r} is none of those. Fit on y.astype(str)."
    )


class Source(BaseModel):
    """The table that ``vfnn fit`` trained on."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    column_names: list[str]
    label_name: str
    has_header: bool
    scales: list[_Positive]
    """Each feature is divided by its scale first. The fitted numbers are all in those units."""
    marks: dict[str, Literal[".", ","]] = {}
    """The decimal mark by the separator, for a new file that leaves it in doubt."""
    units: dict[str, str] = {}
    """Those written in the cells, by column."""
    preparation: Preparation | None = None
    """From the table's columns to the features, if text was encoded or gaps were filled."""


class ClassMix(BaseModel):
    """Each class's share of what the model has trained on, before any class weights."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    shares: list[Annotated[float, Field(ge=0, lt=1.001)]]
    amount: Annotated[float, Field(gt=0, lt=1e18)]
    """Of training: the updates, each times the factor on its rate."""


class ModelFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: Literal["vfnn-model"] = "vfnn-model"
    format_version: Literal[1, 2, 3] = 3
    """2 adds arguments, ``validation_losses``, richer fields and a preparation, all optional.
    3 adds ``target``, ``overlap``, ``mix``, ``plain_numbers``, ``lengths`` and the source's
    ``units``."""
    arguments: dict[str, _Plain | list[tuple[_Plain, float]] | None]
    """The constructor's. They say how training would go on; the fields below are what is fitted."""
    classes: Annotated[list[_Plain], Field(fail_fast=True)] = []
    target: Target | None = None
    """A regressor has it in place of classes."""
    lengths: list[_Positive] | None = None
    """A generator has them in place of classes: each feature is divided by its own first."""
    overlap: Annotated[float, Field(ge=0)] | None = None
    """Of a regressor's gaussians, when it first chose its own learning rates."""
    feature_names: list[str] | None = None
    dtype: Literal["float32", "float64"]
    n_gaussians: _Count
    n_features: _Count
    n_steps: Annotated[int, Field(ge=1, le=MOST_STEPS)]
    step_size: _Positive
    gamma: _Positive
    integrator: Literal[*INTEGRATORS]  # type: ignore[valid-type]
    elements: Literal[*FIELDS] = "push"  # type: ignore[valid-type]
    n_knots: _Count = 1
    optimizer: Literal[*OPTIMIZERS]  # type: ignore[valid-type]
    origin: Annotated[_Numbers, Field(min_length=1)]
    """μ and b are stored relative to this point, which has a coordinate for each dimension."""
    spread: Annotated[float, Field(gt=0, lt=1e155)]
    seed: Annotated[int, Field(ge=0)]
    epoch: Annotated[int, Field(ge=0)]
    state: _Numbers
    """μ, the vectors, w and b, row by row, then the optimiser's memory."""
    loss_curve: _Numbers
    validation_losses: _Numbers = []
    mix: ClassMix | None = None
    source: Source | None = None
    plain_numbers: bool = False
    """It was trained on tables read without units, dates or bounds, and with 90 for 90%."""

    @model_validator(mode="after")
    def _migrate(self) -> Self:
        if self.format_version < 3:
            self.plain_numbers = True
        return self

    @property
    def constructor_arguments(self) -> dict[str, Any]:
        return {name: dict(v) if isinstance(v, list) else v for name, v in self.arguments.items()}

    @property
    def kind(self) -> str:
        """Its estimator's name, after "VFNN"."""
        return "Generator" if self.lengths else "Regressor" if self.target else "Classifier"

    @property
    def model(self) -> FieldModel:
        extra = {"extra_dims": len(self.origin) - self.n_features}
        if self.lengths:
            return GenerativeModel.of(dict(self), self.n_features, self.n_features)
        task = Regression() if self.target else Classification(len(self.classes))
        return FieldModel.of(dict(self) | extra, len(self.origin), task.n_outputs)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.classes) == 1 or sum(map(bool, (self.classes, self.target, self.lengths))) != 1:
            raise ValueError("it must have either two or more classes, or a target, or lengths")
        if self.lengths and (
            self.source or not len(self.lengths) == len(self.origin) == self.n_features
        ):
            raise ValueError(
                "a generator has no source, and a length and an origin for each feature"
            )
        size = state_size(self.model, self.optimizer)
        if len(self.state) != size:
            raise ValueError(f"state must hold {size} numbers; it holds {len(self.state)}")
        if len(np.unique(np.array(self.classes))) < len(self.classes):
            raise ValueError("classes must differ from one another")
        if self.mix and len(self.mix.shares) != len(self.classes):
            raise ValueError("mix must have a share for each class")
        if self.n_features > len(self.origin):
            raise ValueError("origin must have a coordinate for each feature")
        if self.feature_names is not None and len(self.feature_names) != self.n_features:
            raise ValueError("feature_names must name each feature")
        if self.source and len(self.source.scales) != len(self.feature_names or ()):
            raise ValueError("source must have a scale for each named feature")
        if (
            prepare := self.source and self.source.preparation
        ) and prepare.names != self.feature_names:
            raise ValueError("source.preparation must make the named features")
        if self.dtype == "float32" and max(map(abs, self.state + self.origin)) > 3.4e38:
            raise ValueError("state must fit in float32")
        return self
