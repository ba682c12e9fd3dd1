"""What every job is: a description of one fit, and a way to do that fit piece by piece."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats
from ..training.loop import Checkpoint, DivergenceError
from .data import Tables

Result = list[float]
"""A job's ``MEASURES``, or what its class describes. Empty if training diverged."""


class Fit(ABC):
    """A job with its data in hand. All that it has learned is in one float32 state."""

    epochs: int
    state_size: int

    @abstractmethod
    def first_state(self) -> Floats: ...

    @abstractmethod
    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        """The state after these epochs, which count on from ``start``."""

    @abstractmethod
    def measure(self, state: Floats) -> Result: ...


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    """The fields, with the table if it names one, decide the result."""

    MEASURES: ClassVar[tuple[str, ...]]
    seed: int

    @abstractmethod
    def prepare(self, tables: Tables) -> Fit: ...

    @property
    def table_name(self) -> str | None:
        return getattr(self, "table", None)

    @property
    def result_size(self) -> int:
        return len(self.MEASURES)

    def readings(self, result: Result) -> list[tuple[dict[str, Any], Result]]:
        """Each set of ``MEASURES`` in the result, after what tells it from the others."""
        return [({}, result[: len(self.MEASURES)])]


@np.errstate(all="ignore")  # an overflow is reported as divergence
def advance(fit: Fit, start: Checkpoint, deadline: float = math.inf) -> Checkpoint | Result:
    """Trains to the end, or until ``time.perf_counter`` passes the deadline (one epoch at least).

    Where it stops changes no bit of the result.
    """
    reached = start.epoch

    def epochs() -> Iterator[int]:
        nonlocal reached
        while reached < fit.epochs and (reached == start.epoch or time.perf_counter() < deadline):
            yield reached
            reached += 1

    try:
        state = fit.train(start, epochs())
    except DivergenceError:
        return []
    if not np.isfinite(state).all():
        return []
    if reached < fit.epochs:
        return Checkpoint(reached, state)
    result = fit.measure(state)
    return result if np.isfinite(result).all() else []


def complete(job: Job, tables: Tables) -> Result:
    fit = job.prepare(tables)
    result = advance(fit, Checkpoint(0, fit.first_state()))
    assert not isinstance(result, Checkpoint)
    return result
