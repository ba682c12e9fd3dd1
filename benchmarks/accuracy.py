"""What the playground's runs reach, over many seeds."""

import math
from statistics import median
from typing import Any

from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import train_chunk
from vfnn_core.data.datasets import DATASETS

from .report import table


def _results(epochs: int, seeds: int, **settings: Any) -> list[dict[str, float]]:
    requests = (
        TrainRequest(settings=Settings(seed=seed, **settings), until=epochs, every=epochs)
        for seed in range(seeds)
    )
    return [train_chunk(request, math.inf)["frames"][-1] for request in requests]


def _row(dataset: str) -> list[str]:
    scores = [frame["test_accuracy"] for frame in _results(500, 20, dataset=dataset)]
    return [dataset, f"{min(scores):.3f}", f"{median(scores):.3f}"]


def _folding_row(l2: float) -> list[object]:
    frames = _results(1000, 200, dataset="sin", steps=1, l2=l2)
    folded = [frame["folded"] for frame in frames]
    worst = min(frame["test_accuracy"] for frame in frames)
    return [l2, f"{min(folded):.1%} to {max(folded):.1%}", sum(map(bool, folded)), f"{worst:.3f}"]


def main() -> None:
    table(["After 500 epochs", "Worst of 20 seeds", "Median"], map(_row, DATASETS))

    print("sin, one step, 1000 epochs, seeds 0 to 199:\n")
    header = ["λ", "Folded share", "Seeds with a fold", "Worst held-out accuracy"]
    table(header, map(_folding_row, (0, 0.05)))
