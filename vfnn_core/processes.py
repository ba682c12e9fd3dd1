"""Shares work among processes, which end quietly at Ctrl-C. joblib's may print tracebacks."""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

_Key = TypeVar("_Key")
Tasks = Iterable[tuple[_Key, Callable[[], Any]]]
Results = Generator[tuple[_Key, Any], None, None]
"""Each task's key and result, the moment that it is done. Closing it ends the work."""

_MOST_OUT = 256
"""Tasks that are handed out at a time."""


@cache
def use_one_thread() -> None:
    """BLAS rounds differently on more threads, so results would depend on the workers."""
    threadpool_limits(1)


def _do(task: Callable[[], Any]) -> Any:
    use_one_thread()
    return task()


def hand_out(
    tasks: Tasks[_Key], submit: Callable[..., Any], wait: Callable[..., Any]
) -> Results[_Key]:
    """``submit`` and ``wait`` are as in ``concurrent.futures``."""
    waiting, keys = iter(tasks), dict[Any, _Key]()
    while True:
        for key, task in islice(waiting, _MOST_OUT - len(keys)):
            keys[submit(_do, task)] = key
        if not keys:
            return
        for future in wait(list(keys), return_when="FIRST_COMPLETED")[0]:
            yield keys.pop(future), future.result()


def in_processes(count: int, tasks: Tasks[_Key]) -> Results[_Key]:
    """One is this process. A worker that is killed gives an OSError."""
    if count == 1:
        yield from ((key, _do(task)) for key, task in tasks)
        return
    # The terminal sends Ctrl-C to every process. Only this one heeds it, and ends the others.
    deaf = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    with futures.ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), *deaf) as pool:
        try:
            yield from hand_out(tasks, pool.submit, futures.wait)
        except futures.BrokenExecutor:
            raise OSError("a worker was killed, perhaps for lack of memory") from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise
