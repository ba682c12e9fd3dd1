"""Whether a handed-in run solves its challenge. Only its settings and edits are believed."""

import time
from functools import partial

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.model.graph import descend

from ..api.homework import Solved
from ..api.own_data import OwnData
from ..api.saved_runs import Run
from ..api.settings import MAX_EPOCH, SETTINGS
from ..api.wire import Json
from .conditions import Condition, shortfall
from .format import Lesson, Step
from .measures import keyframes, side_by_side
from .steps import opened

SECONDS = 60
"""Of processor time, for one run."""
_TRIES, _NUDGE, _WINDOW = 8, 1e-6, 0.1

_CURES = {"elements": {"gaussians"}, "samples": {"batch"}, "dataset": {"batch"}}
_CURES["integrator"] = {"steps", "h", "integrator"}
"""What the page itself may change along with a control. It can always change the learning rate."""


def out_of_reach(lesson: Lesson, step: Step, runs: list[Run], link: str = "") -> str:
    """Why the step's page, with ``link`` laid over it, cannot have made these runs, or nothing."""
    given = list(map(Run.model_validate, opened(lesson, step, link)["runs"]))
    if len(runs) != len(given):
        return f"it has {len(runs)} runs, and the page has {len(given)}"
    moved, table = {*step.controls}, step.table or lesson.table
    if any(run.settings.integrator == "crank-nicolson" for run in given):
        moved.add("integrator")
    free = {"lr", *moved, *(name for each in moved for name in _CURES.get(each, ()))}
    for run, own in zip(runs, given, strict=True):
        if fixed := [name for name in _changes(run, own) if name not in free]:
            return f"it changes {fixed[0]}, which is not among the page’s controls"
        layered = run.settings.model != "vfnn" and "weights" not in step.handles
        if layered and any(segment.state is not None for segment in run.segments):
            return "its weights were set by hand, which the page does not allow"
        tables = [table, table.by_row] if own.settings.own and table else []
        if run.settings.own and not any(_same_table(run.settings.own, each) for each in tables):
            return "its data differs from the page’s"
    return ""


def _changes(run: Run, given: Run) -> dict[str, object]:
    """The settings that have ever differed from the step's, each with its last value."""
    ours, theirs = ([dict(r.settings) | each.live for each in r.segments] for r in (run, given))
    return {
        name: ours[-1][name]
        for name, setting in SETTINGS.items()
        if setting.effect != "clock" and {s[name] for s in ours} - {s[name] for s in theirs}
    }


def _same_table(one: OwnData, other: OwnData) -> bool:
    if one.training != other.training:
        return False
    ours, theirs = (np.append(each.points, each.values) for each in (one, other))
    return ours.shape == theirs.shape and np.allclose(ours, theirs, atol=1e-4)


def in_words(lesson: Lesson, step: Step, solved: Solved) -> str:
    """Such as "epoch 120, l2=0.05, edited by hand"."""
    exact = {run.settings.model for run in solved.runs} == {"exact"}
    parts = [] if exact else [f"{'update' if step.graph else 'epoch'} {solved.epoch}"]
    link = next((link for _, link in _versions(step) if not _unfit(lesson, step, solved, link)), "")
    given = map(Run.model_validate, opened(lesson, step, link)["runs"])
    for prefix, run, own in zip(("", "b."), solved.runs, given, strict=False):
        parts += [f"{prefix}{name}={value}" for name, value in _changes(run, own).items()]
        edits = [{s.model_dump()["state"] for s in each.segments} for each in (run, own)]
        parts += ["edited by hand"] if edits[0] - edits[1] - {None} else []
    return ", ".join(parts)


def doubt(lesson: Lesson, step: Step, solved: Solved) -> str:
    """Why this solves neither the step's challenge nor an earlier version of it, or nothing."""
    if graph := step.graph:
        numbers = descend(graph.activation, graph.updates)
        goals = [goal for goal, _ in _versions(step)]
        return _least_shortfall(goals, numbers[min(solved.epoch, graph.updates)])
    try:
        goals = [goal for goal, link in _versions(step) if not _unfit(lesson, step, solved, link)]
        return _retrained(goals, solved) if goals else _unfit(lesson, step, solved, "")
    except TimeoutError:
        return f"training it again takes more than {SECONDS} seconds"
    except ValueError as error:
        return f"it cannot be trained ({error})"


def _versions(step: Step) -> list[tuple[list[Condition], str]]:
    """Each goal that the challenge has had, with its link. Today's is the first."""
    assert step.challenge
    return [(step.challenge.goal, ""), *((each.goal, each.link) for each in step.challenge.earlier)]


def _unfit(lesson: Lesson, step: Step, solved: Solved, link: str) -> str:
    if step.still and solved.epoch != (opened(lesson, step, link)["epoch"] or 0):
        return "it was trained, which the page does not allow"
    return out_of_reach(lesson, step, solved.runs, link)


def _least_shortfall(goals: list[list[Condition]], frame: Json) -> str:
    return min((shortfall(goal, frame) for goal in goals), key=len)


def _retrained(goals: list[list[Condition]], solved: Solved) -> str:
    """Another processor rounds differently, and training can magnify that.

    So a run that misses is tried again with its last digits nudged, and it passes if one such
    try meets a goal at about the same epoch.
    """
    epoch, deadline = solved.epoch, time.process_time() + SECONDS

    def frames(until: int, since: int, **more: object) -> list[Json]:
        each = partial(keyframes, until=until, since=since, deadline=deadline, **more)  # type: ignore[arg-type]
        return side_by_side(list(map(each, solved.runs)))

    exact = frames(epoch, epoch)
    if not (lack := _least_shortfall(goals, exact[0]) if exact else "it diverges"):
        return ""
    changed = max(each.start for run in solved.runs for each in run.segments if each.start <= epoch)
    margin, random = int(_WINDOW * (epoch - changed)), np.random.default_rng(0)

    def nudge(state: Floats) -> Floats:
        return (state * random.normal(1, _NUDGE, state.shape)).astype(state.dtype)

    for _ in range(_TRIES):
        near = frames(
            min(epoch + margin, MAX_EPOCH), epoch - margin, every=1 + margin // 25, nudge=nudge
        )
        then = {"epoch": epoch, "b.epoch": epoch}
        if any(not _least_shortfall(goals, frame | then) for frame in near):
            return ""
    return lack
