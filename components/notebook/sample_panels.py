"""The three pictures of a generator. Its paths start from noise, and not from the points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from vfnn_core.arrays import Floats

from .panels import COLORS, SIDE, Panels, label_axes
from .planes import Plane, input_plane
from .subject import Subject

_SAMPLES = 1000
_RAMP = LinearSegmentedColormap.from_list("", [COLORS["surface"], COLORS["class-1"]])


class SamplePanels(Panels):
    titles = ("Data", "Vector field", "Samples")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._plane = input_plane(subject, subject.X)

    def _paths(self) -> Floats:
        return self._model.sample_paths(_SAMPLES, random_state=0)

    def input_space(self, ax: Axes) -> str:
        xs, ys, grid = self._frame(ax, self._plane, self._subject.X)
        if self._flat:
            grid = grid[::2, ::2]  # each node is carried back through many steps
            density = np.exp(self._model.score_samples(grid.reshape(-1, 2)))
            ax.contourf(xs[::2], ys[::2], density.reshape(grid.shape[:2]), 12, cmap=_RAMP)
        self._mark(ax, self._plane.project(self._subject.X), "class-0", "real points")
        return "shading is the model's density" if self._flat else self._plane.note

    def transformed_space(self, ax: Axes) -> str:
        self._frame(ax, self._plane, self._subject.X)
        self._mark(ax, self._plane.project(self._subject.X), "class-0", "real points")
        self._mark(ax, self._plane.project(self._path[-1]), "class-1", "samples", "^")
        return self._plane.note

    def _points(self, ax: Axes, flat: Floats, alpha: float = 1) -> None:
        self._mark(ax, flat, "mesh", "noise")

    def _frame(self, ax: Axes, plane: Plane, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Each column has its own unit, so the axes need not have one scale."""
        flat = plane.project(points)
        low, high = flat.min(axis=0), flat.max(axis=0)
        margin = np.where(high > low, 0.1 * (high - low), 1)
        xs, ys = np.linspace(low - margin, high + margin, SIDE).T
        ax.set(xlim=xs[[0, -1]], ylim=ys[[0, -1]], box_aspect=1)
        label_axes(ax, plane.labels)
        return xs, ys, plane.lift(np.dstack(np.meshgrid(xs, ys)))

    def _mark(self, ax: Axes, flat: Floats, color: str, name: str, marker: str = "o") -> None:
        marks = ax.scatter(flat[:, 0], flat[:, 1], 7, COLORS[color], marker=marker, linewidths=0)
        self.keys[name] = marks, name
