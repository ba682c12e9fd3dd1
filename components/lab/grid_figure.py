"""The grid experiment's figure: one measure's mean and spread, for each learning rate."""

import numpy as np

from vfnn_core.experiments.scores import SCORES
from vfnn_core.experiments.summary import over_seeds

from .canvas import ACCENT, STREAM, Canvas, Json
from .outcome import SCORE_LABELS, Outcome

_AXES = ("learning_rate", "gaussians", "batch_size")


def draw(outcome: Outcome) -> Json:
    rates, gaussians, batches = axes = [outcome.values(name) for name in _AXES]
    measure, label = SCORES.index(outcome.view), SCORE_LABELS[outcome.view]
    means, spreads = np.full((2, *map(len, axes)), np.nan)
    for job, runs in over_seeds(outcome.done).items():
        cell = tuple(axis.index(getattr(job, name)) for name, axis in zip(_AXES, axes, strict=True))
        means[cell], spreads[cell] = runs.mean[measure], runs.spread[measure]

    maps = [
        [(f"{name}, η = {rate:g}", cube[at], color, cube) for at, rate in enumerate(rates)]
        for name, cube, color in ((label, means, ACCENT), ("Its spread", spreads, STREAM))
    ]
    if len(rates) > 3:  # too many to stand side by side
        maps = [list(pair) for pair in zip(*maps, strict=True)]
    canvas = Canvas(len(maps), len(maps[0]), outcome.narrow)
    for row in maps:
        for title, cells, color, among in row:
            sides = ("Batch size", batches), ("Gaussians", gaussians)
            canvas.heat_map(title, *sides, cells, ".3f", color, among)
    return canvas.figure() | {"rowHeight": max(16, 2.2 * len(gaussians))}


def findings(outcome: Outcome) -> str:
    measure = SCORES.index(outcome.view)
    means = {job: runs.mean[measure] for job, runs in over_seeds(outcome.done).items()}
    if not means:
        return ""
    best = (min if outcome.view == "mse" else max)(means, key=means.__getitem__)
    return (
        f"{SCORE_LABELS[outcome.view]} runs from {min(means.values()):.3f} to "
        f"{max(means.values()):.3f}. The best cell has {best.gaussians} gaussians, batches of "
        f"{best.batch_size} and η = {best.learning_rate:g}. "
        "Picking it by the held-out rows flatters it."
    )


def describe(outcome: Outcome) -> str:
    return (
        f"The dissertation’s model, trained for {outcome.jobs[0].epochs:,} epochs and scored on "
        f"the held-out fifth of {len(outcome.values('seed'))} splits. The spread is the standard "
        "deviation."
    )
