"""The three sizes at which the experiments run."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple


class Effort(NamedTuple):
    seeds: int
    epochs: int


@dataclass(frozen=True)
class Protocol:
    learning_rate: Effort
    regularization: Effort
    grid: Effort
    cost: Effort
    comparison: Effort
    overfitting: Effort
    grid_side: int
    """How many numbers of gaussians, and how many batch sizes."""
    grid_rates: tuple[float, ...]
    cost_sizes: tuple[int, ...]
    """The numbers of gaussians, and of dimensions, that are timed."""
    max_gaussians: int | None = None

    def capped(self, gaussians: float) -> float:
        return min(gaussians, self.max_gaussians or gaussians)

    def with_seeds(self, seeds: int) -> "Protocol":
        efforts: dict[str, Any] = {
            name: value._replace(seeds=seeds)
            for name, value in vars(self).items()
            if isinstance(value, Effort)
        }
        return replace(self, **efforts)


FULL = Protocol(
    learning_rate=Effort(30, 10_000),
    regularization=Effort(30, 5000),
    grid=Effort(30, 1000),
    cost=Effort(30, 1000),
    comparison=Effort(30, 5000),
    overfitting=Effort(30, 1500),
    grid_side=10,
    grid_rates=(0.01, 0.2575, 0.505, 0.7525, 1.0),
    cost_sizes=(1, *range(10, 101, 10)),
)
"""The dissertation's."""

SHORT = replace(
    FULL,
    regularization=Effort(10, 5000),
    grid=Effort(3, 100),
    cost=Effort(2, 1000),
    comparison=Effort(10, 1000),
    overfitting=Effort(10, 1500),
    grid_side=4,
    grid_rates=(0.01, 0.2575, 1.0),
    cost_sizes=(1, 33, 67, 100),
)
"""A few minutes."""

LAB = replace(
    SHORT,
    learning_rate=Effort(30, 1000),
    regularization=Effort(5, 5000),
    grid=Effort(3, 60),
    cost=Effort(3, 100),
    comparison=Effort(5, 500),
    overfitting=Effort(5, 600),
    max_gaussians=128,
)
"""Seconds for each experiment."""
