"""An experiment's jobs and results, as a figure or a report receives them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from vfnn_core.experiments.data import Shape
from vfnn_core.experiments.jobs import Result


class Outcome(NamedTuple):
    """What a figure is drawn from: one experiment, on one table if it takes any."""

    jobs: Sequence[Any]
    results: Sequence[Result]
    """Of the first so many jobs."""
    shape: Shape | None = None
    view: str = ""
    narrow: bool = False

    @property
    def done(self) -> list[tuple[Any, Result]]:
        return list(zip(self.jobs, self.results, strict=False))

    def values(self, field: str) -> list[Any]:
        """Those that the jobs have for a field, in rising order."""
        return sorted({getattr(job, field) for job in self.jobs})
