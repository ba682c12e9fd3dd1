"""The default generator beside a kernel density, and how quickly the page shows it."""

import time
from statistics import median

import numpy as np
from playwright.sync_api import Page
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KernelDensity

from scripts.harness import Server, chromium, wait_for_epoch
from vfnn_core import VFNNGenerator, make_dataset
from vfnn_core.data.datasets import DATASETS, Source
from vfnn_core.tasks.likeness import vote

from .page import open_page
from .report import table

SEEDS, SAMPLES = range(8), 2000
_SIDE = np.linspace(-6, 6, 200)
_RATE = """async () => {
    const [start, frame] = [performance.now(), () => new Promise(requestAnimationFrame)];
    let frames = 0;
    for (; performance.now() < start + 2500; frames++) await frame();
    return 1000 * frames / (performance.now() - start);
}"""


def _figures(name: str, seed: int) -> list[float]:
    X, _ = make_dataset(name, random_state=seed)
    source = Source(name, len(X), None, seed, DATASETS[name].classes or 5)
    real, _ = source.sample(SAMPLES, np.random.default_rng(1000 + seed))
    began = time.process_time()
    nearest = VFNNGenerator(random_state=seed).fit(X)
    seconds = time.process_time() - began
    random = VFNNGenerator(pairing="random", random_state=seed).fit(X)
    kernel = GridSearchCV(KernelDensity(), {"bandwidth": np.geomspace(0.05, 0.5, 10)}).fit(X)
    votes = [
        vote(model.set_params(**sampling).sample(SAMPLES, seed), real)
        for model, sampling in [
            (nearest, {}),
            (nearest, {"n_steps": 1}),
            (random, {}),
            (random, {"churn": 1}),
            (random, {"churn": 0, "n_steps": 1}),
            (kernel.best_estimator_, {}),
        ]
    ]
    grid = np.dstack(np.meshgrid(_SIDE, _SIDE)).reshape(-1, 2)
    total = (
        np.exp(nearest.score_samples(grid)).sum() * (_SIDE[1] - _SIDE[0]) ** 2 if not seed else 1
    )
    return [*votes, abs(total - 1), seconds]


def quality() -> None:
    rows = []
    for name in ("moons", "circles", "sin", "spiral", "pinwheel"):
        found = np.array([_figures(name, seed) for seed in SEEDS])
        votes = [f"{value:.3f}" for value in [found[:, 0].max(), *found[:, :6].mean(axis=0)]]
        rows.append([name, *votes, f"{found[0, 6]:.4f}", f"{median(found[:, 7]):.1f}"])
    kinds = ["Worst", "Nearest", "1 step", "Random", "Churn 1", "1 step", "Kernel"]
    table(["Data", *kinds, "Density's error", "Fit, s"], rows)


def until_plain(page: Page) -> float:
    """Seconds from Play until the samples are told apart less than 65% of the time."""
    began = time.perf_counter()
    page.get_by_role("button", name="Play", exact=True).click()
    shown = "parseFloat(document.querySelector('[data-testid=vote]').textContent)"
    page.wait_for_function(f"() => {shown} < 65")
    return time.perf_counter() - began


def on_the_page() -> None:
    with Server() as server, chromium() as browser:
        page = open_page(browser, f"{server.url}/?task=generate&dataset=spiral&epoch=0")
        wait_for_epoch(page, 0)
        plain, training = until_plain(page), page.evaluate(_RATE)
        wait_for_epoch(page, 1500)
        page.get_by_role("button", name="Run the flow").click()
        flowing = page.evaluate(_RATE)

        page = open_page(browser, f"{server.url}/?epoch=1000")
        wait_for_epoch(page, 1000)
        page.get_by_role("button", name="Experiments").click()
        began = time.perf_counter()
        page.get_by_role("button", name="Landscape").click()
        page.wait_for_function(
            "() => document.querySelector('#landscape-status')?.textContent.includes('holds')"
        )
        landscape = time.perf_counter() - began
    rows = [
        ["From Play until the spiral is told apart less than 65%, s", f"{plain:.1f}"],
        ["Frames a second while it trains", f"{training:.0f}"],
        ["Frames a second while the flow runs", f"{flowing:.0f}"],
        ["The default run's whole landscape, s", f"{landscape:.1f}"],
    ]
    table(["On the page", ""], rows)


def main() -> None:
    quality()
    on_the_page()
