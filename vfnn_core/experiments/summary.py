"""Results gathered over seeds, and as rows for a CSV file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from .jobs import Job, Result

AnyJob = TypeVar("AnyJob", bound=Job)
Row = dict[str, Any]


class Runs(NamedTuple):
    """One setting's results so far. Fits that diverged are left out."""

    values: Floats
    """(seeds, result size)"""

    @property
    def mean(self) -> Floats:
        return self.values.mean(axis=0)

    @property
    def spread(self) -> Floats:
        """The sample standard deviation, which is NaN for a single run."""
        if len(self.values) == 1:
            return np.full_like(self.mean, np.nan)
        return self.values.std(axis=0, ddof=1)


def over_seeds(done: Iterable[tuple[AnyJob, Result]]) -> dict[AnyJob, Runs]:
    """Each setting that has results, as its job with seed 0."""
    groups = defaultdict(list)
    for job, result in done:
        if result:
            groups[replace(job, seed=0)].append(result)
    return {job: Runs(np.array(results, float)) for job, results in groups.items()}


def fit_rows(done: Iterable[tuple[Job, Result]]) -> list[Row]:
    """A row for each reading of each fit. A fit that diverged has no measures."""
    return [
        vars(job) | where | {"diverged": not result} | dict(zip(job.MEASURES, values, strict=False))
        for job, result in done
        for where, values in (job.readings(result) if result else [({}, [])])
    ]


def summary_rows(done: Iterable[tuple[Job, Result]]) -> list[Row]:
    rows = []
    for job, runs in over_seeds(done).items():
        setting = {name: value for name, value in vars(job).items() if name != "seed"}
        means, spreads = (job.readings(each.tolist()) for each in (runs.mean, runs.spread))
        for (where, mean), (_, spread) in zip(means, spreads, strict=True):
            row = setting | where | {"seeds": len(runs.values)}
            for name, *pair in zip(job.MEASURES, mean, spread, strict=True):
                row[f"{name}_mean"], row[f"{name}_sd"] = pair
            rows.append(row)
    return rows
