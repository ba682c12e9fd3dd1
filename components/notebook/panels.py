"""The three pictures, each on a Matplotlib ``Axes``."""

import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap

from vfnn_core.arrays import Floats

from ..paths import ASSETS
from .planes import Plane, input_plane, output_plane
from .subject import Subject

_STYLESHEET = (ASSETS / "styles" / "base.css").read_text("utf-8")
COLORS: dict[str, str] = dict(re.findall(r"--([\w-]+): var\(--light, (#\w+)\)", _STYLESHEET))
"""The page's light theme."""
_MARKERS = "o^sDv*P>X<"
SIDE = 161
_MOST_PATHS = 80


class Panels:
    """Each method draws one, and returns a line to go under its title."""

    titles = ("Input space", "Vector field", "Transformed space")

    def __init__(self, subject: Subject) -> None:
        self._subject, self._model = subject, subject.model
        self._path = self._paths()
        self._plane = input_plane(subject, self._path[0])
        self._flat = self._path.shape[2] == 2
        self.keys: dict[object, tuple[Any, str]] = {}
        """What the legend should explain: an artist and its words."""

    def _paths(self) -> Floats:
        return self._model.trajectory(self._subject.X)

    def input_space(self, ax: Axes) -> str:
        plane = self._plane
        xs, ys, grid = self._frame(ax, plane, self._path[0])
        self._regions(ax, xs, ys, self._moved(grid), graded=True)
        self._points(ax, plane.project(self._path[0]))
        if self._flat and (folds := self._determinants(grid)).min() < 0:
            hatched = ax.contourf(xs, ys, folds, [folds.min(), 0], colors="none", hatches=["///"])
            hatched.set(edgecolor=COLORS["fold"], linewidth=0.5, hatch_linewidth=0.4)
            patch = hatched.legend_elements()[0][0]
            patch.set(edgecolor=COLORS["fold"], linewidth=0.5, hatch_linewidth=0.4)
            self.keys["fold"] = patch, "folded"
        return plane.note and f"{plane.note}; shading shows that plane"

    def vector_field(self, ax: Axes) -> str:
        plane, model = self._plane, self._model
        steady = model.vectors_.ndim == 2
        whole = steady and self._flat
        xs, ys, grid = self._frame(ax, plane, self._path[0] if whole else np.vstack([*self._path]))
        field = model.field(grid.reshape(-1, grid.shape[2])).reshape(grid.shape) @ plane.basis.T
        speed = np.linalg.norm(field, axis=2)
        self._points(ax, plane.project(self._path[0]), alpha=0.3)
        if whole:  # a field that has all but died away has no direction worth drawing
            u, v = (np.ma.masked_where(speed <= 0.01 * speed.max(), field[..., i]) for i in (0, 1))
            ax.streamplot(xs, ys, u, v, 0.9, linewidth=0.7, color=COLORS["stream"], arrowsize=0.6)
        else:
            paths = plane.project(self._path[:, :: -(-self._path.shape[1] // _MOST_PATHS)])
            _lines(ax, paths.swapaxes(0, 1), COLORS["stream"], 0.7)
        if speed.any():
            few = np.s_[5::10]
            arrows = field[few, few] / np.sqrt(speed.max() * speed[few, few, None] + 1e-30)
            places = (xs[few], ys[few], arrows[..., 0], arrows[..., 1])
            ax.quiver(
                *places, angles="xy", scale=18, pivot="middle", color=COLORS["muted"], minlength=0
            )
        x, y = plane.project(model.centers_).T
        centers = ax.scatter(x, y, 12, COLORS["accent"], marker="+", zorder=3)
        self.keys["centers"] = centers, "gaussians' centres"
        if whole:
            return ""
        where = " in this plane" * (self._path.shape[2] > 2) + " at t = 0" * (not steady)
        return f"arrows{where}; " * bool(where) + "lines are the points' paths"

    def transformed_space(self, ax: Axes) -> str:
        start, moved = self._path[0], self._path[-1]
        plane = output_plane(self._subject, start, moved)
        xs, ys, grid = self._frame(ax, plane, np.vstack([start, moved]) if self._flat else moved)
        exact = moved.shape[1] <= 2 or len(self._subject.classes) <= 3
        if exact:
            self._regions(ax, xs, ys, grid, graded=False)
        if len(self._subject.features) == 2:
            axes = np.linspace(start[:, :2].min(axis=0), start[:, :2].max(axis=0), 97).T
            sheet = plane.project(self._moved(np.dstack(np.meshgrid(*axes))))
            _lines(ax, [*sheet[::6], *sheet.swapaxes(0, 1)[::6]], COLORS["mesh"], 0.5)
        self._points(ax, plane.project(moved))
        return plane.note if exact else f"{plane.note}; no boundaries drawn"

    def _frame(self, ax: Axes, plane: Plane, points: Floats) -> tuple[Floats, Floats, Floats]:
        """A square about the points: the nodes along each side, and all, (side, side, n)."""
        flat = plane.project(points)
        middle = (flat.max(axis=0) + flat.min(axis=0)) / 2
        reach = 0.55 * np.ptp(flat, axis=0).max() or 1
        xs, ys = middle[:, None] + reach * np.linspace(-1, 1, SIDE)
        ax.set(xlim=xs[[0, -1]], ylim=ys[[0, -1]], aspect="equal")
        label_axes(ax, plane.labels)
        return xs, ys, plane.lift(np.dstack(np.meshgrid(xs, ys)))

    def _moved(self, grid: Floats) -> Floats:
        rows = grid.reshape(-1, grid.shape[2])[:, : len(self._subject.features)]
        return np.asarray(self._model.transform(rows), float).reshape(*grid.shape[:2], -1)

    def _determinants(self, grid: Floats) -> Floats:
        """det J, which is negative where the map turns space over."""
        jacobians = self._model.jacobian(grid.reshape(-1, 2))
        return np.linalg.det(jacobians).reshape(grid.shape[:2])

    def _regions(self, ax: Axes, xs: Floats, ys: Floats, moved: Floats, *, graded: bool) -> None:
        """Tints each class's region, by its probability if ``graded``, and draws its boundary."""
        scores = np.moveaxis(moved @ self._model.coef_.T + self._model.intercept_, 2, 0)
        scores = scores if len(scores) > 1 else np.vstack([0 * scores, scores])
        for label, score in enumerate(scores):
            lead = score - np.delete(scores, label, axis=0).max(axis=0)
            if lead.max() <= 0:
                continue
            if graded:
                sure = np.tanh(lead / 2)  # with two classes, 2p − 1
                tints = LinearSegmentedColormap.from_list("", [COLORS["surface"], _color(label)])
                ax.contourf(xs, ys, sure, np.linspace(0, 1, 11), cmap=tints, vmin=0, vmax=4)
            else:
                ax.contourf(xs, ys, lead, [0, lead.max()], colors=_color(label), alpha=0.11)
            if label and lead.min() < 0:  # the first class's region is bounded by the others'
                ax.contour(xs, ys, lead, [0], colors=COLORS["ink"], linewidths=1.4, zorder=3)

    def _points(self, ax: Axes, flat: Floats, alpha: float = 1) -> None:
        for label, name in enumerate(self._subject.classes):
            x, y = flat[self._subject.y == label].T
            marks = ax.scatter(x, y, 20, _color(label), marker=_MARKERS[label % 10], alpha=alpha)
            marks.set(edgecolor=COLORS["surface"], linewidth=0.4, zorder=2)
            if alpha == 1 or label not in self.keys:
                self.keys[label] = marks, name


def label_axes(ax: Axes, labels: list[str]) -> None:
    for axis, label in zip((ax.xaxis, ax.yaxis), labels, strict=True):
        axis.set_label_text(label, color=COLORS["muted"], fontsize="small", parse_math=False)
    ax.tick_params(color=COLORS["line"], labelcolor=COLORS["muted"], labelsize="small")
    ax.spines[:].set_color(COLORS["line"])
    ax.locator_params(nbins=6)
    ax.set_facecolor(COLORS["surface"])


def _color(label: int) -> str:
    return COLORS[f"class-{label % 10}"]


def _lines(ax: Axes, lines: Any, color: str, width: float) -> None:
    ax.add_collection(LineCollection(lines, colors=color, linewidths=width, zorder=1.5))
