"""The comparison's figure: each model's splits, with their mean and spread."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from vfnn_core.experiments.comparison import DISSERTATION, OURS, SHALLOW, VFNN, ModelJob, tuned
from vfnn_core.experiments.summary import Runs, over_seeds
from vfnn_core.words import say

from .canvas import ACCENT, FRAMED, INK, MUTED, STREAM, Canvas, Json, jitter, numbers
from .outcome import Outcome

_TITLES = ("lab.measures.accuracy", "lab.comparison.mse", "lab.measures.auc")
_COLORS = {VFNN: ACCENT, SHALLOW: STREAM}


def _names(job: ModelJob) -> list[str]:
    """Of the model, and of its settings if it has a choice."""
    return [say(f"lab.comparison.names.{each}") for each in (job.model, job.settings) if each]


def model_name(job: ModelJob) -> str:
    model, *settings = _names(job)
    return f"{model} ({settings[0]})" if settings else model


def draw(outcome: Outcome) -> Json:
    models = list(dict.fromkeys(replace(job, seed=0) for job in outcome.jobs))
    labels = ["<br>".join([f"<b>{model}</b>", *rest]) for model, *rest in map(_names, models)]
    rows: Json = {"range": [len(models) - 0.5, -0.7], "showgrid": False, "ticktext": labels}
    rows |= {"tickvals": list(range(len(models))), "ticklabelstandoff": 8}
    canvas = Canvas(1, 3, outcome.narrow, gaps=(0.03, 0.2))
    results = over_seeds(outcome.done)
    for measure, title in enumerate(_TITLES):
        named = {"showticklabels": outcome.narrow or not measure}
        span = _range(results.values(), measure)
        across: Json = {"nticks": 5, "tickangle": 0, "range": span}
        frame = FRAMED | {"layer": "below traces"}
        axes = canvas.panel(say(title), frame | across, frame | rows | named)
        for job, runs in results.items():
            row, color = models.index(job), _COLORS.get(job.model, MUTED)
            mean, spread = runs.mean[measure], np.nan_to_num(runs.spread[measure])
            canvas.add(
                axes,
                x=numbers(runs.values[:, measure]),
                y=numbers(row + 0.22 + 0.14 * jitter(len(runs.values))),
                mode="markers",
                marker={"color": color, "size": 5, "opacity": 0.5},
                cliponaxis=False,
                hovertemplate=say("lab.comparison.split") + ": %{x:.3f}<extra></extra>",
            )
            canvas.add(
                axes,
                x=numbers([mean]),
                y=[row],
                error_x={"array": numbers([spread]), "color": color, "thickness": 2.5, "width": 0},
                mode="markers+text",
                marker={"color": color, "size": 11},
                text=[f"{mean:.3f}"],
                textposition=f"top {_side(mean, *span)}",
                textfont={"color": INK},
                cliponaxis=False,
                hovertemplate=f"{model_name(job)}: {mean:.3f} ± {spread:.3f}<extra></extra>",
            )
    return canvas.figure() | {"rowHeight": 24}


def _range(results: Iterable[Runs], measure: int) -> list[float]:
    """Room for every dot and bar, within 0 and 1. Plotly would widen equal scores by ±1."""
    ends = []
    for runs in results:
        mean, spread = runs.mean[measure], np.nan_to_num(runs.spread[measure])
        ends += [*runs.values[:, measure], mean - spread, mean + spread]
    low, high = min(ends, default=0), max(ends, default=1)
    margin = max(0.012, 0.08 * (high - low))
    return np.clip([low - margin, high + margin], 0, 1).tolist()


def _side(value: float, low: float, high: float) -> str:
    """At a panel's edge a label turns inwards, or it would run into the next panel's."""
    edge = 0.05 * (high - low)
    return "right" if value < low + edge else "left" if value > high - edge else "center"


def findings(outcome: Outcome) -> str:
    assert outcome.shape
    sizes = {(job.model, job.settings): job.parameters for job in outcome.jobs}
    origin = say("lab.comparison.tuned") if tuned(outcome.shape) else say("lab.comparison.medians")
    first = outcome.jobs[0]
    return say(
        "lab.comparison.findings",
        majority=f"{outcome.shape.majority_rate:.3f}",
        origin=origin,
        gaussians=first.units,
        batch=first.batch_size,
        rate=f"{first.learning_rate:g}",
        epochs=first.epochs,
        their_vfnn=sizes[VFNN, DISSERTATION],
        their_shallow=sizes[SHALLOW, DISSERTATION],
        our_vfnn=sizes[VFNN, OURS],
        our_shallow=sizes[SHALLOW, OURS],
    )


def describe(outcome: Outcome) -> str:
    return say("lab.comparison.description", splits=len(outcome.values("seed")))
