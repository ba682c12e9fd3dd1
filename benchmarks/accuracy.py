"""What the playground's runs reach, over many seeds."""

import math
from statistics import median
from typing import Any
from urllib.parse import parse_qsl

from components.api.links import read_link
from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import train_chunk
from vfnn_core.data.datasets import DATASETS

from .report import table


def _results(epochs: int, seeds: int, **settings: Any) -> list[dict[str, float]]:
    requests = (
        TrainRequest(
            settings=Settings.model_validate(settings | {"seed": seed}), until=epochs, every=epochs
        )
        for seed in range(seeds)
    )
    return [train_chunk(request, math.inf)["frames"][-1] for request in requests]


def _row(dataset: str) -> list[str]:
    scores = [frame["test_accuracy"] for frame in _results(500, 20, dataset=dataset)]
    return [dataset, f"{min(scores):.3f}", f"{median(scores):.3f}"]


FIELDS = [
    "dataset=spiral",
    "dataset=spiral&knots=4",
    "dataset=spiral&knots=4&change=1",
    "dataset=spiral&elements=all",
    "elements=vortex&gaussians=2&gamma=0.5",
    "elements=source",
    "dataset=circles&elements=vortex&gaussians=2&gamma=0.5&integrator=rk4",
    "dataset=circles&elements=vortex",
    "dataset=circles&elements=source",
    "dataset=circles&integrator=crank-nicolson&steps=2",
    "dataset=circles&integrator=crank-nicolson",
]


def _field_row(link: str) -> list[str]:
    frames = _results(1000, 20, **read_link(dict(parse_qsl(link)))["runs"][0]["settings"])
    scores, folded = ([frame[name] for frame in frames] for name in ("test_accuracy", "folded"))
    residual = median(frame.get("residual") or 0 for frame in frames)
    figures = [f"{min(scores):.3f}", f"{median(scores):.3f}", f"{median(folded):.0%}"]
    return [f"`{link}`", *figures, f"{residual:.2g}" if residual else ""]


def _folding_row(l2: float) -> list[object]:
    frames = _results(1000, 200, dataset="sin", steps=1, l2=l2)
    folded = [frame["folded"] for frame in frames]
    worst = min(frame["test_accuracy"] for frame in frames)
    return [l2, f"{min(folded):.1%} to {max(folded):.1%}", sum(map(bool, folded)), f"{worst:.3f}"]


def main() -> None:
    table(["After 500 epochs", "Worst of 20 seeds", "Median"], map(_row, DATASETS))

    header = ["After 1000 epochs", "Worst of 20 seeds", "Median", "Folded", "Residual"]
    table(header, map(_field_row, FIELDS))

    print("sin, one step, 1000 epochs, seeds 0 to 199:\n")
    header = ["λ", "Folded share", "Seeds with a fold", "Worst held-out accuracy"]
    table(header, map(_folding_row, (0, 0.05)))
