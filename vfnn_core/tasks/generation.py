"""Flow matching: learning the velocity that carries noise to the data.

A pair is a noise point x₀ and a data point x₁. At time t it is at x = (1 − t)·x₀ + t·x₁, and its
velocity is x₁ − x₀. A model is given x and t, (n + 1, m), and should give that velocity.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats, Loss, Targets
from ..data.datasets import SPREAD
from ..data.streams import Stream
from .base import Draws, Task
from .pairing import nearer_partners

PAIRINGS = ("random", "nearest")
PAIRS, TEST_PAIRS = 400, 1600
"""Few points get several partners each, so that an epoch or a score has about so many pairs."""


class Pairs(NamedTuple):
    """Each is (n, m)."""

    noise: Floats
    data: Floats


@dataclass(frozen=True)
class Generation(Task):
    """It has no targets: ``y`` only counts the rows."""

    n_dims: int
    pairing: str = "random"
    partners: int = 1
    """How many noise points each data point gets in one epoch."""

    @classmethod
    def of(cls, X: Floats, pairing: str, pairs: int = PAIRS) -> "Generation":
        """For the rows ``X``."""
        return cls(X.shape[1], pairing, max(1, round(pairs / len(X))))

    @property
    def n_outputs(self) -> int:
        return self.n_dims

    def loss(self, y: Targets, dtype: DTypeLike, weights: Floats | None = None) -> Loss:
        """The mean squared length. ``examples`` applies it to the errors."""
        return lambda errors: (
            float(np.vdot(errors, errors)) / errors.shape[1],
            errors * (2 / errors.shape[1]),
        )

    def scores(self, outputs: Floats, y: Targets) -> dict[str, float]:
        return {}

    def pairs(self, x: Floats, rng: np.random.Generator) -> Pairs:
        data = np.tile(x, self.partners)
        noise = SPREAD * rng.standard_normal(data.shape, x.dtype)
        if self.pairing == "nearest":
            noise = noise.take(nearer_partners(noise, data, rng), axis=1)
        return Pairs(noise, data)

    def examples(self, x: Floats, loss: Loss, random: Draws) -> tuple[Floats, Loss]:
        noise, data = self.pairs(x, rng := random(Stream.PAIRS))
        t, velocities = rng.random(data.shape[1], x.dtype), data - noise
        return np.vstack([noise + t * velocities, t]), lambda outputs: loss(outputs - velocities)

    def test_examples(self, x: Floats, loss: Loss) -> tuple[Floats, Loss]:
        many = Generation.of(x.T, self.pairing, TEST_PAIRS)
        return many.examples(x, loss, lambda _: np.random.default_rng(0))
