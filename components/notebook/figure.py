"""``plot``: lays the panels out as a Matplotlib figure."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..api.display import PANELS
from .subject import subject_of

try:
    from matplotlib import pyplot
    from matplotlib.figure import Figure

    from .fit_panels import FitPanels
    from .panels import COLORS, Panels
    from .sample_panels import SamplePanels
except ImportError as error:
    raise ImportError("plot needs Matplotlib. Install it with: pip install matplotlib") from error


class _ShownOnce(Figure):
    """A notebook shows a cell's value, and then every figure that is still open."""

    def _repr_html_(self) -> str | None:
        if "inline" in pyplot.get_backend():
            pyplot.close(self)
        return super()._repr_html_()


def plot(
    model: Any, X: Any, y: Any = None, *, panels: str | Sequence[str] = PANELS, axes: Any = None
) -> Figure:
    """Draw the input space, the field with its flowlines, and the transformed space.

    For a regressor, the first shows the fit, and the last the target against the prediction. For a
    generator, the first shows the points with its density, and the last its samples.

    Parameters
    ----------
    model
        One of the three estimators, fitted; a pipeline that ends in one; or a search over either.
        The pictures show what the estimator sees, after any earlier steps.
    X, y
        The points to draw. More than two features are projected, and the panels say how.
        A generator needs no ``y``.
    panels
        Any of "input-space", "vector-field" and "transformed-space", in the order wanted.
    axes
        A Matplotlib ``Axes`` for each panel. By default a new figure is made.
    """
    names = panels.replace(" ", "").split(",") if isinstance(panels, str) else list(panels)
    if not names or not set(names) <= set(PANELS):
        raise ValueError(f"panels must be among {', '.join(PANELS)}; got {panels!r}.")
    if axes is not None and np.size(axes) != len(names):
        raise ValueError(f"axes must hold one Axes for each panel: {len(names)}.")
    subject = subject_of(model, X, y).as_trained()
    kind = (
        SamplePanels
        if hasattr(subject.model, "sample")
        else Panels
        if subject.classes
        else FitPanels
    )
    painter, own = kind(subject), axes is None
    if own:
        size = (3.8 * len(names), 4.7)
        figure = pyplot.figure(figsize=size, layout="compressed", FigureClass=_ShownOnce)
        axes = figure.subplots(1, len(names))
    axes = np.ravel(axes)
    for name, ax in zip(names, axes, strict=True):
        note = getattr(painter, name.replace("-", "_"))(ax)
        ax.set_title(painter.titles[PANELS.index(name)], color=COLORS["ink"], pad=16)
        place = {"xycoords": "axes fraction", "textcoords": "offset points", "ha": "center"}
        ax.annotate(note, (0.5, 1), (0, 4), color=COLORS["muted"], size=8, **place)
    handles, labels = zip(*painter.keys.values(), strict=True)
    below: dict[str, Any] = {
        "loc": "outside lower center",
        "ncols": 2 * len(names),
        "frameon": False,
    }
    legend = (figure.legend if own else axes[0].legend)(
        handles, [""] * len(labels), fontsize="small", **(below if own else {})
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):  # a name stays text
        text.set(text=label, parse_math=False)
    return axes[0].get_figure(root=True)
