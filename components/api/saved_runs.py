"""The file that Save writes. The browser makes it; this module checks it before it is opened."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from vfnn_core.documents import FileError, read_document, validate
from vfnn_core.estimator import file as model_file
from vfnn_core.training.regularizers import penalty_values
from vfnn_core.words import say

from .display import Display
from .messages import Epoch, Frame, Segments
from .problem import Problem
from .saved_models import open_model
from .settings import SETTINGS, Settings
from .wire import MAX_VALUES, RefusedError, Strict, count_values

FORMAT_VERSION = 3


class Run(Strict):
    settings: Settings
    segments: Segments


class SavedRun(Run):
    frames: Annotated[list[Frame], Field(min_length=1, max_length=5000, fail_fast=True)]
    """Kept, not trained again, so that the file shows the same on any machine."""


class RunFile(Strict):
    format: Literal["vfnn-run"]
    format_version: Literal[1, 2, 3]
    """Each adds settings, measures or display keys, whose defaults are what the earlier meant."""
    epoch: Epoch
    display: Display
    runs: Annotated[list[SavedRun], Field(min_length=1, max_length=2)]


def open_file(content: bytes) -> dict[str, Any]:
    """What ``read_link`` gives for a link, with the keyframes too."""
    if count_values(content) > MAX_VALUES:
        raise FileError(say("files.many_values", most=MAX_VALUES))
    newest = {"vfnn-run": FORMAT_VERSION, model_file.FORMAT: model_file.FORMAT_VERSION}
    document = read_document(content, newest)
    if document["format"] == model_file.FORMAT:
        return open_model(validate(model_file.ModelFile, document))
    saved = validate(RunFile, document)
    try:
        check_runs(saved.runs)
    except RefusedError as error:
        raise FileError(say("files.damaged", why=error)) from None
    runs = [_with_penalties(run) for run in saved.runs]
    return saved.model_dump(include={"epoch", "display"}) | {"runs": runs, "problems": []}


def _with_penalties(run: SavedRun) -> dict[str, Any]:
    model, opened = Problem(run.settings).model, run.model_dump()
    for frame, each in zip(run.frames, opened["frames"], strict=True):
        # In float32, the squares of a damaged state could overflow.
        each["penalties"] = penalty_values(model, model.unpack(frame.state.astype(float)))
    return opened


def check_runs(runs: Sequence[Run]) -> None:
    for index, run in enumerate(runs):
        where = f"runs.{index}"
        problem = Problem(run.settings)
        lists = [("segments", [s.start for s in run.segments], [s.state for s in run.segments])]
        if isinstance(run, SavedRun):
            lists.append(("frames", [f.epoch for f in run.frames], [f.state for f in run.frames]))
        for field, epochs, states in lists:
            if epochs[0] != 0 or any(one >= next_one for one, next_one in pairwise(epochs)):
                raise RefusedError(f"{where}.{field}: epochs must rise from 0")
            for state in states:
                problem.check_state(f"{where}.{field}", state)
        ours, first = run.settings.model_dump(), runs[0].settings.model_dump()
        for name in ours:
            shared = name == "own" or SETTINGS[name].effect in ("data", "clock")
            if shared and ours[name] != first[name]:
                raise RefusedError(f"{where}.settings.{name}: must be the same in both runs")
