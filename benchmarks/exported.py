"""An exported site beside the server: how soon a page moves, and how it keeps up."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from components.cli import main as vfnn
from scripts.harness import Server, chromium, plain_host, wait_for_epoch

from .generation import until_plain
from .report import table

REPEATS = 3
_LONGEST_FRAME = """() => new Promise((resolve) => {
    let [longest, previous] = [0, performance.now()];
    const look = (now) => {
        [longest, previous] = [Math.max(longest, now - previous), now];
        if (document.querySelectorAll("#sweep-strip .done").length === 9) resolve(longest);
        else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
})"""


def _start(path: str, page: Page, url: str) -> float:
    start = time.perf_counter()
    page.goto(url + path)
    wait_for_epoch(page, 1)
    return time.perf_counter() - start


def _pace(page: Page, url: str) -> float:
    """Across the end of what is stored."""
    page.goto(f"{url}/")
    wait_for_epoch(page, 300)
    start = time.perf_counter()
    wait_for_epoch(page, 900)
    return 600 / (time.perf_counter() - start)


def _sweep(page: Page, url: str) -> float:
    page.goto(f"{url}/?seed=7&epoch=1")
    wait_for_epoch(page, 1)
    page.wait_for_selector("#chart .trace", state="attached")
    for name in ("Experiments", "Sweep"):
        page.get_by_role("button", name=name, exact=True).click()
    return page.evaluate(_LONGEST_FRAME)


def _generation(page: Page, url: str) -> float:
    """From Play, on a run that is not stored."""
    page.goto(f"{url}/?task=generate&dataset=spiral&seed=3&epoch=0")
    wait_for_epoch(page, 0)
    return until_plain(page)


MEASURES: dict[str, Callable[[Page, str], float]] = {
    "The default run moves after, s": partial(_start, "/"),
    "A lesson, s": partial(_start, "/lessons/three-views/5"),
    "Any other link, s": partial(_start, "/?dataset=circles&seed=3"),
    "A generator's spiral is plain after, s": _generation,
    "Epochs a second, from 300 to 900": _pace,
    "The longest frame of a sweep, ms": _sweep,
}


def main() -> None:
    with TemporaryDirectory() as folder:
        vfnn(["export", folder])
        with Server() as server, plain_host(folder) as site, chromium() as browser:

            def first_visit(measure: Callable[[Page, str], float], host: Server) -> float:
                with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                    return measure(page, host.url)

            rows = []
            for name, measure in MEASURES.items():
                taken = [
                    [first_visit(measure, at) for at in (server, site)] for _ in range(REPEATS)
                ]
                rows.append([name, *(f"{median(each):.3g}" for each in zip(*taken, strict=True))])
    table(["On a first visit", "Server", "Exported"], rows)
