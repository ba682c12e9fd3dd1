"""One request's share of an experiment. The server keeps nothing between them."""

import time
from typing import Any

from vfnn_core.experiments.jobs import Fit, Result, advance
from vfnn_core.training.loop import Checkpoint

from ..api.messages import Start
from ..api.training import WORK_SECONDS
from ..api.wire import RefusedError
from .requests import WorkRequest


def work(request: WorkRequest, seconds: float = WORK_SECONDS) -> dict[str, Any]:
    """The results of the jobs that get done in time, and a checkpoint if one is left half done.

    However short the time, it does one thing: it starts a fit, or trains one epoch.
    """
    deadline = time.perf_counter() + seconds
    if request.job >= len(request.jobs):
        raise RefusedError(f"job: must be less than {len(request.jobs)}")
    tables, given = request.tables(), request.checkpoint
    results: list[Result] = []
    paused = None
    for job in request.jobs[request.job :]:
        fit = job.prepare(tables)
        reached: Checkpoint | Result
        reached = start = _checked(given, fit) if given else Checkpoint(0, fit.first_state())
        if given or time.perf_counter() < deadline:
            reached = advance(fit, start, deadline)
        if isinstance(reached, Checkpoint):
            paused = Start(epoch=reached.epoch, state=reached.state).model_dump()
            break
        results.append(reached)
        given = None
        if time.perf_counter() >= deadline:
            break
    return {"results": results, "checkpoint": paused}


def _checked(given: Start, fit: Fit) -> Checkpoint:
    if len(given.state) != fit.state_size:
        raise RefusedError(f"checkpoint.state: must hold {fit.state_size} numbers")
    if given.epoch > fit.epochs:
        raise RefusedError(f"checkpoint.epoch: must be at most {fit.epochs}")
    if abs(given.state).max(initial=0) > 1e15:
        raise RefusedError("checkpoint.state: the numbers are too large to compute with")
    return Checkpoint(given.epoch, given.state)
