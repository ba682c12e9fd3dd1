"""A tab's memory over ten minutes of training, after garbage collection."""

from scripts.harness import Server, chromium

from .page import open_page
from .report import table


def main() -> None:
    with Server() as server, chromium() as browser:
        page = open_page(browser, f"{server.url}/?stop=20000&speed=30")
        tools = page.context.new_cdp_session(page)

        def sample(minute: int) -> list[object]:
            page.wait_for_timeout(120_000)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")
            megabytes = (heap["usedSize"] + heap["backingStorageSize"]) / 1e6
            nodes = tools.send("Memory.getDOMCounters")["nodes"]
            return [minute, page.get_by_test_id("epoch").inner_text(), f"{megabytes:.1f}", nodes]

        table(["Minute", "Epoch", "Heap and arrays, MB", "DOM nodes"], map(sample, range(2, 11, 2)))
