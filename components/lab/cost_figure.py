"""The time and size experiment's figure."""

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.experiments.cost import HELD_OUT_ROWS, TRAINING_ROWS
from vfnn_core.experiments.summary import over_seeds
from vfnn_core.words import say

from .canvas import ACCENT, BLUE, STREAM, Canvas, Json
from .outcome import Outcome

_PANELS = (
    ("lab.cost.training", 1e3, ".0f", ACCENT),
    ("lab.cost.prediction", 1e6, ".0f", STREAM),
    ("lab.cost.parameters", 1, ".0f", BLUE),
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
        sides = (say("lab.cost.dimensions"), sizes), (say("settings.gaussians.label"), sizes)
        canvas.heat_map(say(title), *sides, unit * cells, form, color)
    return canvas.figure() | {"rowHeight": max(16, 2.2 * len(sizes))}


def findings(outcome: Outcome) -> str:
    train, predict, _ = _means(outcome)
    if not ((train > 0).all() and (predict > 0).all()):
        return ""
    low, *_, high = outcome.values("gaussians")
    return say(
        "lab.cost.findings",
        low=low,
        high=high,
        by_gaussians=f"{np.mean(train[-1] / train[0]):.1f}",
        by_dimensions=f"{np.mean(train[:, -1] / train[:, 0]):.1f}",
        ratio=f"{np.median(train / predict):,.0f}",
        longest=f"{1000.0 * predict.max():.2f}",
    )


def describe(outcome: Outcome) -> str:
    return say(
        "lab.cost.description",
        epochs=outcome.jobs[0].epochs,
        rows=TRAINING_ROWS,
        predicted=HELD_OUT_ROWS,
        runs=len(outcome.values("seed")),
    )
