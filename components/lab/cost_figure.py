"""The time and size experiment's figure."""

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.experiments.cost import HELD_OUT_ROWS, TRAINING_ROWS
from vfnn_core.experiments.summary import over_seeds

from .canvas import ACCENT, BLUE, STREAM, Canvas, Json
from .outcome import Outcome

_PANELS = (
    ("Training, ms", 1e3, ".0f", ACCENT),
    ("Prediction, µs", 1e6, ".0f", STREAM),
    ("Parameters", 1, ".0f", BLUE),
)


def _means(outcome: Outcome) -> Floats:
    """(measures, gaussians, dimensions)"""
    sizes = outcome.values("gaussians")
    means = np.full((len(_PANELS), len(sizes), len(sizes)), np.nan)
    for job, runs in over_seeds(outcome.done).items():
        means[:, sizes.index(job.gaussians), sizes.index(job.dimensions)] = runs.mean
    return means


def draw(outcome: Outcome) -> Json:
    sizes, canvas = outcome.values("gaussians"), Canvas(1, 3, outcome.narrow)
    for (title, unit, form, color), cells in zip(_PANELS, _means(outcome), strict=True):
        sides = ("Dimensions", sizes), ("Gaussians", sizes)
        canvas.heat_map(title, *sides, unit * cells, form, color)
    return canvas.figure() | {"rowHeight": max(16, 2.2 * len(sizes))}


def findings(outcome: Outcome) -> str:
    train, predict, _ = _means(outcome)
    if not ((train > 0).all() and (predict > 0).all()):
        return ""
    low, *_, high = outcome.values("gaussians")
    return (
        f"From {low} to {high} gaussians, training takes {np.mean(train[-1] / train[0]):.1f} times "
        f"as long; from {low} to {high} dimensions, {np.mean(train[:, -1] / train[:, 0]):.1f} "
        f"times. Training takes a median of {np.median(train / predict):,.0f} times as long as "
        f"predicting, which takes at most {1e3 * predict.max():.2f} ms."
    )


def describe(outcome: Outcome) -> str:
    return (
        f"Training for {outcome.jobs[0].epochs:,} epochs on {TRAINING_ROWS} random rows, and "
        f"predicting {HELD_OUT_ROWS}: the mean of {len(outcome.values('seed'))} runs on one "
        "thread. There are 2Sn + n + 1 parameters."
    )
