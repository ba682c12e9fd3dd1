"""Encodes categories and fills gaps, by what scikit-learn's transformers learn from some rows."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, model_validator

from .messages import needing_scikit_learn
from .numeric import Values

Columns = Mapping[str, NDArray[Any]]
"""Each holds numbers with NaN for a gap, or words with empty text."""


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
            seen = column[rows, None]
            if column.dtype == object:
                found = _encoder().fit(seen).categories_[0]
                self.categories[name] = [word for word in found if word]
            elif self.medians is not None:
                with needing_scikit_learn("Filling gaps"):
                    from sklearn.impute import SimpleImputer
                imputer = SimpleImputer(strategy="median", keep_empty_features=True).fit(seen)
                self.medians[name] = float(np.nan_to_num(imputer.statistics_[0]))
        return self

    @property
    def names(self) -> list[str]:
        """Of the columns that it makes."""
        words = {name: [f"={word}" for word in each] for name, each in self.categories.items()}
        return [name + word for name in self.columns for word in words.get(name, [""])]

    def __call__(self, columns: Columns) -> Values:
        parts = []
        for name in self.columns:
            column = columns[name]
            if name in self.categories:
                encoder = _encoder(categories=[["", *self.categories[name]]])
                hot = encoder.fit_transform(column[:, None])
                gaps = hot[:, :1] * (self.medians is None)
                parts.append(np.where(gaps, np.nan, hot[:, 1:]))
            else:
                parts.append(
                    np.where(np.isnan(column), (self.medians or {}).get(name, np.nan), column)
                )
        return np.column_stack(parts)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if any(len({"", *words}) <= len(words) for words in self.categories.values()):
            raise ValueError("categories must differ, and none may be empty")
        return self


def _encoder(**options: Any) -> Any:
    with needing_scikit_learn("Encoding text"):
        from sklearn.preprocessing import OneHotEncoder
    return OneHotEncoder(handle_unknown="ignore", sparse_output=False, **options)
