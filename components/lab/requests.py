"""What the Lab's page sends. The server plans the jobs itself, so none can be made larger."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import (
    FailFast,
    Field,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from vfnn_core.arrays import Floats
from vfnn_core.experiments import ON_GENERATED, ON_TABLES, PLANS
from vfnn_core.experiments.data import Shape, Table, Tables
from vfnn_core.experiments.jobs import Job
from vfnn_core.experiments.protocols import LAB
from vfnn_core.experiments.sources import bundled

from ..api.lab_limits import check_classes, check_limits
from ..api.messages import Start
from ..api.wire import UNSCALED, RefusedError, Strict, decode
from .exhibits import EXHIBITS

USUAL_TABLE = "breast cancer"
_Number = Annotated[float, Field(ge=-1e30, le=1e30)]


class Outline(Strict):
    """A table without its numbers, which a figure does not need."""

    name: Annotated[str, Field(max_length=300)]
    columns: Annotated[int, Field(ge=1)]
    y: Annotated[list[Annotated[int, Field(ge=0, le=10**6)]], FailFast()]

    @field_validator("columns")
    @classmethod
    def _few_columns(cls, columns: int) -> int:
        check_limits(columns=columns)
        return columns

    @field_validator("y")
    @classmethod
    def _can_be_split(cls, y: list[int]) -> list[int]:
        check_limits(rows=len(y), classes=len(set(y)))
        check_classes(y)
        return y


class OwnTable(Outline):
    X: Annotated[Floats, PlainValidator(lambda text: decode(text, UNSCALED, gaps=True))]
    indicators: Annotated[list[Annotated[int, Field(ge=0)]], FailFast()] = []  # noqa: RUF012
    """See ``Table``."""

    @field_validator("X")
    @classmethod
    def _fills_the_rows(cls, X: Floats, info: ValidationInfo) -> Floats:
        known = info.data
        if {"y", "columns"} <= set(known) and len(X) != len(known["y"]) * known["columns"]:
            raise ValueError("must hold one number for each row and column")
        if (abs(X) > 1e30).any():
            raise ValueError("must hold no number past 1e30")
        return X

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if len(self.indicators) > self.columns or max(self.indicators, default=0) >= self.columns:
            raise ValueError("indicators must be positions of columns")
        if not np.isin(np.nan_to_num(self.table.X[:, self.indicators]), (0, 1)).all():
            raise ValueError("indicators must be columns of 0 and 1")
        return self

    @cached_property
    def table(self) -> Table:
        return Table.of(self.name, self.X.reshape(len(self.y), -1), self.y, self.indicators)


class _Request(Strict):
    experiment: Literal[*PLANS]  # type: ignore[valid-type]
    table: Outline | None = None
    """None is the usual one."""
    generated: bool = False
    """In place of the table, for an experiment that can take either."""

    @cached_property
    def shape(self) -> Shape | None:
        if self.experiment not in ON_TABLES or (self.generated and self.experiment in ON_GENERATED):
            return None
        if self.table is None:
            return bundled(USUAL_TABLE).shape
        return Shape.of(self.table.name, self.table.columns, self.table.y)

    @cached_property
    def jobs(self) -> Sequence[Job]:
        jobs = PLANS[self.experiment](LAB, [self.shape] if self.shape else [])
        return [job for job in jobs if job.table_name == (self.shape and self.shape.name)]


class WorkRequest(_Request):
    table: OwnTable | None = None
    job: Annotated[int, Field(ge=0)] = 0
    """The first that is not done."""
    checkpoint: Start | None = None
    """How far that job has come."""

    def tables(self) -> Tables:
        if self.table is None:
            return {USUAL_TABLE: bundled(USUAL_TABLE)}
        return {self.table.name: self.table.table}


class ResultsRequest(_Request):
    results: Annotated[list[Annotated[list[_Number], FailFast()]], FailFast()]
    """Of the first so many jobs."""
    view: str = ""
    narrow: bool = False

    def check(self) -> None:
        if len(self.results) > len(self.jobs):
            raise RefusedError(f"results: must be at most {len(self.jobs)}, one for each job")
        for index, (job, result) in enumerate(zip(self.jobs, self.results, strict=False)):
            if len(result) not in (0, job.result_size):
                raise RefusedError(f"results.{index}: must hold {job.result_size} numbers")
        if self.view and self.view not in EXHIBITS[self.experiment].views:
            raise RefusedError("view: must be one that the experiment has")
