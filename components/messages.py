"""The shapes of what the browser and the server send each other."""

import base64
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator
from pydantic_core import ErrorDetails

from vfnn_core.arrays import Floats

from .settings import MAX_EPOCH, SETTINGS, Settings, Strict


def encode(values: Floats) -> str:
    """Base64 of little-endian float32, the page's precision: a checkpoint travels exactly."""
    return base64.b64encode(values.astype("<f4").tobytes()).decode()


def _decode(text: Any) -> Floats:
    if isinstance(text, np.ndarray):
        return text
    try:
        values = np.frombuffer(base64.b64decode(text, validate=True), "<f4")
    except (TypeError, ValueError):
        raise ValueError("must be float32 numbers in base64") from None
    if not np.isfinite(values).all():
        raise ValueError("must hold finite numbers only")
    return values


Packed = Annotated[
    Floats, PlainValidator(_decode), PlainSerializer(encode, when_used="unless-none")
]
Epoch = Annotated[int, Field(ge=0, le=MAX_EPOCH)]
if TYPE_CHECKING:
    L2 = float
    LearningRate = float
else:
    L2, LearningRate = SETTINGS["l2"].annotation, SETTINGS["lr"].annotation


class Segment(Strict):
    """A stretch of a run, from epoch ``start``, over which the live settings hold still."""

    start: Epoch
    l2: L2
    lr: LearningRate
    state: Packed | None = None
    """Set by hand at ``start``, in place of what training had reached."""


class Start(Strict):
    epoch: Epoch
    state: Packed


class Frame(Start):
    """A keyframe. It is a checkpoint too, so training can go on from any of them."""

    train_loss: float
    test_loss: float
    train_accuracy: float
    test_accuracy: float
    folded: float
    field_size: float
    """Σᵢ‖Vᵢ‖². Times λ, it is the penalty."""


class TrainRequest(Strict):
    settings: Settings
    checkpoint: Start | None = None
    """None starts from the initial weights."""
    until: Epoch
    every: Annotated[int, Field(ge=1, le=MAX_EPOCH)] = 1
    """A keyframe is made at each epoch that is a multiple of this."""
    with_data: bool = False


class RefusedError(ValueError):
    """Bad input. The message names the field."""


def reason(fault: ErrorDetails) -> str:
    return fault["msg"].removeprefix("Value error, ")
