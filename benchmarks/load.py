"""A hall of students on gunicorn with two workers. They share the cores with the server."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from typing import NamedTuple

import numpy as np
import psutil

from scripts.harness import GUNICORN, Server

from .report import table
from .students import Recording, Tally, Visitor, record
from .upload import large_workbook

ARRIVAL_SECONDS, SECONDS = 10, 45
HEADER = ["Load", "Failed", "Refused", "Stalls", "Reply p50, ms", "p99, ms", "Slowest page, s"]
HEADER += ["Keyframes a second"]


class Hall(NamedTuple):
    students: int = 100
    own_seeds: bool = False
    heavy: bool = False
    """Three more train the largest model, and two run the Lab."""
    uploads: int = 0
    """So many more upload a large workbook at the same moment."""

    def __str__(self) -> str:
        link = "each with their own seed" if self.own_seeds else "on one link"
        uploads = f", {self.uploads} uploads" if self.uploads else ""
        return f"{self.students} {link}" + ", 5 heavy" * self.heavy + uploads


HALLS = [
    Hall(),
    Hall(heavy=True),
    Hall(30, own_seeds=True),
    Hall(30, own_seeds=True, uploads=2),
    Hall(60, own_seeds=True),
    Hall(own_seeds=True),
]


def attend(hall: Hall, server: Server, recording: Recording, seconds: float) -> list[object]:
    """A row under ``HEADER``. Failures are everyone's; the rest is the students'."""
    book = large_workbook() if hall.uploads else b""
    students, others, end = Tally(), Tally(), time.monotonic() + seconds

    def student(number: int) -> None:
        time.sleep(ARRIVAL_SECONDS * number / hall.students)
        visitor = Visitor(server.port, students, end)
        visitor.load_page(recording.files)
        seeds = random.Random(f"{hall} {number}")
        visitor.watch(recording, seeds if hall.own_seeds else None)

    with ThreadPoolExecutor(hall.students + 5) as pool:
        visits = [pool.submit(student, number) for number in range(hall.students)]
        for work in [Visitor.train_largest] * 3 + [Visitor.run_lab] * 2 if hall.heavy else []:
            visits.append(pool.submit(work, Visitor(server.port, others, end)))
        for _ in range(hall.uploads):
            visits.append(pool.submit(Visitor(server.port, others, end).upload, book))
    for visit in visits:
        with suppress(OSError, HTTPException):  # these are in the tally
            visit.result()
    if not students.replies:
        raise RuntimeError(f"No student got a reply: {students.failures[:3]}")
    counts = len(students.failures + others.failures), len(students.refusals), len(students.stalls)
    p50, p99 = 1000 * np.percentile(students.replies, [50, 99])
    page, rate = max(students.page_loads), np.mean(students.keyframe_rates)
    return [str(hall), *counts, f"{p50:.0f}", f"{p99:.0f}", f"{page:.1f}", f"{rate:.1f}"]


def megabytes(server: Server) -> float:
    """Of all its processes. Memory that they share is counted once."""
    processes = [psutil.Process(server.process.pid), *server.workers]
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def main() -> None:
    with Server() as server:
        recording = record(server.url)

    def row(hall: Hall) -> list[object]:
        with Server(GUNICORN, WEB_CONCURRENCY="2") as server:
            time.sleep(1)
            psutil.cpu_times_percent()
            results = attend(hall, server, recording, SECONDS)
            stolen = getattr(psutil.cpu_times_percent(), "steal", 0)  # by a virtual machine's host
            return [*results, f"{megabytes(server):.0f}", f"{stolen:.0f}%"]

    table([*HEADER, "Memory, MB", "Processor time stolen"], map(row, HALLS))
