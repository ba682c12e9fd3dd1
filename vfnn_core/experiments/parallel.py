"""Runs jobs on all cores, or on a Dask cluster, and foretells how long they take."""

import logging
import signal
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from typing import Any
from uuid import uuid4

import numpy as np
from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits

from ..training.loop import Checkpoint
from .data import Tables
from .jobs import Job, Result, advance, complete

_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60
_MOST_OUT = 256
"""Jobs that a cluster holds at a time, each with its table."""
_SAMPLED_JOBS = 40
_SAMPLED_SECONDS = 0.015


Runner = Callable[[Sequence[Job], Tables], Iterator[tuple[Job, Result]]]
"""It gives each job with its result, the moment that it is done. A lost worker is an OSError."""


@contextmanager
def workers(count: int | None, scheduler: str | None) -> Iterator[tuple[int, Runner]]:
    """How many work at once, and the way to give them jobs."""
    if scheduler is None:
        with parallel_config("loky", n_jobs=count or cpu_count(), initializer=_ignore_ctrl_c):
            yield count or cpu_count(), run
        return
    from distributed import Client  # an optional extra

    logging.disable(logging.ERROR)  # Dask and its event loop log tracebacks of what they then raise
    try:
        with Client(scheduler, timeout=_CONNECT_SECONDS) as client:
            _await_a_worker(client)
            yield sum(client.nthreads().values()), partial(_run_on_cluster, client)
    finally:
        logging.disable(logging.NOTSET)


def run(jobs: Sequence[Job], tables: Tables) -> Iterator[tuple[Job, Result]]:
    parallel = Parallel(return_as="generator_unordered", batch_size=1, pre_dispatch="4*n_jobs")
    try:
        yield from parallel(delayed(_work)(job, _needed(job, tables)) for job in jobs)
    except BrokenExecutor:
        raise OSError("a worker was killed. If memory ran out, lower --jobs") from None


def _run_on_cluster(
    client: Any, jobs: Sequence[Job], tables: Tables
) -> Iterator[tuple[Job, Result]]:
    """Not through joblib, which works locally if the cluster starts with a single thread."""
    from distributed import wait

    waiting, out = iter(jobs), set[Any]()
    try:
        while out := out | {
            client.submit(partial(_work, job, _needed(job, tables)), key=uuid4().hex)
            for job in islice(waiting, _MOST_OUT - len(out))
        }:
            try:
                done, out = wait(out, timeout=1, return_when="FIRST_COMPLETED")
            except TimeoutError:
                _await_a_worker(client)
            else:
                yield from client.gather(list(done))
    except Exception as error:  # Dask has a dozen kinds for a lost worker or scheduler
        alive = client.status == "running" and not isinstance(error, CancelledError)
        cause = str(error).rstrip(".") if alive else "the connection to its scheduler was lost"
        raise OSError(f"the cluster failed: {cause}") from None


def _await_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise OSError(f"it has had no worker for {_WORKER_SECONDS} seconds") from None


def _needed(job: Job, tables: Tables) -> Tables:
    return {name: tables[name] for name in tables if name == job.table_name}


def _ignore_ctrl_c() -> None:
    """The terminal sends it to every process. The first one ends the others."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@cache
def _use_one_thread() -> None:
    """BLAS rounds differently on more threads, so results would depend on the workers."""
    threadpool_limits(1)


def _work(job: Job, tables: Tables) -> tuple[Job, Result]:
    _use_one_thread()
    return job, complete(job, tables)


def expected_seconds(jobs: Sequence[Job], tables: Tables) -> float:
    """On one core like this one, from the first epochs of a sample of each kind of job."""
    _use_one_thread()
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
