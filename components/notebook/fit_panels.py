"""The three pictures of a regressor. Colour stands for the target."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from vfnn_core.arrays import Floats

from .panels import COLORS, Panels, label_axes

_RAMP = LinearSegmentedColormap.from_list("", [COLORS[c] for c in ("class-0", "mesh", "class-1")])


class FitPanels(Panels):
    def input_space(self, ax: Axes) -> str:
        subject = self._subject
        if len(subject.features) > 1:
            return super().input_space(ax)
        xs = np.linspace(subject.X.min(), subject.X.max(), 400)
        self._against(ax, subject.X[:, 0], self._plane.labels[0])
        [curve] = ax.plot(xs, subject.model.predict(xs[:, None]), color=COLORS["ink"], zorder=3)
        self.keys["fit"] = curve, "prediction"
        return ""

    def transformed_space(self, ax: Axes) -> str:
        predicted = self._model.predict(self._subject.X)
        self._against(ax, predicted, "prediction, w·x̃ + b")
        line = ax.axline((predicted.mean(),) * 2, slope=1, color=COLORS["ink"], zorder=3)
        self.keys["fit"] = line, "prediction"
        return "the target against the prediction"

    def _against(self, ax: Axes, across: Floats, name: str) -> None:
        self._points(ax, np.column_stack([across, self._subject.y]))
        label_axes(ax, [name, self._subject.target])
        ax.set_box_aspect(1)

    def _regions(self, ax: Axes, xs: Floats, ys: Floats, moved: Floats, *, graded: bool) -> None:
        """Tints the plane by the prediction."""
        predicted = moved @ self._model.coef_ + self._model.intercept_
        ax.contourf(xs, ys, predicted, 14, alpha=0.4, **self._shades)

    def _points(self, ax: Axes, flat: Floats, alpha: float = 1) -> None:
        y, name = self._subject.y, self._subject.target
        marks = ax.scatter(flat[:, 0], flat[:, 1], 20, y, alpha=alpha, **self._shades)
        marks.set(edgecolor=COLORS["surface"], linewidth=0.4, zorder=2)
        ends = [y.min(), y.max()]
        for end, mark in zip(ends, marks.legend_elements(num=ends, alpha=1)[0], strict=False):
            self.keys[end] = mark, f"{name} = {end:.4g}"

    @property
    def _shades(self) -> dict[str, Any]:
        return {"cmap": _RAMP, "vmin": self._subject.y.min(), "vmax": self._subject.y.max()}
