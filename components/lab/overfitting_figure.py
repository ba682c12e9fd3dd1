"""The overfitting experiment's figure: a validation curve for each regularizer."""

import numpy as np

from vfnn_core.experiments.overfitting import FLIP, MODEL, NONE, POINTS, STRENGTHS, CureJob
from vfnn_core.experiments.summary import Runs, over_seeds
from vfnn_core.words import say

from ..api.settings import SETTINGS
from .canvas import ACCENT, MUTED, Canvas, Json, numbers
from .outcome import Outcome

_PARTS = (("train", MUTED, -0.07), ("test", ACCENT, 0.07))
_HELD_OUT_ACCURACY = CureJob.MEASURES.index("test_accuracy")


def draw(outcome: Outcome) -> Json:
    view = outcome.view or "accuracy"
    done = over_seeds(outcome.done).items()
    results = {(job.regularizer, job.strength): runs for job, runs in done}
    canvas = Canvas(1, len(STRENGTHS), outcome.narrow, gaps=(0.025, 0.45))
    scale = {"range": _range(list(results.values()), view)}
    scale_format = ".1%" if view == "accuracy" else ".3f"
    for panel, (name, strengths) in enumerate(STRENGTHS.items()):
        places = list(range(len(strengths) + 1))
        across: Json = {
            "title": say("lab.cures.strength", symbol=SETTINGS[name].symbol),
            "showgrid": False,
        }
        across |= {
            "range": [-0.4, places[-1] + 0.4],
            "tickvals": places,
            "autotickangles": [0, -45],
        }
        across["ticktext"] = [f"{strength:g}" for strength in (0, *strengths)]
        up: Json = scale | {"tickformat": "~%" if view == "accuracy" else "~g"}
        up |= (
            {"title": say(f"lab.measures.{view}")}
            if outcome.narrow or not panel
            else {"showticklabels": False}
        )
        axes = canvas.panel(say(f"lab.cures.names.{name}"), across, up)
        keys = [(NONE, 0.0), *((name, strength) for strength in strengths)]
        found = {place: results[key] for place, key in enumerate(keys) if key in results}
        for part, color, shift in _PARTS:
            label = say(f"lab.cures.parts.{part}")
            measure = CureJob.MEASURES.index(f"{part}_{view}")
            spreads = numbers([runs.spread[measure] for runs in found.values()])
            canvas.add(
                axes,
                x=[place + shift for place in found],
                y=numbers([runs.mean[measure] for runs in found.values()]),
                error_y={"array": spreads, "color": color, "thickness": 1.5, "width": 3},
                mode="lines+markers",
                line={"color": color, "width": 2.5, "dash": "dot" if part == "train" else "solid"},
                marker={"size": 8, "symbol": "square" if part == "train" else "circle"},
                name=label,
                showlegend=not panel,
                hovertemplate=f"{label}: %{{y:{scale_format}}}<extra></extra>",
            )
    legend = {"x": 0, "y": canvas.layout["yaxis"]["domain"][0], "yanchor": "bottom"}
    legend |= {"bgcolor": "rgba(0,0,0,0)", "itemclick": False, "itemdoubleclick": False}
    canvas.layout |= {"showlegend": True, "legend": legend}
    return canvas.figure() | {"rowHeight": 16 if outcome.narrow else 14}


def _range(results: list[Runs], view: str) -> list[float]:
    """One for all the panels, with room for every bar, and for the legend below them."""
    columns = [CureJob.MEASURES.index(f"{part}_{view}") for part, *_ in _PARTS]
    ends = [
        (runs.mean + side * np.nan_to_num(runs.spread))[columns]
        for runs in results
        for side in (-1, 1)
    ]
    low, high = (np.min(ends), np.max(ends)) if ends else (0.5, 1)
    margin = max(0.002, 0.04 * (high - low))
    return [float(low - 5 * margin), float(high + margin)]


def findings(outcome: Outcome) -> str:
    """Gains are taken seed by seed, as a seed's data are harder or easier for every setting."""
    plain = {job.seed: result for job, result in outcome.done if job.regularizer == NONE and result}
    gains = over_seeds(
        (job, [100 * (result[_HELD_OUT_ACCURACY] - plain[job.seed][_HELD_OUT_ACCURACY])])
        for job, result in outcome.done
        if result and job.regularizer != NONE and job.seed in plain
    )
    if not gains:
        return ""
    train, held_out, *_ = np.mean(list(plain.values()), axis=0)
    best = (
        _best(name, own)
        for name in STRENGTHS
        if (own := {job: runs for job, runs in gains.items() if job.regularizer == name})
    )
    return say(
        "lab.cures.findings",
        training=f"{train:.1%}",
        held_out=f"{held_out:.1%}",
        gains="; ".join(best),
    )


def _best(name: str, gains: dict[CureJob, Runs]) -> str:
    job, runs = max(gains.items(), key=lambda pair: pair[1].mean[0])
    spread = f" ± {runs.spread[0]:.1f}" if len(runs.values) > 1 else ""
    gain = f"{round(runs.mean[0], 1) + 0:+.1f}".replace("-", "−")
    return say(
        "lab.cures.gain",
        cure=say(f"lab.cures.names.{name}"),
        gain=gain + spread,
        strength=f"{job.strength:g}",
    )


def describe(outcome: Outcome) -> str:
    case = (
        say("lab.cures.on_table")
        if outcome.shape
        else say(
            "lab.cures.on_moons", gaussians=MODEL.n_gaussians, points=POINTS, wrong=f"{FLIP:.0%}"
        )
    )
    return say(
        "lab.cures.description",
        case=case,
        epochs=outcome.jobs[0].epochs,
        seeds=len(outcome.values("seed")),
    )
