"""Experiment 3: gaussians × batch size × learning rate, on each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from .data import Shape, Tables
from .jobs import Fit, Job
from .networks import as_in_dissertation
from .protocols import Protocol
from .scores import SCORES


@dataclass(frozen=True, kw_only=True)
class GridJob(Job):
    MEASURES = SCORES
    table: str
    gaussians: int
    batch_size: int
    learning_rate: float
    epochs: int

    def prepare(self, tables: Tables) -> Fit:
        settings = (self.gaussians, self.batch_size, self.learning_rate, self.epochs)
        return as_in_dissertation(tables[self.table], self.seed, *settings)


def _whole_numbers(low: float, high: float, count: int) -> list[int]:
    """Rounded down, as the dissertation's own choices are. A small table has fewer of them."""
    return sorted({max(1, int(value + 1e-9)) for value in np.linspace(low, high, count)})


def plan(protocol: Protocol, shapes: Sequence[Shape]) -> list[GridJob]:
    """From ½ to 5 gaussians for each column, and from a tenth of the rows in a batch to all."""
    (seeds, epochs), side = protocol.grid, protocol.grid_side
    return [
        GridJob(
            seed=seed,
            table=shape.name,
            gaussians=gaussians,
            batch_size=batch_size,
            learning_rate=rate,
            epochs=epochs,
        )
        for shape in shapes
        for seed, rate, gaussians, batch_size in product(
            range(seeds),
            protocol.grid_rates,
            _whole_numbers(shape.n_features / 2, protocol.capped(5 * shape.n_features), side),
            _whole_numbers(shape.n_train / 10, shape.n_train, side),
        )
    ]
