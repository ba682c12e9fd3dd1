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

LARGE = {"gaussians": 128, "steps": 16, "samples": 2000, "integrator": "rk4", "extra": 1}
MAXIMUM = LARGE | {"dataset": "pinwheel", "classes": 10, "integrator": "crank-nicolson"}
MAXIMUM |= {"elements": "all", "knots": 8, "change": 100, "optimizer": "adam", "lr": 0.03}
MAXIMUM |= {"batch": 100, "l2": 1, "l1": 1, "dropout": 0.95, "jitter": 2, "flip": 0.5}
"""Every setting that adds to the cost, at its highest."""


class Hall(NamedTuple):
    students: int = 100
    own_seeds: bool = False
    heavy: bool = False
    """Three more train a large model, and two run the Lab."""
    uploads: int = 0
    """So many more upload a large workbook at the same moment."""
    at_maximum: int = 0
    """So many more train with every setting at its maximum."""

    def __str__(self) -> str:
        link = "each with their own seed" if self.own_seeds else "on one link"
        uploads = f", {self.uploads} uploads" if self.uploads else ""
        costly = f", {self.at_maximum} at the maximum" if self.at_maximum else ""
        return f"{self.students} {link}" + ", 5 heavy" * self.heavy + uploads + costly


HALLS = [
    Hall(),
    Hall(heavy=True),
    Hall(5, own_seeds=True, at_maximum=5),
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

    with ThreadPoolExecutor(hall.students + 5 + hall.at_maximum) as pool:
        visits = [pool.submit(student, number) for number in range(hall.students)]
        for settings in [LARGE] * 3 * hall.heavy + [MAXIMUM] * hall.at_maximum:
            visits.append(pool.submit(Visitor(server.port, others, end).train, settings))
        for _ in range(2 * hall.heavy):
            visits.append(pool.submit(Visitor(server.port, others, end).run_lab))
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
