"""What a lesson's file may hold. ``docs/writing-lessons.md`` explains each field."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from vfnn_core.model.graph import GRAPH_ACTIVATIONS

from ..api.display import PANELS
from ..api.own_data import OwnData
from ..api.settings import SETTINGS
from ..api.uploads import TableChoices, parse_upload
from ..api.wire import Strict
from ..page.progress import READOUTS
from .conditions import Condition, parse_condition
from .folder import Folder
from .prose import to_html

EXERCISES = ("predict", "challenge", "write")
STUDIES = ("sweep", "variance", "paths")
"""They can stand in place of the panels."""
HANDLES = ("gaussians", "line", "weights")
_RESIZING = {"dataset", "classes", "model", "gaussians", "elements", "knots", "extra", "optimizer"}
_SWEPT = tuple(name for name, setting in SETTINGS.items() if setting.sweep)
_OPTIONS = {"label": "give the table a label", "sheet": "name it", "features": "give it x and y"}
_OPTIONS["regress"] = 'give it task = "regress"'


class _TableFile(Strict):
    file: str
    sheet: str | None = None
    label: str | None = None
    task: Literal["classify", "regress", "generate"] = "classify"
    x: str | None = None
    y: str | None = None


class LessonTable(OwnData):
    by_row: Annotated[OwnData, Field(exclude=True)]
    """Split with no regard to copies. Stored answers are filed under these points, and may hold
    runs on them."""


def _read_table(given: object, info: ValidationInfo) -> LessonTable:
    """As if it had been uploaded."""
    named = _TableFile.model_validate({"file": given} if isinstance(given, str) else given)
    if named.task == "regress" and named.x and named.y is None:
        named = named.replace(y="")  # a curve has one input
    if (named.x is None) != (named.y is None):
        raise ValueError("name both x and y, or neither")
    folder: Folder = info.context  # type: ignore[assignment]
    choices = TableChoices(name=named.file, **named.model_dump(exclude={"file"}))
    reply = parse_upload(folder.beside(named.file), choices, _OPTIONS)
    if "error" in reply:
        raise ValueError(f"{named.file}: {reply['error']}")
    read = f"{reply['rows']} rows, {' and '.join(reply['features'])}"
    read += f" by {reply['label']}." if reply["label"] else "."
    folder.notes.append(" ".join([f"{named.file}:", read, *reply["notes"]]))
    return LessonTable(**reply["data"], by_row=reply["by_row"])


def _plain_id(text: str) -> str:
    # In the browser, every object already has the key "constructor".
    if not re.fullmatch(r"[a-z0-9-]{1,60}", text) or text == "constructor":
        raise ValueError(
            "must be 1 to 60 letters (a to z), digits and hyphens, and not “constructor”"
        )
    return text


def _language_tag(text: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8}){0,4}", text):
        raise ValueError('must be a language’s code, such as "es", "pt-BR" or "zh"')
    language, hyphen, rest = text.partition("-")
    return language.lower() + hyphen + rest


Table = Annotated[LessonTable, BeforeValidator(_read_table)]
Conditions = Annotated[
    list[Annotated[Condition, BeforeValidator(parse_condition)]], Field(min_length=1)
]
Prose = Annotated[str, AfterValidator(lambda text, info: to_html(text, info.context))]
Point = tuple[float, float]
Points = Annotated[float, Field(ge=0, le=1000, strict=True)]


class HandMade(Strict):
    """A field and a line to start from."""

    centers: list[Point]
    vectors: list[list[float]]
    """For each gaussian V, or what ``elements`` gives it: [a], [c] or [V…, a, c]."""
    w: Point
    b: float


class Exercise(Strict):
    hints: tuple[Prose, ...] = ()
    """Shown one by one, on request."""
    points: Points = 1
    """Given in full, or not at all."""


class OpenQuestion(Exercise):
    question: Prose
    points: Points = 0
    """For writing anything. By default there are none, since no program reads the answer."""


class Prediction(Exercise):
    question: Prose
    options: Annotated[list[str], Field(min_length=2)]
    answer: str
    because: Prose
    earlier: dict[str, str] = {}  # noqa: RUF012
    """For each wording that an option once had, that option. Answers are stored as text."""

    def option(self, answer: str | None) -> str | None:
        """A stored answer, in today's words."""
        return answer and self.earlier.get(answer, answer)

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.answer not in self.options:
            raise ValueError("answer must be one of the options")
        return self

    @model_validator(mode="after")
    def _earlier_wordings_lead_to_options(self) -> Self:
        for old, new in self.earlier.items():
            if old in self.options:
                raise ValueError(f"earlier has “{old}”, which is still an option")
            if new not in self.options:
                raise ValueError(f"earlier has “{new}”, which is not one of the options")
        return self


