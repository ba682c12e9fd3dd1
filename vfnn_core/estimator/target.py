"""A numeric target: its checks, and its standardisation."""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from ..arrays import Floats
from ..data.scaling import LARGEST_TARGET, is_constant


class Target(BaseModel):
    """The model's output stands for ``offset + scale * output``."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    offset: float = 0
    scale: Annotated[float, Field(gt=0)] = 1

    @classmethod
    def of(cls, y: Floats, weights: Floats | None = None) -> Self:
        """The mean and the standard deviation."""
        if is_constant(y):
            count = "1 sample" if len(y) == 1 else f"all {len(y):,} samples"
            raise ValueError(
                f"y is {y[0]:g} in {count} to train on, so there is nothing to learn. "
                "At least two different values are needed."
            )
        size = 2.0 ** np.frexp(abs(y).max())[1]  # it divides exactly, and no square underflows
        mean = np.average(y / size, weights=weights)
        deviation = np.sqrt(np.average((y / size - mean) ** 2, weights=weights))
        return cls(offset=mean * size, scale=deviation * size)

    def standardised(self, y: Floats) -> Floats:
        return (y - self.offset) / self.scale

    def restored(self, outputs: Floats) -> Floats:
        return self.offset + self.scale * outputs.astype(np.float64)


def numeric_target(y: Any) -> Floats:
    """As float64, in whatever shape it has."""
    given = np.asarray(y)
    if given.dtype.kind == "c":
        raise ValueError("Complex data not supported: y must hold real numbers.")
    try:
        values = given.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"y must hold a number for every row ({error}). For classes, use VFNNClassifier."
        ) from None
    if gaps := np.count_nonzero(np.isnan(values)):
        raise ValueError(f"Input y contains NaN in {gaps:,} of its rows. Leave those rows out.")
    if (largest := abs(values).max(initial=0)) > LARGEST_TARGET:
        raise ValueError(
            f"Input y contains infinity or a value too large: {largest:g}, and the limit is "
            f"{LARGEST_TARGET:g}. Look for a mistake, or convert y to a larger unit."
        )
    return values
