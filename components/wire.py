"""What every message between the browser and the server is made of."""

import base64
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationError

from vfnn_core.arrays import Floats

MAX_VALUES = 100_000
"""In one JSON body. Parsed, a value takes a hundred times the two bytes that can spell it."""


def count_values(content: str | bytes | bytearray) -> int:
    """About how many a JSON text holds, without parsing it."""
    text = content.encode() if isinstance(content, str) else content
    return sum(map(text.count, b",[{"))


class Strict(BaseModel):
    """A message from outside, in which nothing unknown or infinite is let through."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def model_validate_json(cls, json_data: str | bytes | bytearray, **options: Any) -> Self:
        if count_values(json_data) > MAX_VALUES:
            why = {"error": f"must hold at most {MAX_VALUES:,} values"}
            raise ValidationError.from_exception_data(
                cls.__name__, [{"type": "value_error", "input": None, "ctx": why}]
            )
        return super().model_validate_json(json_data, **options)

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
