"""Trains a lesson's runs, and takes the measures that its conditions name."""

import math
import time
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy import ndimage

from vfnn_core.arrays import Floats
from vfnn_core.model.graph import descend
from vfnn_core.tasks.classification import probabilities
from vfnn_core.training.loop import Checkpoint, DivergenceError, Trainer

from ..api.final_test import final_test
from ..api.messages import FinalRequest, Segment, Start, TrainRequest
from ..api.problem import Problem
from ..api.saved_runs import Run
from ..api.settings import MAX_EPOCH, SETTINGS, TASKS, Settings
from ..api.training import train_chunk
from ..api.wire import Json, decode
from .conditions import OVER_DRAWS, SWEEP_MEASURES
from .format import HandMade, Lesson, Step
from .steps import opened
from .sweeps import held_out_losses, varied

DRAWS = 12
ENDS_ONLY, OFTEN = MAX_EPOCH, 8
_CLOCKS = {name for name, setting in SETTINGS.items() if setting.effect == "clock"}
_CELLS, _MARGIN, _SPECK = 80, 0.5, 5
"""A lattice's side, how far it reaches past the points, and the most cells in a speck."""


def keyframes(
    run: Run,
    until: int,
    every: int = ENDS_ONLY,
    since: int = 0,
    deadline: float = math.inf,
    nudge: Callable[[Floats], Floats] = lambda state: state,
) -> list[Json]:
    """Figures and settings, from ``since`` until ``until`` or until the run diverges.

    ``nudge`` alters the state that each stretch starts from. Past the deadline, by
    ``time.process_time``, it raises TimeoutError.
    """
    changes = {segment.start: segment for segment in run.segments if segment.start <= until}
    segment, state = changes[0], Problem(run.settings).initial_checkpoint().state
    frames: dict[int, Json] = {}
    for start, end in pairwise([*sorted({*changes, since}), until]):
        if start in changes:
            segment = changes[start]
            state = state if segment.state is None else segment.state
        request = TrainRequest(
            settings=(settings := run.settings.replace(**segment.live)),
            checkpoint=Start(epoch=start, state=nudge(state)),
            until=end,
            every=every if start >= since else ENDS_ONLY,
            with_data=True,
        )
        reply = train_chunk(request, deadline - time.process_time())
        known = dict(settings) | {"parameters": reply["data"]["parameters"]}
        frames |= {frame["epoch"]: known | frame for frame in reply["frames"]}
        if time.process_time() > deadline:
            raise TimeoutError
        if reply["diverged"]:
            break
        state = decode(reply["frames"][-1]["state"])
    return [frame for epoch, frame in frames.items() if epoch >= since]


def side_by_side(sides: list[list[Json]]) -> list[Json]:
    """At the epochs that both runs have, with "b." before the second one's names."""
    second = {frame["epoch"]: frame for frame in sides[-1]}
    return [
        frame | {f"b.{name}": value for name, value in second[frame["epoch"]].items()}
        for frame in sides[0]
        if frame["epoch"] in second
    ]


def measures(
    lesson: Lesson,
    step: Step,
    link: str = "",
    field: HandMade | None = None,
    every: int = ENDS_ONLY,
    names: Collection[str] = (),
) -> list[Json]:
    """At each keyframe, up to the epoch that the link opens at or trains to.

    Those that only claims have are taken if ``names`` asks, and at the last keyframe.
    """
    if step.graph:
        return descend(step.graph.activation, step.graph.updates)
    given = opened(lesson, step, link, field)
    if any("best." in name for name in names):
        every = min(every, OFTEN)
    sides = []
    for run in map(Run.model_validate, given["runs"]):
        until = run.settings.stop if given["epoch"] is None else given["epoch"]
        frames = trained(run, until, every)
        last = _for_claims(run.settings, frames, names)
        if any(name.removeprefix("b.") in SWEEP_MEASURES for name in names):
            last |= _at_extremes(run, step)
        sides.append([*frames[:-1], last])
    if len({frames[-1]["epoch"] for frames in sides}) > 1:
        raise ValueError("one of its two runs diverges")
    return side_by_side(sides)


def unclocked(run: Run) -> str:
    """As JSON, without the settings that do not alter what is computed."""
    return run.model_dump_json(exclude={"settings": _CLOCKS})


def trained(run: Run, until: int, every: int = ENDS_ONLY) -> list[Json]:
    """Its keyframes. A run that several steps share is trained once."""
    clocks = run.settings.model_dump(include=_CLOCKS)
    return [frame | clocks for frame in _trained(unclocked(run), until, every)]


@lru_cache(maxsize=256)
def _trained(run: str, until: int, every: int) -> list[Json]:
    return keyframes(Run.model_validate_json(run), until, every)


