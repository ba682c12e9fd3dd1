"""The server's memory over ten minutes of a hundred students and five heavy users."""

import time
from concurrent.futures import ThreadPoolExecutor

from scripts.harness import GUNICORN, Server

from .load import HEADER, Hall, attend, megabytes
from .report import table
from .students import record


def main() -> None:
    with Server(GUNICORN, WEB_CONCURRENCY="2") as server, ThreadPoolExecutor() as pool:
        load = pool.submit(attend, Hall(heavy=True), server, record(server.url), 600)

        def sample(minute: int) -> list[object]:
            sizes = []
            for _ in range(60):
                time.sleep(2)
                sizes.append(megabytes(server))
            return [minute, f"{sum(sizes) / len(sizes):.0f}", f"{max(sizes):.0f}"]

        table(["Up to minute", "Mean, MB", "Peak, MB"], map(sample, range(2, 11, 2)))
        table(HEADER, [load.result()])
