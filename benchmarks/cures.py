"""What each regularizer gains on few points, some of them mislabelled."""

import math
from typing import Any

import numpy as np

from components.api.final_test import final_test
from components.api.messages import FinalRequest, Start, TrainRequest
from components.api.settings import USUAL_RATES, Settings
from components.api.training import train_chunk
from components.page.presets import PRESETS

from .report import table

CASE = Settings(samples=60, noise=0.2, flip=0.1, gaussians=32, gamma=2)
STRENGTHS = {
    "l2": (0.005, 0.02, 0.1),
    "l1": (0.003, 0.01, 0.02, 0.05),
    "dropout": (0.2, 0.5, 0.9),
    "jitter": (0.15, 0.3, 1),
}
ON_THE_PRESET = {"l2": (0.2,), "l1": (0.02, 0.05), "dropout": (0.8,), "jitter": (0.5,)}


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


def _preset() -> None:
    """From the start, and for the 1000 epochs that a slider adds to the finished run."""
    shown = Settings(**PRESETS["overfitting"]["opened"]["runs"][0]["settings"])
    seeds = [shown.replace(seed=seed) for seed in range(10)]

    def frames(settings: Settings, after: Any = None, every: int = 2000) -> Any:
        start = after and Start(epoch=after["epoch"], state=after["state"])
        until = shown.stop + (1000 if after else 0)
        request = TrainRequest(settings=settings, checkpoint=start, until=until, every=every)
        return train_chunk(request, math.inf)["frames"]

    def cells(ends: list[Any]) -> list[str]:
        accuracy, active = np.mean([(e["test_accuracy"], e["active"]) for e in ends], axis=0)
        return [f"{accuracy:.3f} ({ends[0]['test_accuracy']:.3f})", f"{active:.0f}"]

    plain = [frames(each, every=8) for each in seeds]
    early = [min(each, key=lambda frame: frame["test_loss"]) for each in plain]
    rows = [["None", *cells([each[-1] for each in plain]), "", ""]]
    rows.append(["Stopped early", *cells(early), "", ""])
    for name, values in ON_THE_PRESET.items():
        for value in values:
            cured = [each.replace(**{name: value}) for each in seeds]
            late = [frames(each, run[-1])[-1] for each, run in zip(cured, plain, strict=True)]
            fresh = [frames(each)[-1] for each in cured]
            rows.append([f"`{name}` {value}", *cells(fresh), *cells(late)])
    table(["Cure", "From the start", "Gaussians left", "From epoch 400", "Gaussians left"], rows)


def main() -> None:
    _preset()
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
