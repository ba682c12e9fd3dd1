"""Ways to keep a model simple. Each takes a hand in the updates, and is off at a strength of 0."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arguments import NUMBER, SHARE, argument
from ..arrays import Floats
from ..data.streams import Stream
from ..model.base import Model
from ..model.layout import Parameters
from .optimizers import OPTIMIZERS


class Update:
    """What the loop holds during one update. A regularizer may change any of it."""

    x: Floats
    """The batch, (n, m). Replace it, rather than altering it in place."""
    rate: Floats
    """The learning rate of this epoch: one for all, or one for each flat parameter."""
    reach: Floats
    """The optimiser's own scale in this update, in the same form."""

    def __init__(
        self, model: Model, parameters: Parameters, seed: int, optimizer: str = "gd"
    ) -> None:
        self.model, self.parameters, self._seed = model, parameters, seed
        self.optimizer = OPTIMIZERS[optimizer]
        self.gradient = model.unpack(np.zeros_like(parameters.flat))
        self.begin(0)

    def begin(self, epoch: int) -> None:
        self.epoch = epoch
        self._generators: dict[Stream, np.random.Generator] = {}

    def random(self, stream: Stream) -> np.random.Generator:
        """It starts from the seed and the epoch alone, so a run can stop and go on anywhere."""
        if stream not in self._generators:
            self._generators[stream] = stream.generator(self._seed, self.epoch)
        return self._generators[stream]


class Regularizer:
    """An update calls its three hooks in order. It may remember nothing for the next update."""

    def __init__(self, strength: float) -> None:
        self.strength = strength

    def before_gradient(self, update: Update) -> None: ...

    def after_gradient(self, update: Update) -> None: ...

    def after_step(self, update: Update) -> None: ...


class Penalty(Regularizer, ABC):
    """One whose strength is the weight of a term in the objective."""

    @abstractmethod
    def value(self, model: Model, parameters: Parameters) -> float:
        """That term."""


class L2(Penalty):
    """Adds λ·Σᵢ‖Vᵢ‖² to the loss. As weight decay, it takes that term's plain gradient step."""

    def value(self, model: Model, parameters: Parameters) -> float:
        return self.strength * float(model.sizes(parameters, 2).sum())

    def after_gradient(self, update: Update) -> None:
        penalised = update.parameters.penalised
        if update.optimizer.decays:
            rates = update.model.unpack(np.broadcast_to(update.rate, update.parameters.flat.shape))
            for values, rate in zip(penalised, rates.penalised, strict=True):
                values *= 1 - 2 * self.strength * rate
        else:
            for d, values in zip(update.gradient.penalised, penalised, strict=True):
                d += 2 * self.strength * values


class L1(Penalty):
    """Adds λ₁·Σᵢ‖Vᵢ‖ to the loss, as a proximal step that shortens each vector, down to 0.

    The step has the optimiser's own scale, so training rests only where that sum is stationary.
    """

    def value(self, model: Model, parameters: Parameters) -> float:
        return self.strength * float(model.sizes(parameters, 1).sum())

    def after_step(self, update: Update) -> None:
        model, cuts = update.model, update.reach * self.strength
        if cuts.ndim:
            blocks = zip(update.parameters.penalised, model.unpack(cuts).penalised, strict=True)
            for values, each in blocks:
                values *= _share_left(values.astype(float), each.astype(float), model.lengths)
        else:
            for values in update.parameters.penalised:
                lengths = model.lengths(values)
                values *= np.maximum(lengths - cuts, 0) / np.where(lengths, lengths, 1)


