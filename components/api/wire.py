"""What every message between the browser and the server is made of."""

import base64
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from vfnn_core.arrays import Floats
from vfnn_core.tables import limits

Json = dict[str, Any]
MAX_REQUEST_BYTES = limits.MAX_BYTES
MAX_VALUES = 100_000
"""In one JSON body. Parsed, a value takes a hundred times the two bytes that can spell it."""


class RefusedError(ValueError):
    """Bad input. The message names the field."""


def count_values(content: bytes) -> int:
    """About how many a JSON text holds, without parsing it."""
    return sum(map(content.count, b",[{"))


class Strict(BaseModel):
    """A message from outside, in which nothing unknown or infinite is let through."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, body: bytes) -> Self:
        if count_values(body) > MAX_VALUES:
            raise RefusedError(f"body: must hold at most {MAX_VALUES:,} values")
        return cls.model_validate_json(body, strict=True)

    def replace(self, **changes: Any) -> Self:
        return self.model_validate(dict(self) | changes)


def encode(values: Floats, dtype: str = "<f4") -> str:
    """Base64 of little-endian float32, the page's precision: a checkpoint travels exactly."""
    return base64.b64encode(values.astype(dtype).tobytes()).decode()


def decode(text: Any, dtype: str = "<f4", *, gaps: bool = False) -> Floats:
    if isinstance(text, np.ndarray):
        return text
    try:
        values = np.frombuffer(base64.b64decode(text, validate=True), dtype)
    except (TypeError, ValueError):
        raise ValueError(f"must be {np.dtype(dtype).name} numbers in base64") from None
    if np.isinf(values).any() or (not gaps and np.isnan(values).any()):
        raise ValueError("must hold finite numbers only")
    return values


Packed = Annotated[
    Floats,
    PlainValidator(lambda text: decode(text)),
    PlainSerializer(lambda values: encode(values), when_used="unless-none"),
]
UNSCALED = "<f8"
"""The dtype of a table in its own units. float32 would round Unix times to two minutes."""
