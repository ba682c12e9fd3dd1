"""The page in headless Chromium: frame rate beside an idle page's, and time to the first frame."""

import time
from itertools import count
from statistics import median

from playwright.sync_api import Browser, Page

from scripts.harness import Server, chromium, wait_for_epoch

from .report import table

SECONDS = 8
RUNS = {
    "Default run": ("", 1),
    "Default run, double pixel density": ("", 2),
    "64 gaussians × 8 steps": ("gaussians=64&steps=8", 1),
    "Lifted into three dimensions": ("dataset=circles&steps=8&extra=1", 1),
    "Compare": ("b.l2=0.05", 1),
    "Compare, folding": ("dataset=circles&b.steps=1", 1),
}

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
    page.wait_for_selector("#loss-chart .main-svg")
    page.wait_for_timeout(500)
    return page


def _frame_rate(page: Page) -> tuple[float, float]:
    """Frames a second, and milliseconds of main-thread work for each. Closes the page."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def busy() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = busy()
    frames = page.evaluate(_COUNT_FRAMES, SECONDS)
    work = busy() - before
    page.close()
    return frames / SECONDS, 1000 * work / frames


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
        idle, _ = _frame_rate(browser.new_page())
        rows = []
        for name, (query, density) in RUNS.items():
            rate, work = _frame_rate(open_page(browser, f"{server.url}/?{query}", density))
            rows.append([name, f"{rate:.1f}", f"{rate / idle:.0%}", f"{work:.1f}"])
        table(["While training", "Frames/s", "Of an idle page's", "Main-thread ms a frame"], rows)

        rows = []
        unseen = (f"{server.url}/?epoch=0&seed={seed}" for seed in count(1))  # none is in the cache
        for name, wait in {
            "Play to the first trained frame": _first_frame,
            "A λ sweep": _sweep,
        }.items():
            waits = [wait(open_page(browser, next(unseen))) for _ in range(3)]
            rows.append([name, f"{median(waits):.0f}", f"{max(waits):.0f}"])
        table(["Wait", "Median of 3, ms", "Longest, ms"], rows)
