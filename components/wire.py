"""What every message between the browser and the server is made of."""

import base64
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from vfnn_core.arrays import Floats


class Strict(BaseModel):
    """A message from outside, in which nothing unknown or infinite is let through."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    def replace(self, **changes: Any) -> Self:
        return self.model_validate(dict(self) | changes)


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
