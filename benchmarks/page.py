"""The page in headless Chromium: the cost of a frame, the waits, and a first visit's download.

$VFNN_CHECKOUT is the folder of another version to measure beside it, and $PLAYGROUND the address of
a copy of TensorFlow Playground.
"""

import os
import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from scripts.harness import ROOT, Server, chromium, wait_for_epoch

from .report import table

SECONDS, REPEATS = 8, 3
_NETWORK = "model=mlp&dataset=circles&samples=250&activation=tanh"
"""TensorFlow Playground's default data and activation."""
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
    "Playground's default network": (f"{_NETWORK}&width=4,2", 1, 1),
    "6 layers of 8": (f"{_NETWORK}&layers=6&width=8", 1, 1),
}
"""Each one's link, pixel density and throttling."""
PEERS = {
    "Default run": "",
    "Default run, processor throttled twofold": "",
    "Playground's default network": "",
    "6 layers of 8": "networkShape=8,8,8,8,8,8",
}
"""The runs that TensorFlow Playground is measured beside, each with its settings there."""
DISTANT = "samples=60&noise=0.2&flip=0.1&gaussians=32&gamma=2&stop=1500&b.l2=0.02&epoch=1500"

_TRANSFERRED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"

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


def _open_training(browser: Browser, url: str, density: int) -> Page:
    """The first epochs move the pictures most, so a page that loads slowly would seem cheaper."""
    page = open_page(browser, url, density)
    wait_for_epoch(page, 100)
    return page


def _open_peer(browser: Browser, url: str, settings: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.route(lambda asked: not asked.startswith(url), lambda route: route.abort())  # its fonts
    page.goto(f"{url}#{settings}")
    page.click("#play-pause-button")
    page.locator("#iter-number", has_text=re.compile("[1-9]")).wait_for()  # it does train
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


def frame_table(browser: Browser, versions: dict[str, str], names: list[str]) -> None:
    rows = []
    for name in names:
        query, density, throttle = RUNS[name]
        pages: dict[str, Callable[[], Page]] = {
            version: partial(_open_training, browser, f"{address}/?{query}", density)
            for version, address in versions.items()
        }
        if (peer := os.environ.get("PLAYGROUND")) and name in PEERS:
            pages["TensorFlow Playground"] = partial(_open_peer, browser, peer, PEERS[name])
        rows += _frame_rows(name, pages, throttle)
    costs = ["Main-thread ms a frame", "The browser's", "This one's main thread, as a share"]
    table(["While training", "Page", "Frames/s", *costs], rows)


def _first_frame(page: Page) -> float:
    milliseconds = page.evaluate(_TIME_FIRST_FRAME)
    page.close()
    return milliseconds


def _sweep(page: Page) -> float:
    start = time.perf_counter()
    for name in ("Experiments", "Sweep"):
        page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_function("() => document.querySelectorAll('#sweep-strip .done').length === 9")
    milliseconds = 1000 * (time.perf_counter() - start)
    page.close()
    return milliseconds


def _distant_epoch(browser: Browser, url: str, seed: int) -> float:
    """Seconds from opening the link, on a first visit, until its epoch is on screen."""
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto(f"{url}/?{DISTANT}&seed={seed}", wait_until="commit")
        wait_for_epoch(page, 1500)
        return float(page.evaluate("performance.now()")) / 1000


def _download(browser: Browser, url: str) -> float:
    """In MB, with the first second of training."""
    with open_page(browser, f"{url}/?stop=60") as page:
        wait_for_epoch(page, 60)
        return float(page.evaluate(_TRANSFERRED)) / 1e6


def visit_table(browser: Browser, versions: dict[str, str]) -> None:
    sizes = [_download(browser, url) for url in versions.values()]
    turns = [[_distant_epoch(browser, url, n) for url in versions.values()] for n in range(REPEATS)]
    waits = list(map(median, zip(*turns, strict=True)))
    rows = [
        [name, f"{size:.2f}", f"{wait:.1f}", f"{waits[0] / wait:.2f}"]
        for name, size, wait in zip(versions, sizes, waits, strict=True)
    ]
    table(["Version", "A first visit, MB", "Compare at epoch 1500, s", "This one's share"], rows)


def main() -> None:
    other = os.environ.get("VFNN_CHECKOUT")
    checkouts = {"this": ROOT} | ({"the other": Path(other)} if other else {})
    with ExitStack() as stack, chromium() as browser:
        urls = {name: stack.enter_context(Server(cwd=path)).url for name, path in checkouts.items()}
        visit_table(browser, urls)
        frame_table(browser, urls, list(RUNS))

        rows = []
        unseen = (f"{urls['this']}/?epoch=0&seed={n}" for n in count(1))  # none is in the cache
        for name, wait in {
            "Play to the first trained frame": _first_frame,
            "A λ sweep": _sweep,
        }.items():
            waits = [wait(open_page(browser, next(unseen))) for _ in range(3)]
            rows.append([name, f"{median(waits):.0f}", f"{max(waits):.0f}"])
        table(["Wait", "Median of 3, ms", "Longest, ms"], rows)
