"""Held-out accuracy of the playground's default run, over 20 seeds."""

import math
from statistics import median

from components.messages import TrainRequest
from components.settings import Settings
from components.streaming import train_chunk
from vfnn_core.datasets import DATASETS

from .report import table


def _row(dataset: str) -> list[str]:
    requests = (
        TrainRequest(settings=Settings(dataset=dataset, seed=seed), until=500, every=500)
        for seed in range(20)
    )
    scores = [train_chunk(each, math.inf)["frames"][-1]["test_accuracy"] for each in requests]
    return [dataset, f"{min(scores):.3f}", f"{median(scores):.3f}"]


def main() -> None:
    table(["After 500 epochs", "Worst of 20 seeds", "Median"], map(_row, DATASETS))
