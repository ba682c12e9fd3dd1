"""The grid experiment's figure: one measure's mean and spread, for each learning rate."""

import numpy as np

from vfnn_core.experiments.scores import SCORES
from vfnn_core.experiments.summary import over_seeds
from vfnn_core.words import say

from .canvas import ACCENT, STREAM, Canvas, Json
from .outcome import Outcome

_AXES = ("learning_rate", "gaussians", "batch_size")


def _label(outcome: Outcome) -> str:
    return say(f"lab.measures.{outcome.view}")


def draw(outcome: Outcome) -> Json:
    rates, gaussians, batches = axes = [outcome.values(name) for name in _AXES]
    measure, label = SCORES.index(outcome.view), _label(outcome)
    means, spreads = np.full((2, *map(len, axes)), np.nan)
    for job, runs in over_seeds(outcome.done).items():
        cell = tuple(axis.index(getattr(job, name)) for name, axis in zip(_AXES, axes, strict=True))
        means[cell], spreads[cell] = runs.mean[measure], runs.spread[measure]

    maps = [
        [(f"{name}, η = {rate:g}", cube[at], color, cube) for at, rate in enumerate(rates)]
        for name, cube, color in ((label, means, ACCENT), (say("lab.grid.spread"), spreads, STREAM))
    ]
    if len(rates) > 3:  # too many to stand side by side
        maps = [list(pair) for pair in zip(*maps, strict=True)]
    canvas = Canvas(len(maps), len(maps[0]), outcome.narrow)
    for row in maps:
        for title, cells, color, among in row:
            sides = (
                (say("settings.batch.label"), batches),
                (say("settings.gaussians.label"), gaussians),
            )
            canvas.heat_map(title, *sides, cells, ".3f", color, among)
    return canvas.figure() | {"rowHeight": max(16, 2.2 * len(gaussians))}


def findings(outcome: Outcome) -> str:
    measure = SCORES.index(outcome.view)
    means = {job: runs.mean[measure] for job, runs in over_seeds(outcome.done).items()}
    if not means:
        return ""
    best = (min if outcome.view == "mse" else max)(means, key=means.__getitem__)
    return say(
        "lab.grid.findings",
        measure=_label(outcome),
        low=f"{min(means.values()):.3f}",
        high=f"{max(means.values()):.3f}",
        gaussians=best.gaussians,
        batch=best.batch_size,
        rate=f"{best.learning_rate:g}",
    )


def describe(outcome: Outcome) -> str:
    return say(
        "lab.grid.description", epochs=outcome.jobs[0].epochs, splits=len(outcome.values("seed"))
    )
