"""The page in headless Chromium: the cost of a frame, and the time to the first.

$VFNN_OTHER is the address of another version to measure beside it, and $PLAYGROUND that of a copy
of TensorFlow Playground.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from scripts.harness import Server, chromium, wait_for_epoch

from .report import table

SECONDS, REPEATS = 8, 3
RUNS = {
    "Default run": ("seed=0", 1, 1),
    "Default run, processor throttled twofold": ("seed=0", 1, 2),
    "Compare": ("b.l2=0.05", 1, 1),
    "Plain visit": ("", 1, 1),
    "Plain visit, processor throttled twofold": ("", 1, 2),
    "Default run, double pixel density": ("seed=0", 2, 1),
    "64 gaussians × 8 steps": ("gaussians=64&steps=8", 1, 1),
    "Lifted into three dimensions": ("dataset=circles&steps=8&extra=1", 1, 1),
    "Compare, folding": ("dataset=circles&b.steps=1", 1, 1),
}
"""Each one's link, pixel density and throttling."""

_COUNT_FRAMES = """(seconds) => new Promise((resolve) => {
    let frames = 0;
    const end = performance.now() + 1000 * seconds;
    const count = (now) => (now < end ? (frames++, requestAnimationFrame(count)) : resolve(frames));
    requestAnimationFrame(count);
})"""

_TIME_FIRST_FRAME = """() => new Promise((resolve) => {
    const epoch = document.querySelector("[data-testid=epoch]");
    const start = performance.now();
    const look = () =>
        Number(epoch.textContent) > 0 ? resolve(performance.now() - start) : requestAnimationFrame(look);
    document.querySelector("[data-action=play]").click();
    look();
})"""  # noqa: E501


def open_page(browser: Browser, url: str, density: int = 1) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=density)
    page.goto(url)
    wait_for_epoch(page, 0)
    page.wait_for_selector("#chart .trace", state="attached")
    page.wait_for_timeout(500)
    return page


def _open_peer(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.route(lambda asked: not asked.startswith(url), lambda route: route.abort())  # its fonts
    page.goto(url)
    page.click("#play-pause-button")
    page.wait_for_timeout(500)
    return page


def _processor_seconds() -> float:
    """Of all the browser's processes."""
    ours = (each for each in psutil.Process().children(recursive=True) if "chrom" in each.name())
    return sum(sum(each.cpu_times()[:2]) for each in ours)


def _frame_cost(page: Page, throttle: int = 1) -> tuple[float, float, float]:
    """Frames a second, then for each the main thread's milliseconds and the whole browser's."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})

    def busy() -> tuple[float, float]:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        main = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
        return main, _processor_seconds()

    before = busy()
    frames = page.evaluate(_COUNT_FRAMES, SECONDS)
    main, whole = (1000 * (now - then) / frames for now, then in zip(busy(), before, strict=True))
    page.close()
    return frames / SECONDS, main, whole


def _frame_rows(name: str, pages: dict[str, Callable[[], Page]], throttle: int) -> list[list[str]]:
    """The pages take turns, so that a slow spell of the machine falls on each alike."""
    costs = [[_frame_cost(each(), throttle) for each in pages.values()] for _ in range(REPEATS)]
    medians = [list(map(median, zip(*own, strict=True))) for own in zip(*costs, strict=True)]
    return [
        [name, page, f"{rate:.0f}", f"{main:.1f}", f"{whole:.1f}", f"{medians[0][1] / main:.2f}"]
        for page, (rate, main, whole) in zip(pages, medians, strict=True)
    ]


def frame_table(browser: Browser, url: str, names: list[str]) -> None:
    rows = []
    for name in names:
        query, density, throttle = RUNS[name]
        versions = {"this": url, "the other version": os.environ.get("VFNN_OTHER", "").rstrip("/")}
        pages: dict[str, Callable[[], Page]] = {
            version: partial(open_page, browser, f"{address}/?{query}", density)
            for version, address in versions.items()
            if address
        }
        if (peer := os.environ.get("PLAYGROUND")) and (query, density) == ("seed=0", 1):
            pages["TensorFlow Playground"] = partial(_open_peer, browser, peer)
        rows += _frame_rows(name, pages, throttle)
    costs = ["Main-thread ms a frame", "The browser's", "This one's main thread, as a share"]
    table(["While training", "Page", "Frames/s", *costs], rows)


def _first_frame(page: Page) -> float:
    milliseconds = page.evaluate(_TIME_FIRST_FRAME)
    page.close()
    return milliseconds


def _sweep(page: Page) -> float:
    start = time.perf_counter()
    page.get_by_role("button", name="Sweep λ").click()
    page.wait_for_function("() => document.querySelectorAll('#sweep-strip .done').length === 9")
    milliseconds = 1000 * (time.perf_counter() - start)
    page.close()
    return milliseconds


def main() -> None:
    with Server() as server, chromium() as browser:
        frame_table(browser, server.url, list(RUNS))

        rows = []
        unseen = (f"{server.url}/?epoch=0&seed={seed}" for seed in count(1))  # none is in the cache
        for name, wait in {
            "Play to the first trained frame": _first_frame,
            "A λ sweep": _sweep,
        }.items():
            waits = [wait(open_page(browser, next(unseen))) for _ in range(3)]
            rows.append([name, f"{median(waits):.0f}", f"{max(waits):.0f}"])
        table(["Wait", "Median of 3, ms", "Longest, ms"], rows)
