"""Encodes categories and fills gaps, by what some of the rows hold."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, model_validator

from ..words import say
from .messages import TableError, named
from .numeric import Values

Columns = Mapping[str, NDArray[Any]]
"""Each holds numbers with NaN for a gap, or words with empty text."""
_MOST_ENCODED = 10**8


def median(values: Values) -> float:
    """What fills the gaps among them; 0 if there is nothing else."""
    known = values[~np.isnan(values)]
    return float(np.median(known / 2) * 2) if len(known) else 0.0  # a sum of two may overflow


def gaps_in(column: NDArray[Any]) -> NDArray[np.bool_]:
    return column == "" if column.dtype == object else np.isnan(column)


class Preparation(BaseModel):
    """A saved model holds it."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    columns: list[str]
    categories: dict[str, list[str]] = {}
    """Of the text columns. Each category becomes a column of 0 and 1; any other gives all 0."""
    medians: dict[str, float] | None = None
    """They fill the gaps among numbers. A gap in text is then all 0. None leaves every gap NaN."""

    @classmethod
    def fit(cls, columns: Columns, rows: Any = slice(None), *, fill: bool = False) -> Self:
        self = cls(columns=list(columns), medians={} if fill else None)
        for name, column in columns.items():
            if column.dtype == object:
                self.categories[name] = sorted(set(column[rows]) - {""})
            elif self.medians is not None:
                self.medians[name] = median(column[rows])
        return self

    @property
    def names(self) -> list[str]:
        """Of the columns that it makes."""
        words = {name: [f"={word}" for word in each] for name, each in self.categories.items()}
        return [name + word for name in self.columns for word in words.get(name, [""])]

    @property
    def indicators(self) -> list[int]:
        """The positions of the categories' columns among those that it makes."""
        sources = (name for name in self.columns for _ in self.categories.get(name, [""]))
        return [place for place, name in enumerate(sources) if name in self.categories]

    def __call__(self, columns: Columns) -> Values:
        if len(columns[self.columns[0]]) * len(self.indicators) > _MOST_ENCODED:
            raise TableError(
                say("tables.too_much_text", most=_MOST_ENCODED, names=named(self._widest))
            )
        parts = []
        for name in self.columns:
            column = columns[name]
            if name in self.categories:
                places = {word: place for place, word in enumerate(self.categories[name])}
                codes = np.array([places.get(word, -1) for word in column])
                hot = (codes[:, None] == np.arange(len(places))).astype(float)
                hot[gaps_in(column)] = np.nan if self.medians is None else 0
                parts.append(hot)
            else:
                filling = (self.medians or {}).get(name, np.nan)
                parts.append(np.where(np.isnan(column), filling, column))
        return np.column_stack(parts)

    @property
    def _widest(self) -> list[str]:
        return sorted(self.categories, key=lambda name: -len(self.categories[name]))

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if any(len({"", *words}) <= len(words) for words in self.categories.values()):
            raise ValueError("categories must differ, and none may be empty")
        return self
