"""Trains the costliest runs in a process of their own, with the time that others leave.

One of their epochs can take a second and cannot give way, so in line it would stall ordinary runs.
"""

import time
from concurrent.futures import Future, wait

from cachetools import TTLCache
from joblib.externals.loky import BrokenProcessPool, get_reusable_executor

from vfnn_core.processes import work_in_background

from ..api.messages import TrainRequest
from ..api.training import train_chunk
from ..api.wire import Json
from .turns import MOST_LONG, Turns, busy

SECONDS = 7
"""A request is answered within this time, if only with a 503. The page waits for ten."""
KEPT_SECONDS = 30
"""How long the process stays without work, and a chunk waits to be asked for again."""

_LINE = Turns()
_jobs: TTLCache[bytes, Future[Json]] = TTLCache(MOST_LONG, KEPT_SECONDS)


def train_apart(key: bytes, asked: TrainRequest) -> Json:
    """Past ``SECONDS`` it raises a 503. The work goes on, for the next request with this key."""
    deadline = time.monotonic() + SECONDS

    def finish(jobs: list[Future[Json]]) -> None:
        if wait(jobs, deadline - time.monotonic()).not_done:
            raise busy()

    with _LINE.take(long=True):
        if not (job := _jobs.get(key)):
            finish(list(_jobs.values()))
            process = get_reusable_executor(1, timeout=KEPT_SECONDS, initializer=work_in_background)
            job = _jobs[key] = process.submit(train_chunk, asked)
        finish([job])
        killed = isinstance(job.exception(), BrokenProcessPool)  # the next job starts another
        if killed or asked.settings.own:  # otherwise a classmate in line may want it too
            _jobs.pop(key, None)
    if killed:
        raise busy()
    return job.result()
