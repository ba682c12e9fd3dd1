"""How the estimator's time and memory grow, and the memory that predicting takes."""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np

from vfnn_core import VFNNClassifier

from .report import table

BASE = {"points": 2000, "gaussians": 32, "steps": 2}


def _peak_bytes(work: Callable[[], Any]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def _cost(points: int, gaussians: int, steps: int) -> tuple[float, int]:
    X = np.random.default_rng(0).normal(size=(points, 4)).astype("f4")
    y = X[:, 0] * X[:, 1] > 0
    model = VFNNClassifier(gaussians, n_steps=steps, max_epochs=100, random_state=0)
    times = []
    for _ in range(5):
        start = time.process_time()
        model.fit(X, y)
        times.append(time.process_time() - start)
    return min(times), _peak_bytes(lambda: model.fit(X, y))


def main() -> None:
    base = np.array(_cost(**BASE))
    ratios = {
        name: np.array(_cost(**BASE | {name: 10 * size})) / base for name, size in BASE.items()
    }
    rows = (
        [f"{name}, from {BASE[name]}", f"× {t:.1f}", f"× {m:.1f}"]
        for name, (t, m) in ratios.items()
    )
    table(["Ten times the", "Time", "Peak memory"], rows)

    X = np.random.default_rng(0).normal(size=(1_000_000, 20))
    model = VFNNClassifier(max_epochs=1).fit(X[:500], X[:500, 0] > 0)
    extra = _peak_bytes(lambda: model.predict_proba(X)) - 2 * 8 * len(X)
    table(["Predicting", "MB beyond input and output"], [["1,000,000 × 20", f"{extra / 1e6:.1f}"]])
