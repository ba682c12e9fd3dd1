"""A hundred students on gunicorn with two workers. They share the cores with the server."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import numpy as np
import psutil

from scripts.harness import GUNICORN, Server

from .report import table
from .students import Recording, Tally, Visitor, record

STUDENTS, ARRIVAL_SECONDS, SECONDS = 100, 10, 45
HEADER = ["Load", "Failed", "Refused", "Stalls", "Reply p50, ms", "p99, ms", "Slowest page, s"]


def hall(
    server: Server, recording: Recording, seconds: float, *, own_seeds: bool, heavy: bool
) -> list[object]:
    """The students' figures under ``HEADER``, then the replies a second that the others got."""
    students, others, end = Tally(), Tally(), time.monotonic() + seconds

    def student(number: int) -> None:
        time.sleep(ARRIVAL_SECONDS * number / STUDENTS)
        visitor = Visitor(server.port, students, end)
        visitor.load_page(recording.files)
        visitor.watch(recording.train, random.Random(number) if own_seeds else None)

    with ThreadPoolExecutor(STUDENTS + 5) as pool:
        visits = [pool.submit(student, number) for number in range(STUDENTS)]
        for work in [Visitor.train_largest] * 3 + [Visitor.run_lab] * 2 if heavy else []:
            visits.append(pool.submit(work, Visitor(server.port, others, end)))
    for visit in visits:
        with suppress(OSError, HTTPException):  # these are in the tally
            visit.result()
    if not students.replies:
        raise RuntimeError(f"No student got a reply: {students.failures[:3]}")
    p50, p99 = 1000 * np.percentile(students.replies, [50, 99])
    counts = [
        len(students.failures + others.failures),
        len(students.refusals),
        len(students.stalls),
    ]
    times = [f"{p50:.0f}", f"{p99:.0f}", f"{max(students.page_loads):.1f}"]
    return [*counts, *times, f"{len(others.replies) / seconds:.1f}" if heavy else ""]


def megabytes(server: Server) -> float:
    """Of all its processes. Memory that they share is counted once."""
    processes = [psutil.Process(server.process.pid), *server.workers]
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def _rows(recording: Recording) -> Iterator[list[object]]:
    for heavy in (False, True):
        for own_seeds in (False, True):
            name = ("Each their own seed" if own_seeds else "One link") + ", 5 heavy" * heavy
            with Server(GUNICORN, WEB_CONCURRENCY="2") as server:
                time.sleep(1)
                yield [name, *hall(server, recording, SECONDS, own_seeds=own_seeds, heavy=heavy)]


def main() -> None:
    with Server() as server:
        recording = record(server.url)
    table([*HEADER, "Heavy replies/s"], _rows(recording))
