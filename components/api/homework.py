"""The file that Hand in writes. The browser makes it; see ``assets/lesson/hand-in.mjs``."""

from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from vfnn_core.documents import FileError, read_document, validate
from vfnn_core.words import say

from .messages import Epoch
from .own_data import Name
from .saved_runs import Run, check_runs
from .wire import MAX_VALUES, Strict, count_values

FORMAT, FORMAT_VERSION = "vfnn-hand-in", 2
MAX_BYTES = 2_000_000
LONGEST_ANSWER = 10_000


class Solved(Strict):
    """The moment at which the page first saw the goal met."""

    when: str = ""
    """Version 1 has it in words too."""
    helped: bool
    """The solution had been viewed by then."""
    epoch: Epoch
    """Or a graph's update, which has no runs."""
    runs: Annotated[list[Run], Field(max_length=2)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_runs(self.runs)
        return self


class Answers(Strict):
    """To one step."""

    predict: str | None = None
    """The option chosen first."""
    write: Annotated[str, Field(max_length=LONGEST_ANSWER)] = ""
    challenge: Solved | None = None
    viewed: bool = False
    """Show a solution was pressed."""
    hints: dict[Literal["predict", "challenge", "write"], Annotated[int, Field(ge=0)]] = {}  # noqa: RUF012
    """How many were shown."""


class Homework(Strict):
    format: Literal["vfnn-hand-in"]
    format_version: Literal[1, 2]
    """2 has the runs of a saved run's version 3."""
    lesson: str
    """Its address."""
    name: Name
    sitting: Name
    """Random, and the same in every file of one attempt. It tells namesakes apart."""
    saved: AwareDatetime
    steps: dict[str, Answers]
    """Every step that has an exercise, by its ``id``."""


def check_size(size: int, values: int = 0) -> None:
    if size > MAX_BYTES or values > MAX_VALUES:
        raise FileError(say("files.large_homework", megabytes=MAX_BYTES // 10**6))


def read_homework(content: bytes) -> Homework:
    check_size(len(content), count_values(content))
    return validate(Homework, read_document(content, {FORMAT: FORMAT_VERSION}))
