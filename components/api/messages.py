"""The shapes of what the browser and the server send each other."""

from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, create_model

from .own_data import MAX_POINTS
from .settings import LIVE, MAX_EPOCH, Settings
from .wire import Packed, Strict

FOLDS, SWEEP_SEEDS = 5, 5
PATIENCE = 300
"""A held-out loss that has risen may still fall lower, within so many epochs."""
PACING = {"usual": 15, "fewest": 3, "shortRun": 100}
"""Keyframes a second. A run of at most ``shortRun`` epochs has one for each epoch, or its chart
would hide a zigzag."""
Epoch = Annotated[int, Field(ge=0, le=MAX_EPOCH)]


class Segment(Strict):
    """A stretch of a run, from epoch ``start``, with a value for each live setting."""

    start: Epoch
    state: Packed | None = None
    """Set by hand at ``start``, in place of what training had reached."""

    @classmethod
    def first(cls, settings: Settings, state: Any = None) -> Self:
        return cls(start=0, state=state, **settings.model_dump(include={*LIVE}))

    @property
    def live(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in LIVE}


if not TYPE_CHECKING:
    _ROWS = {name: (row.annotation, row) for name, row in Settings.model_fields.items()}
    Segment = create_model("Segment", __base__=Segment, **{name: _ROWS[name] for name in LIVE})

MAX_SEGMENTS = 5000
Segments = Annotated[list[Segment], Field(min_length=1, max_length=MAX_SEGMENTS, fail_fast=True)]


class Start(Strict):
    epoch: Epoch
    state: Packed


class Frame(Start):
    """A keyframe. It is a checkpoint too, so training can go on from any of them."""

    train_loss: float
    test_loss: float
    train_accuracy: float | None = None
    test_accuracy: float | None = None
    train_error: float | None = None
    test_error: float | None = None
    """An error is a root mean square, in the target's unit."""
    vote: float | None = None
    copies: float | None = None
    chance_copies: float | None = None
    """Of a generator; see ``likeness.py``. The last is for held-out real points."""
    folded: float | None = None
    """None for a model without a field."""
    field_size: float
    """Σᵢ‖Vᵢ‖², or the sum of the squared weights."""
    field_length: float = 0
    """Σᵢ‖Vᵢ‖, or the sum of the weights' sizes."""
    active: int | None = None
    """How many of those are not 0."""
    residual: float = 0
    """How far an implicit step's sweeps are from converging; see ``Network.residual``."""
    rate_share: float = 1
    """Of the learning rate, that its schedule leaves for the next epoch."""
    penalties: dict[str, float] = Field(default_factory=dict)
    """See ``penalty_values``. A saved run leaves them out, since they follow from the state."""
    gradients: list[float] | None = None
    """On request; see ``Passes.gradient_sizes``."""
    order: Packed | None = None
    """On request, the training points as the next epoch's batches take them."""


class TrainRequest(Strict):
    settings: Settings
    checkpoint: Start | None = None
    """None starts from the initial weights."""
    until: Epoch
    every: Annotated[int, Field(ge=1, le=MAX_EPOCH)] = 1
    """A keyframe is made at each epoch that is a multiple of this."""
    at_least_every: Annotated[int, Field(ge=1, le=MAX_EPOCH)] | None = None
    """What a crowded server may use in place of ``every``."""
    steady_every: Annotated[int, Field(ge=1, le=MAX_EPOCH)] | None = None
    """What any server uses in place of ``every`` while the loss hardly moves."""
    with_data: bool = False
    with_gradients: bool = False
    with_order: bool = False
    trail_every: Annotated[int, Field(ge=1, le=MAX_EPOCH * MAX_POINTS)] | None = None
    """The reply also has the parameters after each update whose number is a multiple of this."""
    with_lowest: bool = False
    """Up to any keyframe, the epoch of the lowest held-out loss has one too; see ``PATIENCE``."""
    draw: Annotated[int, Field(ge=0, le=1000)] = 0
    """From 1, other training points of the same kind; see ``Problem``."""
    fold: Annotated[int, Field(ge=0, le=FOLDS)] = 0
    """From 1, this part of the training points takes the place of the held-out ones."""


class PathsRequest(Strict):
    settings: Settings


class LandscapeRequest(Strict):
    """Spots on a plane through the parameters."""

    settings: Settings
    origin: Packed
    axes: tuple[Packed, Packed]
    spots: Packed
    """How far along each axis: u, v, u, v, …"""


class FinalRequest(Strict):
    settings: Settings
    checkpoint: Start