class EarlierChallenge(Strict):
    """What a challenge once asked. A run that solved it then keeps its mark."""

    goal: Conditions
    link: str = ""
    """Laid over the step's, to give the settings that it had."""


class Challenge(Exercise):
    task: Prose
    goal: Conditions
    solution: str = ""
    """Settings, as in a link, that reach the goal."""
    field: HandMade | None = None
    earlier: tuple[EarlierChallenge, ...] = ()


class Claim(Strict):
    """Something that the text says about a run, for ``vfnn lessons check`` to hold it to."""

    holds: Conditions
    link: str = ""
    always: bool = False
    """At every epoch, and not just at the link's ``epoch`` or the last."""


class Graph(Strict):
    activation: Literal[*GRAPH_ACTIVATIONS] = "sigmoid"  # type: ignore[valid-type]
    stage: Annotated[int, Field(ge=0, le=8)] = 0
    updates: Annotated[int, Field(ge=0, le=50)] = 0


class Step(Strict):
    id: Annotated[str, AfterValidator(_plain_id)] = ""
    """Answers are filed under it. If the file gives none, it is derived from what the step asks."""
    title: str
    text: Prose
    link: str = ""
    table: Table | None = None
    field: HandMade | None = None
    graph: Graph | None = None
    sweep: Literal[*_SWEPT] | None = None  # type: ignore[valid-type]
    judge: Literal["once", "seeds", "folds"] | None = None
    """How the sweep scores a value. By default a table is cross-validated, as in the playground."""
    variance: bool = False
    paths: bool = False
    panels: tuple[Literal[*PANELS], ...] = PANELS  # type: ignore[valid-type]
    readouts: tuple[Literal[*READOUTS], ...] = tuple(READOUTS)  # type: ignore[valid-type]
    controls: tuple[Literal[*SETTINGS], ...] = ()  # type: ignore[valid-type]
    tools: tuple[Literal["early-stopping", "variance", "replay", "overlay"], ...] = ()
    handles: tuple[Literal[*HANDLES], ...] = ("gaussians", "line")  # type: ignore[valid-type]
    """What the reader may set by hand."""
    curves: tuple[Literal[*GRAPH_ACTIVATIONS], ...] = ()  # type: ignore[valid-type]
    """Activations to plot under the text."""
    still: bool = False
    """The run is held at its ``epoch``, with no play buttons and no chart."""
    predict: Prediction | None = None
    challenge: Challenge | None = None
    write: OpenQuestion | None = None
    claims: tuple[Claim, ...] = ()

    @property
    def figure(self) -> str:
        named = [name for name in ("graph", *STUDIES) if getattr(self, name)]
        if len(named) > 1:
            raise ValueError(f"a page cannot have both {named[0]} and {named[1]}")
        return named[0] if named else "run" if self.panels else "text"

    @property
    def exercises(self) -> list[str]:
        return [kind for kind in EXERCISES if getattr(self, kind)]

    @model_validator(mode="after")
    def _a_run_is_there(self) -> Self:
        if self.figure not in ("run", "graph") and (self.challenge or self.field):
            raise ValueError("a challenge or a field needs the run’s panels")
        return self

    @model_validator(mode="after")
    def _a_sweep_is_judged(self) -> Self:
        if self.judge and not self.sweep:
            raise ValueError("judge needs a sweep")
        return self

    @model_validator(mode="after")
    def _field_keeps_its_size(self) -> Self:
        if self.field and (unfit := _RESIZING.intersection(self.controls)):
            raise ValueError(f"a page with a field cannot have the control {min(unfit)}")
        return self


class Lesson(Strict):
    title: str
    summary: str
    section: str = ""
    """A heading in the list of lessons, for this one and those after it."""
    lang: Annotated[str, AfterValidator(_language_tag)] | None = None
    """The language that it is written in."""
    link: str = ""
    """Settings for every step. A step's own link is laid over them."""
    table: Table | None = None
    """For every step that has none, and whose link names no data set."""
    seeds: Annotated[int, Field(ge=1, le=100)] = 1
    """Its claims and challenges are checked on so many seeds, counting from the one shown."""
    steps: Annotated[list[Step], Field(min_length=1, max_length=500)]

    @property
    def points(self) -> float:
        return sum(getattr(step, kind).points for step in self.steps for kind in step.exercises)
