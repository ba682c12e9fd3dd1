"""Looks for a way to meet a challenge's goal that leaves out what its solution does."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ..api.saved_runs import Run
from ..api.settings import MAX_EPOCH
from .conditions import names_in, shortfall
from .format import Challenge, HandMade, Lesson, Step
from .measures import OFTEN, keyframes, measures, side_by_side, unclocked
from .steps import opened

_ONE_MORE_PLAY = 1000
"""Epochs that Play adds to a finished run."""
_TURNS, _OFFSETS, _WEAKER = np.radians(range(0, 360, 20)), (0, -0.5, 0.5), (0.5, 0.25, 0)


def shortcut(lesson: Lesson, step: Step) -> str:
    """How the reader can solve it without doing the task, on the seed shown, or nothing."""
    if step.graph or not (task := step.challenge):
        return ""
    if (epoch := _by_playing(task, lesson, step)) is not None:
        return f"is solved by playing or rewinding alone, at epoch {epoch}"
    for handle, field in _by_dragging(task, step):
        if not shortfall(task.goal, measures(lesson, step, "epoch=0", field)[-1]):
            return f"is solved by dragging the {handle} alone. Leave “{handle}” out of its handles"
    return ""


def _by_playing(task: Challenge, lesson: Lesson, step: Step) -> int | None:
    """Where the solution is only an epoch, playing or rewinding is the task."""
    runs, solution = (
        list(map(Run.model_validate, opened(lesson, step, *how)["runs"]))
        for how in ((), (task.solution, task.field))
    )
    if step.still or list(map(unclocked, runs)) == list(map(unclocked, solution)):
        return None
    first = dict(runs[0].settings) | runs[0].segments[0].live
    fixed = [each for each in task.goal if names_in([each]) <= first.keys() - {"stop"}]
    if len(runs[0].segments) == 1 and shortfall(fixed, first):
        return None
    until = min(runs[0].settings.stop + _ONE_MORE_PLAY, MAX_EPOCH)
    frames = side_by_side([keyframes(run, until, OFTEN) for run in runs])
    return next((frame["epoch"] for frame in frames if not shortfall(task.goal, frame)), None)


def _by_dragging(task: Challenge, step: Step) -> Iterator[tuple[str, HandMade]]:
    """Changes to those parts of a hand-made field that the solution leaves as they are."""
    if not (start := step.field):
        return
    end = task.field or start
    movable = {"line": "transformed-space", "gaussians": "vector-field"}
    offered = {handle for handle in step.handles if movable.get(handle) in step.panels}
    if "line" in offered and (end.w, end.b) == (start.w, start.b):
        size = np.hypot(*start.w)
        for turn, offset in product(_TURNS, _OFFSETS):
            line = {"w": (size * np.cos(turn), size * np.sin(turn)), "b": size * offset}
            yield "line", start.model_copy(update=line)
    if "gaussians" in offered and (end.centers, end.vectors) == (start.centers, start.vectors):
        for share in _WEAKER:
            vectors = (share * np.array(start.vectors)).tolist()
            yield "gaussians", start.model_copy(update={"vectors": vectors})
