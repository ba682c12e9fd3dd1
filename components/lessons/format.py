"""What a lesson's file may hold. ``docs/teaching.md`` explains each field."""

import operator
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from vfnn_core.model.graph import GRAPH_ACTIVATIONS, descend

from ..api.display import PANELS
from ..api.messages import Frame
from ..api.settings import SETTINGS
from ..api.wire import Strict
from ..page.progress import READOUTS
from .prose import to_html

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMERIC_SETTINGS = {name for name, setting in SETTINGS.items() if not setting.choices}
RUN_MEASURES = {*Frame.model_fields, *_NUMERIC_SETTINGS, "parameters"} - {"state"}
_FINAL = {"final_loss", "final_accuracy"}
OVER_DRAWS = {"bias", "variance", "error"}
CLAIM_MEASURES = {*_FINAL, *OVER_DRAWS, *(f"best.{name}" for name in RUN_MEASURES | _FINAL)}
"""They take more than a keyframe to work out, so a challenge cannot have them."""
GRAPH_MEASURES = set(descend("tanh", 0)[0])
_RESIZING = {"dataset", "classes", "model", "gaussians", "elements", "knots", "extra", "optimizer"}


class Condition(NamedTuple):
    """Such as ``test_accuracy >= 0.9``, or ``b.test_loss < test_loss``."""

    left: str
    comparison: str
    right: str | float

    def holds(self, measures: dict[str, Any]) -> bool:
        right = measures[self.right] if isinstance(self.right, str) else self.right
        return COMPARISONS[self.comparison](measures[self.left], right)


def _parse(text: object) -> Condition:
    parts = re.fullmatch(r"\s*([\w.]+)\s*([<>]=?)\s*([\w.-]+)\s*", str(text))
    if not parts:
        raise ValueError(f"“{text}” must be a measure, one of < <= > >=, and a number or measure")
    left, comparison, right = parts.groups()
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", right)
    return Condition(left, comparison, float(right) if is_number else right)


def names_in(conditions: Iterable[Condition]) -> set[str]:
    sides = (side for each in conditions for side in (each.left, each.right))
    return {side for side in sides if isinstance(side, str)}


Conditions = Annotated[list[Annotated[Condition, BeforeValidator(_parse)]], Field(min_length=1)]
Prose = Annotated[str, AfterValidator(to_html)]
Point = tuple[float, float]


class HandMade(Strict):
    """A field and a line to start from."""

    centers: list[Point]
    vectors: list[list[float]]
    """For each gaussian V, or what ``elements`` gives it: [a], [c] or [V…, a, c]."""
    w: Point
    b: float


class Prediction(Strict):
    question: Prose
    options: Annotated[list[str], Field(min_length=2)]
    answer: str
    because: Prose

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.answer not in self.options:
            raise ValueError("answer must be one of the options")
        return self


class Challenge(Strict):
    task: Prose
    goal: Conditions
    solution: str = ""
    """Settings, as in a link, that reach the goal."""
    field: HandMade | None = None


class Claim(Strict):
    """Something that the text says about a run, for the tests to hold it to."""

    holds: Conditions
    link: str = ""
    always: bool = False
    """At every epoch, and not just at the link's ``epoch`` or the last."""


class Graph(Strict):
    activation: Literal[*GRAPH_ACTIVATIONS] = "sigmoid"  # type: ignore[valid-type]
    stage: Annotated[int, Field(ge=0, le=8)] = 0
    updates: Annotated[int, Field(ge=0, le=50)] = 0


class Step(Strict):
    title: str
    text: Prose
    link: str = ""
    field: HandMade | None = None
    graph: Graph | None = None
    panels: Annotated[tuple[Literal[*PANELS], ...], Field(min_length=1)] = PANELS  # type: ignore[valid-type]
    readouts: tuple[Literal[*READOUTS], ...] = tuple(READOUTS)  # type: ignore[valid-type]
    controls: tuple[Literal[*SETTINGS], ...] = ()  # type: ignore[valid-type]
    tools: tuple[Literal["early-stopping", "variance", "replay", "overlay"], ...] = ()
    curves: tuple[Literal[*GRAPH_ACTIVATIONS], ...] = ()  # type: ignore[valid-type]
    """Activations to plot under the text."""
    still: bool = False
    """The run is held at its ``epoch``, with no play buttons and no chart."""
    predict: Prediction | None = None
    challenge: Challenge | None = None
    claims: tuple[Claim, ...] = ()

    @model_validator(mode="after")
    def _field_keeps_its_size(self) -> Self:
        if self.field and (unfit := _RESIZING.intersection(self.controls)):
            raise ValueError(f"a step with a field cannot have the control {min(unfit)}")
        return self


class Lesson(Strict):
    title: str
    summary: str
    link: str = ""
    """Settings for every step. A step's own link is laid over them."""
    seeds: Annotated[int, Field(ge=1, le=100)] = 1
    """The tests hold its claims and challenges on so many seeds, counting from the one shown."""
    steps: Annotated[list[Step], Field(min_length=1)]
