"""Finds two columns that show the label, for a first picture."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.splitting import strata
from .numeric import Values

_ROWS, _COLUMNS, _NEIGHBOURS = 200, 10, 5


def best_pair(columns: dict[str, Values], y: NDArray[Any]) -> list[str]:
    """Where a point's nearest neighbours most often share its class, or have a target near its own.

    A gap counts as a miss.
    """
    groups = strata(y)
    whole = {n: v for n, v in columns.items() if np.isin(groups, groups[~np.isnan(v)]).all()}
    columns = whole if len(whole) >= 2 else columns  # the others would lose a class
    if len(columns) <= 2 or len(y) <= _NEIGHBOURS:
        return list(columns)[:2]
    rows = np.random.default_rng(0).permutation(len(y))[:_ROWS]
    sample = {name: values[rows] for name, values in columns.items()}
    alike = y[rows, None] == y[rows]
    if y.dtype.kind == "f":
        ranks = np.searchsorted(np.sort(y[rows]), y[rows]) / len(rows)
        alike = 1 - abs(ranks[:, None] - ranks)
    variety = {name: len(np.unique(values[~np.isnan(values)])) for name, values in sample.items()}
    # A column of few values piles the points on one another.
    enough = min(10, sorted(variety.values())[-2])

    @np.errstate(all="ignore")
    def agreement(*names: str) -> float:
        scaled = [sample[name] / (np.nanstd(sample[name]) or 1) for name in names]
        distances = np.sum([(each[:, None] - each) ** 2 for each in scaled], axis=0)
        np.fill_diagonal(distances, np.nan)
        reach = np.partition(distances, _NEIGHBOURS - 1, axis=1)[:, _NEIGHBOURS - 1, None]
        near = distances <= reach
        return float(np.sum((near * alike).sum(axis=1) / np.maximum(near.sum(axis=1), 1)))

    varied = [name for name in columns if variety[name] >= max(1, enough)]
    best = set(sorted(varied, key=agreement, reverse=True)[:_COLUMNS])
    pairs = combinations([name for name in varied if name in best], 2)
    return list(max(pairs, key=lambda pair: agreement(*pair), default=list(columns)[:2]))
