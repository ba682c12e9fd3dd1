"""The comparison's figure: each model's splits, with their mean and spread."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from vfnn_core.experiments.comparison import DISSERTATION, OURS, SHALLOW, VFNN, ModelJob, tuned
from vfnn_core.experiments.summary import Runs, over_seeds

from .canvas import ACCENT, FRAMED, INK, MUTED, STREAM, Canvas, Json, jitter, numbers
from .outcome import Outcome

_TITLES = ("Accuracy", "MSE (lower is better)", "AUC")
_COLORS = {VFNN: ACCENT, SHALLOW: STREAM}


def model_name(job: ModelJob) -> str:
    return f"{job.model} ({job.settings})" if job.settings else job.model


def draw(outcome: Outcome) -> Json:
    models = list(dict.fromkeys(replace(job, seed=0) for job in outcome.jobs))
    labels = [f"<b>{job.model}</b>{'<br>' if job.settings else ''}{job.settings}" for job in models]
    rows: Json = {"range": [len(models) - 0.5, -0.7], "showgrid": False, "ticktext": labels}
    rows |= {"tickvals": list(range(len(models))), "ticklabelstandoff": 8}
    canvas = Canvas(1, 3, outcome.narrow, gaps=(0.03, 0.2))
    results = over_seeds(outcome.done)
    for measure, title in enumerate(_TITLES):
        named = {"showticklabels": outcome.narrow or not measure}
        span = _range(results.values(), measure)
        across: Json = {"nticks": 5, "tickangle": 0, "range": span}
        frame = FRAMED | {"layer": "below traces"}
        axes = canvas.panel(title, frame | across, frame | rows | named)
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
                hovertemplate="one split: %{x:.3f}<extra></extra>",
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
    origin = "its own for this table" if tuned(outcome.shape) else "the medians of its five choices"
    first = outcome.jobs[0]
    return (
        f"Always answering the commonest class scores {outcome.shape.majority_rate:.3f}. "
        f"The dissertation’s settings are {origin}: {first.units} gaussians, batches of "
        f"{first.batch_size}, η = {first.learning_rate:g}, here for {first.epochs:,} epochs. "
        f"VFNN and the shallow network have {sizes[VFNN, DISSERTATION]:,} and "
        f"{sizes[SHALLOW, DISSERTATION]:,} parameters with those, and {sizes[VFNN, OURS]:,} and "
        f"{sizes[SHALLOW, OURS]:,} with our defaults."
    )


def describe(outcome: Outcome) -> str:
    return (
        f"Every model is scored on the held-out fifth of the same {len(outcome.values('seed'))} "
        "splits. Small dots are splits; the large dot and bar, their mean ± standard deviation."
    )
