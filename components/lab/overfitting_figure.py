"""The overfitting experiment's figure: a validation curve for each regularizer."""

import numpy as np

from vfnn_core.experiments.overfitting import FLIP, MODEL, NONE, POINTS, STRENGTHS, CureJob
from vfnn_core.experiments.summary import Runs, over_seeds

from ..api.settings import SETTINGS
from .canvas import ACCENT, MUTED, Canvas, Json, numbers
from .outcome import Outcome

VIEWS = {"accuracy": "Accuracy", "loss": "Loss"}
_PARTS = (("train", "Training", MUTED, -0.07), ("test", "Held-out", ACCENT, 0.07))
_NAMES = {"l2": "L2", "l1": "L1", "dropout": "Dropout", "jitter": "Jitter"}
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
        across: Json = {"title": f"Strength {SETTINGS[name].symbol}", "showgrid": False}
        across |= {
            "range": [-0.4, places[-1] + 0.4],
            "tickvals": places,
            "autotickangles": [0, -45],
        }
        across["ticktext"] = [f"{strength:g}" for strength in (0, *strengths)]
        up: Json = scale | {"tickformat": "~%" if view == "accuracy" else "~g"}
        up |= {"title": VIEWS[view]} if outcome.narrow or not panel else {"showticklabels": False}
        axes = canvas.panel(_NAMES[name], across, up)
        keys = [(NONE, 0.0), *((name, strength) for strength in strengths)]
        found = {place: results[key] for place, key in enumerate(keys) if key in results}
        for part, label, color, shift in _PARTS:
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
    return (
        f"With no regularizer, accuracy is {train:.1%} in training and {held_out:.1%} held out. "
        f"Points of held-out accuracy gained at the best strength: {'; '.join(best)}. "
        "Those strengths were picked by the same held-out data, which flatters the gains."
    )


def _best(name: str, gains: dict[CureJob, Runs]) -> str:
    job, runs = max(gains.items(), key=lambda pair: pair[1].mean[0])
    spread = f" ± {runs.spread[0]:.1f}" if len(runs.values) > 1 else ""
    gain = f"{round(runs.mean[0], 1) + 0:+.1f}".replace("-", "−")
    return f"{_NAMES[name]} {gain}{spread} at {job.strength:g}"


def describe(outcome: Outcome) -> str:
    case = (
        "VFNN with our defaults, on standardised columns,"
        if outcome.shape
        else f"{MODEL.n_gaussians} gaussians on {POINTS} points of moons, {FLIP:.0%} mislabelled,"
    )
    return (
        f"{case} for {outcome.jobs[0].epochs:,} epochs. Dots and bars are the mean ± standard "
        f"deviation of {len(outcome.values('seed'))} seeds, each with its own training and "
        "held-out data."
    )
