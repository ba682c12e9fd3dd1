"""The server's processor time for each student, who trains a run of their own.

$VFNN_CHECKOUT is a clone of another version. Its server has a class of its own at the same time,
so that both meet the same machine. For classes that two cores cannot carry twice, they take turns.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from scripts.harness import GUNICORN, ROOT, Server

from .load import HEADER, SECONDS, Hall, attend
from .report import table
from .students import Recording, record

HALLS = [Hall(students, own_seeds=True) for students in (1, 15, 30, 60)]
MOST_AT_ONCE = 15


def _measure(hall: Hall, server: Server, recording: Recording) -> tuple[list[object], float]:
    before = server.processor_seconds()
    row = attend(hall, server, recording, SECONDS)
    return row, (server.processor_seconds() - before) / hall.students


def main() -> None:
    other, rows = os.environ.get("VFNN_CHECKOUT"), []
    versions = {"this": ROOT} | ({"the other": Path(other)} if other else {})
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = [
            stack.enter_context(Server(GUNICORN, checkout, WEB_CONCURRENCY="2"))
            for checkout in versions.values()
        ]
        recordings = [record(server.url) for server in servers]
        for hall in HALLS:
            each = pool.map if hall.students <= MOST_AT_ONCE else map
            results = list(each(_measure, [hall] * len(servers), servers, recordings))
            for name, (row, seconds) in zip(versions, results, strict=True):
                rows.append([name, *row, f"{seconds:.2f}", f"{results[0][1] / seconds:.2f}"])
    table(["Version", *HEADER, "Processor s for each", "This one's, as a share"], rows)