def _for_claims(settings: Settings, frames: list[Json], names: Collection[str]) -> Json:
    last, best = frames[-1], min(frames, key=lambda frame: frame["test_loss"])
    if any("final_" in name for name in names):
        last, best = (frame | _final(settings, frame) for frame in (last, best))
    if any(name.removeprefix("b.") in OVER_DRAWS for name in names):
        last = last | _over_draws(settings.model_dump_json(), last["epoch"])
    if any(name.removeprefix("b.") == "regions" for name in names):
        last = last | {"regions": regions(settings, last)}
    if any(name.removeprefix("b.") == "gradient_share" for name in names):
        problem = Problem(settings)
        sizes = problem.scorer(problem.train).gradient_sizes(
            problem.model.unpack(decode(last["state"]))
        )
        last = last | {"gradient_share": sizes[0] / sizes[-1] if sizes and sizes[-1] else None}
    return last | {f"best.{name}": value for name, value in best.items()}


def _at_extremes(run: Run, step: Step) -> Json:
    assert step.sweep
    losses = held_out_losses(run.settings, step.sweep, step.judge)
    found: Json = {}
    for end, choose in {"lowest": min, "highest": max}.items():
        settings = varied(run.settings, step.sweep, choose(losses, key=losses.__getitem__))
        chosen = Run(settings=settings, segments=[Segment.first(settings)])
        found |= {f"{end}.{k}": value for k, value in trained(chosen, settings.stop)[-1].items()}
    return found


def regions(settings: Settings, frame: Json) -> int:
    """How many patches of one colour lie around the points. Specks do not count."""
    if settings.task != "classify":
        raise ValueError("regions needs classes")
    problem = Problem(settings)
    points = np.vstack([problem.data.train[0], problem.data.test[0]])
    edges = np.linspace(points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN, _CELLS)
    lattice = np.stack(np.meshgrid(*edges.T), axis=-1).reshape(-1, 2).astype(np.float32)
    model = problem.model
    scores = model.network().outputs(
        model.unpack(decode(frame["state"])), model.pad(lattice).T.copy()
    )
    colours = probabilities(scores).argmax(axis=0).reshape(_CELLS, _CELLS)
    patches = (ndimage.label(colours == each, np.ones((3, 3)))[0] for each in np.unique(colours))
    return sum(int((np.bincount(each.ravel())[1:] > _SPECK).sum()) for each in patches)


def _final(settings: Settings, frame: Json) -> Json:
    checkpoint = Start(epoch=frame["epoch"], state=frame["state"])
    scores = final_test(FinalRequest(settings=settings, checkpoint=checkpoint))
    return {f"final_{name}": value for name, value in scores.items()}


@lru_cache(maxsize=64)
def _over_draws(settings: str, epochs: int) -> Json:
    if "variance" not in TASKS[task := Settings.model_validate_json(settings).task]["studies"]:
        raise ValueError(f"task={task} has no bias and variance")
    members = []
    for draw in range(1, DRAWS + 1):
        problem = Problem(Settings.model_validate_json(settings), draw)
        model, (X, y) = problem.model, problem.test
        start = problem.initial_checkpoint()
        try:
            state = start.state if problem.solved else _after(problem, start, epochs)
        except DivergenceError:
            raise ValueError(f"draw {draw} of its data diverges") from None
        scores = model.network().outputs(model.unpack(state), X.T.copy())
        members.append(scores if problem.settings.task == "regress" else probabilities(scores))
    if problem.settings.task == "regress":
        return _split_in_three(problem, np.array(members, float))
    chances, truth = np.array(members), np.eye(problem.data.task.n_classes)[y].T
    return {
        "error": np.mean((chances - truth) ** 2),
        "bias": np.mean((chances.mean(axis=0) - truth) ** 2),
        "variance": chances.var(axis=0).mean(),
    }


def _after(problem: Problem, start: Checkpoint, epochs: int) -> Floats:
    trainer = Trainer(problem.model, problem.recipe, *problem.train, start)
    for _ in range(epochs):
        trainer.run_epoch()
    return trainer.checkpoint.state


def _split_in_three(problem: Problem, predictions: Floats) -> Json:
    """In the square of the target's unit. Without a known truth, the bias holds the noise."""
    (X, y), data = problem.data.test, problem.data
    truth, unit = y if data.noise is None else data.truth(X), data.target.scale**2
    bias = unit * np.mean((predictions.mean(axis=0) - truth) ** 2)
    variance = unit * predictions.var(axis=0).mean()
    kept = min(bias, variance / (DRAWS - 1))  # in the average of so few fits
    bias, variance = bias - kept, variance + kept
    return {"error": bias + variance + (data.noise or 0) ** 2, "bias": bias, "variance": variance}
