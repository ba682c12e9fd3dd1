"""The learning-rate experiment's figure."""

import numpy as np

from vfnn_core.experiments.learning_rate import RATES, noted_epochs
from vfnn_core.experiments.summary import over_seeds
from vfnn_core.words import say

from .canvas import ACCENT, ORANGE, STREAM, Canvas, Json, jitter, numbers
from .outcome import Outcome

_COLORS = dict(zip(RATES, (STREAM, ACCENT, ORANGE), strict=True))


def draw(outcome: Outcome) -> Json:
    epochs = list(noted_epochs(outcome.jobs[0].epochs))
    canvas = Canvas(1, 3, outcome.narrow)
    by_epoch = {
        "title": say("toolbar.epoch"),
        "type": "log",
        "range": [0, np.log10(epochs[-1])],
        "dtick": 1,
    }
    by_rate = {"title": say("lab.rates.axis"), "range": [-0.5, len(RATES) - 0.5], "showgrid": False}
    by_rate |= {"tickvals": list(range(len(RATES))), "ticktext": [f"{rate:g}" for rate in RATES]}
    linear: Json = {"rangemode": "nonnegative"} if outcome.results else {"range": [0, 1]}
    log: Json = {"type": "log", "dtick": 1, "tickformat": "~g"}
    log |= {"autorangeoptions": {"include": [1e-3, 1]}} if outcome.results else {"range": [-3, 0]}
    means = canvas.panel(say("lab.rates.means"), by_epoch, linear)
    spreads = canvas.panel(say("lab.rates.spreads"), by_epoch, linear)
    finals = canvas.panel(say("lab.rates.finals"), by_rate, log)

    for job, runs in over_seeds(outcome.done).items():
        color, name = _COLORS[job.learning_rate], f"η = {job.learning_rate:g}"
        mean, spread = runs.mean, np.nan_to_num(runs.spread)
        outline = np.concatenate([mean + spread, np.maximum(mean - spread, 0)[::-1]])
        band = {"mode": "none", "fill": "toself", "fillcolor": color, "opacity": 0.2}
        quiet = {"hoverinfo": "skip", "showlegend": False}
        canvas.add(means, x=epochs + epochs[::-1], y=numbers(outline), **band, **quiet)
        line = {"x": epochs, "mode": "lines", "line": {"color": color, "width": 2.5}, "name": name}
        line["hovertemplate"] = (
            say("described.at_epoch", subject=name, epoch="%{x}") + ": %{y:.3g}<extra></extra>"
        )
        canvas.add(means, y=numbers(mean), **line)
        canvas.add(spreads, y=numbers(runs.spread), showlegend=False, **line)
        canvas.add(
            finals,
            x=numbers(RATES.index(job.learning_rate) + 0.55 * jitter(len(runs.values))),
            y=numbers(runs.values[:, -1]),
            mode="markers",
            marker={"color": color, "size": 7, "opacity": 0.7},
            showlegend=False,
            hovertemplate="%{y:.3g}<extra></extra>",
        )
    legend = {"x": 0, "y": canvas.layout["yaxis"]["domain"][0], "yanchor": "bottom"}
    legend |= {"bgcolor": "rgba(0,0,0,0)", "itemclick": False, "itemdoubleclick": False}
    canvas.layout |= {"showlegend": True, "legend": legend}
    return canvas.figure()


def findings(outcome: Outcome) -> str:
    return " ".join(
        say("lab.rates.ending", rate=f"{job.learning_rate:g}", loss=_plain(runs.mean[-1]))
        + (
            (" " + say("lab.rates.peak", spread=_plain(runs.spread.max())))
            if len(runs.values) > 1
            else "."
        )
        for job, runs in over_seeds(outcome.done).items()
    )


def _plain(value: float) -> str:
    return np.format_float_positional(value, 2, fractional=False, trim="-")


def describe(outcome: Outcome) -> str:
    first = outcome.jobs[0]
    seeds = len(outcome.values("seed"))
    return say("lab.rates.description", seeds=seeds, epochs=first.epochs)
