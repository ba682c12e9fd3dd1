"""What each regularizer gains on few points, some of them mislabelled."""

import math
from typing import Any

import numpy as np

from components.api.final_test import final_test
from components.api.messages import FinalRequest, Start, TrainRequest
from components.api.settings import USUAL_RATES, Settings
from components.api.training import train_chunk

from .report import table

CASE = Settings(samples=60, noise=0.2, flip=0.1, gaussians=32, gamma=2)
STRENGTHS = {
    "l2": (0.005, 0.02, 0.1),
    "l1": (0.003, 0.01, 0.02, 0.05),
    "dropout": (0.2, 0.5, 0.9),
    "jitter": (0.15, 0.3, 1),
}


def _scores(settings: Settings, early: bool) -> list[float]:
    request = TrainRequest(settings=settings, until=1500, every=10 if early else 1500)
    frames = train_chunk(request, math.inf)["frames"]
    frame = min(frames, key=lambda each: each["test_loss"]) if early else frames[-1]
    checkpoint = Start(epoch=frame["epoch"], state=frame["state"])
    final = final_test(FinalRequest(settings=settings, checkpoint=checkpoint))["accuracy"]
    return [frame["train_accuracy"], frame["test_accuracy"], final, frame["active"]]


def _row(name: str, early: bool = False, **changes: Any) -> list[str]:
    seeds = [_scores(CASE.replace(seed=seed, **changes), early) for seed in range(10)]
    *accuracies, active = np.mean(seeds, axis=0)
    return [name, *(f"{each:.3f}" for each in accuracies), f"{active:.0f}"]


def main() -> None:
    rows = [_row("None"), _row("Stopped early", early=True)]
    rows += [
        _row(f"`{name}` {value}", False, **{name: value})
        for name in STRENGTHS
        for value in STRENGTHS[name]
    ]
    rows += [
        _row(f"`l1` 0.02, {name}", False, l1=0.02, optimizer=name, lr=USUAL_RATES[name])
        for name in ("momentum", "adam")
    ]
    table(["Regularizer", "Training", "Held-out", "Final test", "Gaussians left"], rows)
