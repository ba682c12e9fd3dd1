"""Shares work among processes, which end at once and quietly at Ctrl-C.

There are no threads or locks here. Ctrl-C can interrupt ``concurrent.futures`` while it holds a
lock that its own thread needs in order to end, and joblib's workers print tracebacks.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Key = TypeVar("Key")
Tasks = Iterable[tuple[Key, Callable[[], Any]]]
Results = Generator[tuple[Key, Any], None, None]
"""Each task's key and result, the moment that it is done. Closing it ends the work."""


@cache
def use_one_thread() -> None:
    """BLAS rounds differently on more threads, so results would depend on the workers."""
    threadpool_limits(1)


def work_in_background() -> None:
    """This process gets the time that others leave, and leaves Ctrl-C to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_one_thread()
    if sys.platform != "win32":
        os.nice(10)


def do(task: Callable[[], Any]) -> Any:
    use_one_thread()
    return task()


def in_processes(count: int, tasks: Tasks[Key]) -> Results[Key]:
    """One is this process. A worker that is killed gives an OSError."""
    if count == 1:
        yield from ((key, do(task)) for key, task in tasks)
        return
    waiting, busy = iter(tasks), dict[Any, Key]()
    worker: Any
    with ExitStack() as stack:
        for key, task in islice(waiting, count):
            busy[worker := _start(stack)] = key
            with _alive():
                worker.send(task)
        while busy:
            worker = wait(list(busy))[0]
            with _alive():
                result, error = worker.recv()
            if error:
                raise error
            done = busy.pop(worker)
            for key, task in islice(waiting, 1):
                busy[worker] = key
                with _alive():
                    worker.send(task)
            yield done, result


def _start(stack: ExitStack) -> Connection:
    """The terminal sends Ctrl-C to every process. Only this one heeds it, and ends the others."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs,), daemon=True)
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, so it holds while it loads
    try:
        with theirs:
            process.start()
        for last_first in (ours.close, process.join, process.kill):
            stack.callback(last_first)
    finally:
        signal.signal(signal.SIGINT, before)
    return ours


@contextmanager
def _alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise OSError("a worker was killed, perhaps for lack of memory") from None


def _work(parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on
    with suppress(EOFError, OSError):  # the parent was killed
        while True:
            task = parent.recv()
            try:
                reply: tuple[Any, Exception | None] = do(task), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = None, error
            parent.send(reply)
