"""A trained model together with the coordinates that it was trained in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..arrays import Floats
from ..data.scaling import Extent
from ..model.layout import Parameters
from ..model.network import Network
from ..model.vfnn import FieldModel
from ..training.loop import Checkpoint
from .file import ModelFile, Source

Computation = Callable[[Network, Parameters, Floats], NDArray[Any]]
"""From points (n, m) in the model's coordinates to a result with a row for each."""
_BLOCK_NUMBERS = 2**17
"""Prediction works on so many numbers at a time: they fit in the processor's cache."""


@dataclass(frozen=True)
class Fitted:
    """The model's coordinates are the caller's, divided by any scales and moved to the origin."""

    model: FieldModel
    checkpoint: Checkpoint
    extent: Extent
    optimizer: str
    seed: int
    source: Source | None = None
    plain_numbers: bool = False
    lengths: list[float] | None = None
    """For both, see ``ModelFile``."""

    @classmethod
    def from_file(cls, file: ModelFile) -> Self:
        checkpoint = Checkpoint(file.epoch, np.array(file.state, file.dtype))
        extent = Extent(np.array(file.origin, float if file.lengths else file.dtype), file.spread)
        rest = (file.optimizer, file.seed, file.source, file.plain_numbers, file.lengths)
        return cls(file.model, checkpoint, extent, *rest)

    def to_file(self, **rest: Any) -> ModelFile:
        """``rest`` are the file's fields that say nothing of the fitted numbers."""
        shape = vars(self.model).keys() & ModelFile.model_fields
        return ModelFile(
            **{name: getattr(self.model, name) for name in shape},
            dtype="float32" if self.checkpoint.state.dtype == np.float32 else "float64",
            optimizer=self.optimizer,
            origin=self.extent.origin.tolist(),
            spread=self.extent.spread,
            seed=self.seed,
            epoch=self.checkpoint.epoch,
            state=self.checkpoint.state.tolist(),
            source=self.source,
            plain_numbers=self.plain_numbers,
            lengths=self.lengths,
            **rest,
        )

    def centered(self, rows: Floats, dtype: DTypeLike | None = None) -> Floats:
        """The caller's rows (m, features) in the model's coordinates, (m, n)."""
        rows = self.model.pad(rows) / self.scales if self._given_scales else self.model.pad(rows)
        return (rows - self.extent.origin).astype(dtype or self.checkpoint.state.dtype, copy=False)

    def uncentered(self, points: Floats) -> Floats:
        return self.unscaled(points + self.extent.origin)

    def unscaled(self, vectors: Floats) -> Floats:
        return vectors * self.scales if self._given_scales else vectors

    def gaussians(self) -> tuple[Floats, Floats]:
        """μ and V in the caller's coordinates."""
        own = self.model.unpack(self.checkpoint.state)
        scales = np.append(self.scales, [1, 1])[self.model.columns]
        return self.uncentered(
            own.centers
        ), own.vectors * scales if self._given_scales else own.vectors

    def head(self) -> tuple[Floats, Floats]:
        """w and b, likewise."""
        own = self.model.unpack(self.checkpoint.state)
        weights = own.weights / self.scales if self._given_scales else own.weights
        return weights, own.bias - own.weights @ self.extent.origin

    @np.errstate(all="ignore")  # the caller looks for an overflow in the result
    def apply(self, compute: Computation, rows: Floats) -> NDArray[Any]:
        """``compute`` on blocks of rows, so that memory does not grow with their number.

        It has the origin's precision. A generator's is float64, although it trains in float32.
        """
        model, state = self.model, self.checkpoint.state.astype(self.extent.origin.dtype)
        size = max(64, _BLOCK_NUMBERS // (model.n_gaussians + model.n_dims + model.n_outputs))
        network, parameters, result = model.network(), model.unpack(state), np.empty(0)
        for block in (slice(start, start + size) for start in range(0, len(rows), size)):
            part = compute(
                network, parameters, np.ascontiguousarray(self.centered(rows[block], state.dtype).T)
            )
            if block.start == 0:
                result = np.empty((len(rows), *part.shape[1:]), part.dtype)
            result[block] = part
        return result

    @property
    def scales(self) -> Floats:
        """The length of the model's unit along each dimension, in the caller's units."""
        return np.array(self._given_scales + [1.0] * (self.model.n_dims - len(self._given_scales)))

    @property
    def _given_scales(self) -> list[float]:
        return self.source.scales if self.source else self.lengths or []


def finite(result: Floats) -> Floats:
    if not np.isfinite(result).all():
        cure = "Fit on float64, or look" if result.dtype == np.float32 else "Look"
        raise ValueError(
            f"X has a value so large that this {result.dtype} model overflows. "
            f"{cure} for a mistake in X."
        )
    return result
