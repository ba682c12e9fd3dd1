"""Runs jobs on all cores, or on a Dask cluster, and foretells how long they take."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np
from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits

from ..training.loop import Checkpoint
from .data import Tables
from .jobs import Job, Result, advance, complete

_SAMPLED_JOBS = 40
_SAMPLED_SECONDS = 0.015


@contextmanager
def workers(count: int | None, scheduler: str | None) -> Iterator[int]:
    """Where ``run`` sends its jobs meanwhile. Gives the number that work at once."""
    if scheduler is None:
        with parallel_config("loky", n_jobs=count or cpu_count()):
            yield count or cpu_count()
        return
    from distributed import Client  # an optional extra

    with Client(scheduler, timeout=10) as client:
        client.wait_for_workers(1, timeout=60)
        with parallel_config("dask", n_jobs=-1):
            yield sum(client.nthreads().values())


def run(jobs: Sequence[Job], tables: Tables) -> Iterator[tuple[Job, Result]]:
    """Each job with its result, the moment that it is done: none waits in a batch."""
    parallel = Parallel(return_as="generator_unordered", batch_size=1, pre_dispatch="4*n_jobs")
    return parallel(
        delayed(_work)(job, {name: tables[name] for name in tables if name == job.table_name})
        for job in jobs
    )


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
