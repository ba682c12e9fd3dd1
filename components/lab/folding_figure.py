"""The regularization experiment's figure."""

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.experiments.regularization import PENALTIES, RATE, Picture, picture
from vfnn_core.experiments.summary import over_seeds
from vfnn_core.words import say

from . import canvas as colors
from .canvas import FRAMED, Canvas, Json, numbers
from .outcome import Outcome

_BARE_AXIS = FRAMED | {"showgrid": False, "showticklabels": False, "automargin": False}
_CLASSES = ((colors.BLUE, "circle"), (colors.ORANGE, "diamond"))
_MESH_STEP = 3


def draw(outcome: Outcome) -> Json:
    canvas = Canvas(2, 3, outcome.narrow, gaps=(0.02, 0.2))
    runs = {job.l2: each for job, each in over_seeds(outcome.done).items()}
    top = 1.2 * max([0.3, *(each.values[:, 0].max() for each in runs.values())])
    shown = {
        job.l2: picture(job, result) for job, result in outcome.done if result and not job.seed
    }
    for l2 in PENALTIES:
        name = f"λ = {l2:g}"
        before = canvas.panel(say("lab.folding.boundary", name=name), _BARE_AXIS, _BARE_AXIS)
        after = canvas.panel(say("lab.folding.transformed", name=name), _BARE_AXIS, _BARE_AXIS)
        if l2 in shown:
            _boundary(canvas, before, shown[l2])
            _transformed(canvas, after, shown[l2])
        share = {"range": [-0.05 * top, top], "tickformat": ".0%", "side": "right"}
        seeds = canvas.panel(
            say("lab.folding.shares", name=name),
            {
                "range": [-0.6, len(outcome.values("seed")) - 0.4],
                "visible": False,
                "automargin": False,
            },
            share | {"side": "left"} if outcome.narrow else share,
        )
        folded = [(job.seed, result[0]) for job, result in outcome.done if result and job.l2 == l2]
        canvas.add(
            seeds,
            type="bar",
            x=[seed for seed, _ in folded],
            y=[value for _, value in folded],
            width=0.7,
            marker={"color": colors.FOLD},
            texttemplate="%{y:.1%}",
            textposition="outside",
            hovertemplate=say("lab.folding.seed") + " %{x}: %{y:.1%}<extra></extra>",
        )
    return canvas.figure()


def _boundary(canvas: Canvas, axes: Json, shown: Picture) -> None:
    x, y = numbers(shown.lattice[0, 0]), numbers(shown.lattice[1, :, 0])
    common = {"x": x, "y": y, "showscale": False, "hoverinfo": "skip"}
    chances = numbers((0.5 + np.tanh(shown.scores / 2) / 2).round(3))  # the sigmoid
    scale = [[0, colors.BLUE], [0.5, colors.SURFACE], [1, colors.ORANGE]]
    wash = {"colorscale": scale, "zmin": 0, "zmax": 1, "zsmooth": "best", "opacity": 0.22}
    canvas.add(axes, type="heatmap", z=chances, **wash, **common)
    for values, line in (
        (shown.determinants, {"color": colors.FOLD, "width": 1.5, "dash": "dot"}),
        (shown.scores, {"color": colors.INK, "width": 2}),
    ):
        levels = {"start": 0, "end": 0, "size": 1, "coloring": "none"}
        z = numbers(values.round(3))
        canvas.add(axes, type="contour", z=z, contours=levels, line=line, **common)
    _points(canvas, axes, shown.points, shown)
    _frame(canvas, axes, shown.lattice, 0)


def _transformed(canvas: Canvas, axes: Json, shown: Picture) -> None:
    moved = shown.moved_lattice
    folded = np.where(shown.determinants <= 0, moved, np.nan)
    for nodes, color in ((moved, colors.MESH), (folded, colors.FOLD)):
        threads = np.hstack([nodes[:, ::_MESH_STEP], nodes.swapaxes(1, 2)[:, ::_MESH_STEP]])
        broken = np.pad(threads, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)
        _line(canvas, axes, broken.reshape(2, -1), color, 1)
    _points(canvas, axes, shown.moved_points, shown)
    normal, bias = shown.line[:2], shown.line[2]
    length = np.hypot(*normal)
    along = np.outer([-normal[1], normal[0]], [-1, 1]) * 2 * abs(moved).max() / length
    _line(canvas, axes, along - (bias * normal / length**2)[:, None], colors.INK, 2)
    _frame(canvas, axes, moved, 0.03)


def _line(canvas: Canvas, axes: Json, path: Floats, color: str, width: float) -> None:
    x, y = numbers(path.round(3))
    line = {"color": color, "width": width}
    canvas.add(axes, x=x, y=y, mode="lines", line=line, hoverinfo="skip")


def _points(canvas: Canvas, axes: Json, points: Floats, shown: Picture) -> None:
    for label, (color, symbol) in enumerate(_CLASSES):
        x, y = numbers(points[:, shown.labels == label].round(3))
        marker = {"color": color, "symbol": symbol, "size": 4}
        canvas.add(axes, x=x, y=y, mode="markers", marker=marker, hoverinfo="skip")


def _frame(canvas: Canvas, axes: Json, nodes: Floats, margin: float) -> None:
    for (axis, name), values in zip(axes.items(), nodes, strict=True):
        room = margin * np.ptp(values)
        canvas.layout[axis + name[1:]]["range"] = numbers(
            [values.min() - room, values.max() + room]
        )


def findings(outcome: Outcome) -> str:
    return " ".join(
        say(
            "lab.folding.findings",
            penalty=f"{job.l2:g}",
            folded=f"{runs.mean[0]:.1%}",
            accuracy=f"{runs.mean[1]:.1%}",
        )
        for job, runs in over_seeds(outcome.done).items()
    )


def describe(outcome: Outcome) -> str:
    return say(
        "lab.folding.description",
        rate=f"{RATE:g}",
        epochs=outcome.jobs[0].epochs,
        seeds=len(outcome.values("seed")),
    )