def _share_left(values: Floats, cuts: Floats, length: Callable[[Floats], Floats]) -> Floats:
    """x/v for the x that minimises ‖x‖ + Σⱼ (xⱼ − vⱼ)²/2cⱼ, where each coordinate has its own cut.

    It is r/(r + cⱼ), where r = ‖x‖ solves ‖v/(r + c)‖ = 1, or is 0. The reciprocal of that length
    is concave and nearly straight in r, so Newton's method rises to r from below in a few rounds.
    """
    cuts = np.maximum(cuts, 1e-100)
    left = np.maximum(length(values) - length(cuts), 0)
    for _ in range(20):
        whole = left + cuts
        size = length(ratios := values / whole)
        if not (short := size > 1 + 1e-7).any():
            break
        slope = np.where(short, length(ratios / np.sqrt(whole)), 1)
        left += short * (size - 1) * (size / slope) ** 2
    return left / (left + cuts)


class Dropout(Regularizer):
    """Silences each unit with probability p for one update, and scales the rest by 1/(1 − p)."""

    def before_gradient(self, update: Update) -> None:
        self._whole = update.parameters.flat.copy()
        self._mask = update.model.unpack(np.ones_like(self._whole))
        for rows in update.model.units(self._mask):
            kept = update.random(Stream.DROPOUT).random((rows.shape[-2], 1)) >= self.strength
            rows *= kept / (1 - self.strength)
        update.parameters.flat *= self._mask.flat

    def after_gradient(self, update: Update) -> None:
        update.parameters.flat[:] = self._whole
        update.gradient.flat *= self._mask.flat


class Jitter(Regularizer):
    """Adds normal noise of standard deviation σ to the data, but not to its extra dimensions."""

    def before_gradient(self, update: Update) -> None:
        update.x, count = update.x.copy(), update.model.n_features
        update.x[:count] += update.random(Stream.JITTER).normal(
            0, self.strength, update.x[:count].shape
        )


class ChangeLimit(Regularizer):
    """Shortens any difference between neighbouring knots to the limit, about their mean."""

    def after_step(self, update: Update) -> None:
        knots = update.parameters.vectors
        changes = knots[1:] - knots[:-1]
        lengths = update.model.lengths(changes)
        if (over := lengths > self.strength).any():
            excess = changes * (1 - self.strength / np.where(over, lengths, 1)) * over
            shift = np.zeros_like(knots)
            excess.cumsum(axis=0, out=shift[1:])
            knots -= shift - shift.mean(axis=0)


@dataclass(kw_only=True, eq=False, repr=False)
class Strengths:
    """Every estimator has these arguments."""

    l2: float = argument(0.0, NUMBER)
    l1: float = argument(0.0, NUMBER)
    dropout: float = argument(0.0, SHARE)
    jitter: float = argument(0.0, NUMBER)


STRENGTHS_DOC = """\
    l2 : float
        λ, the weight of the penalty Σ‖Vᵢ‖².
    l1 : float
        λ₁, the weight of the penalty Σ‖Vᵢ‖. It sets whole vectors to exactly 0.
    dropout : float
        The probability that an update switches a gaussian off.
    jitter : float
        The standard deviation of the noise that each update adds to ``X``, in its unit."""

REGULARIZERS: dict[str, type[Regularizer]] = {
    "jitter": Jitter,
    "dropout": Dropout,
    "l2": L2,
    "l1": L1,
}
"""By the name of the estimator's argument that gives the strength.

They act in this order: dropout's mask must not fall on the penalty's gradient.
"""


def penalty_values(model: Model, parameters: Parameters) -> dict[str, float]:
    """Each penalty's value at a strength of 1. The chart multiplies it by the strength in use."""
    kinds = {name: kind for name, kind in REGULARIZERS.items() if issubclass(kind, Penalty)}
    return {name: kind(1).value(model, parameters) for name, kind in kinds.items()}


def switched_on(values: Mapping[str, Any], parts: int = 1) -> list[Regularizer]:
    """From the estimator's arguments. If an update is made in ``parts``, they share the penalties.

    The limit comes last, so that it holds after the update.
    """
    on = [
        kind(float(values[name]) / (parts if issubclass(kind, Penalty) else 1))
        for name, kind in REGULARIZERS.items()
        if values.get(name)
    ]
    limited = values.get("max_change") is not None and values["n_knots"] > 1
    return [*on, ChangeLimit(float(values["max_change"]))] if limited else on
