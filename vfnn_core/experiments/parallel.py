"""Runs jobs on all cores, or on a Dask cluster, and foretells how long they take."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any
from uuid import uuid4

import numpy as np
from joblib import cpu_count

from ..processes import Results, Tasks, do, in_processes, use_one_thread
from ..training.loop import Checkpoint
from .data import Tables
from .jobs import Job, advance, complete

_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60
_MOST_OUT = 256
"""Jobs that a cluster is handed at a time."""
_SAMPLED_JOBS = 40
_SAMPLED_SECONDS = 0.015

Runner = Callable[[Sequence[Job], Tables], Results[Job]]
"""Lost workers give an OSError."""


@contextmanager
def workers(count: int | None, scheduler: str | None) -> Iterator[tuple[int, Runner]]:
    """How many work at once, and the way to give them jobs."""
    if scheduler is None:
        count = count or cpu_count()
        yield count, partial(run, count=count)
        return
    from distributed import Client  # an optional extra

    logging.disable(logging.ERROR)  # Dask and its event loop log tracebacks of what they then raise
    try:
        with Client(scheduler, timeout=_CONNECT_SECONDS) as client:
            _await_a_worker(client)
            yield sum(client.nthreads().values()), partial(_run_on_cluster, client)
    finally:
        logging.disable(logging.NOTSET)


def run(jobs: Sequence[Job], tables: Tables, count: int = 1) -> Results[Job]:
    return in_processes(count, _tasks(jobs, tables))


def _tasks(jobs: Sequence[Job], tables: Tables) -> Tasks[Job]:
    for job in jobs:
        needed = {name: tables[name] for name in tables if name == job.table_name}
        yield job, partial(complete, job, needed)


def _run_on_cluster(client: Any, jobs: Sequence[Job], tables: Tables) -> Results[Job]:
    import distributed

    waiting, out = iter(_tasks(jobs, tables)), dict[Any, Job]()
    try:
        while True:
            for job, task in islice(waiting, _MOST_OUT - len(out)):
                out[client.submit(partial(do, task), key=uuid4().hex)] = job
            if not out:
                return
            try:
                done = distributed.wait(list(out), timeout=1, return_when="FIRST_COMPLETED").done
            except TimeoutError:
                _await_a_worker(client)
                continue
            for future in done:
                yield out.pop(future), future.result()
    except Exception as error:  # Dask has a dozen kinds for a lost worker or scheduler
        alive = client.status == "running" and not isinstance(error, CancelledError)
        cause = str(error).rstrip(".") if alive else "the connection to its scheduler was lost"
        raise OSError(f"the cluster failed: {cause}") from None


def _await_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise OSError(f"it has had no worker for {_WORKER_SECONDS} seconds") from None


def expected_seconds(jobs: Sequence[Job], tables: Tables) -> float:
    """On one core like this one, from the first epochs of a sample of each kind of job."""
    use_one_thread()
    kinds, rng, total = defaultdict(list), np.random.default_rng(0), 0.0
    for job in jobs:
        kinds[type(job)].append(job)
    for kind in kinds.values():
        sample = rng.permutation(len(kind))[:_SAMPLED_JOBS]
        total += len(kind) * float(np.mean([_extrapolate(kind[at], tables) for at in sample]))
    return total


def _extrapolate(job: Job, tables: Tables) -> float:
    began = time.perf_counter()
    fit = job.prepare(tables)
    start = Checkpoint(0, fit.first_state())
    ready = time.perf_counter()
    reached = advance(fit, start, ready + _SAMPLED_SECONDS)
    share = reached.epoch / fit.epochs if isinstance(reached, Checkpoint) else 1
    return ready - began + (time.perf_counter() - ready) / share
