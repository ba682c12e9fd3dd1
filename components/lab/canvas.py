"""A Plotly figure of several panels, as plain data.

Colours are the stylesheet's variables. The browser looks them up, so one figure suits both themes.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..api.wire import Json

INK, MUTED, LINE, MESH, SURFACE, ACCENT, STREAM, FOLD, BLUE, ORANGE = (
    f"var(--{name})"
    for name in (
        *("ink", "muted", "line", "mesh", "surface"),
        *("accent", "stream", "fold", "class-0", "class-1"),
    )
)
FRAMED: Json = {"showline": True, "mirror": True, "linecolor": LINE}


def numbers(values: ArrayLike) -> Any:
    """Nested lists for JSON, with None where there is no number."""
    array = np.asarray(values, float)
    return np.where(np.isfinite(array), array.astype(object), np.array(None)).tolist()


class Canvas:
    """Panels in rows and columns. On a narrow screen they stand in one column."""

    def __init__(
        self, rows: int, columns: int, narrow: bool, gaps: tuple[float, float] = (0.07, 0.4)
    ) -> None:
        """``gaps``: between columns as a share of the width, and between rows as one of a row."""
        self._rows, self._columns = (rows * columns, 1) if narrow else (rows, columns)
        self._gaps, self._count = gaps, 0
        self.traces: list[Json] = []
        self.layout: Json = {"annotations": [], "showlegend": False, "hovermode": "closest"}

    def panel(self, title: str, x: Json, y: Json) -> Json:
        """Begins the next panel. Returns the axes that its traces are to name."""
        row, column = divmod(self._count, self._columns)
        self._count += 1
        number = str(self._count) if self._count > 1 else ""
        across = _span(column, self._columns, self._gaps[0])
        down = _span(self._rows - 1 - row, self._rows, self._gaps[1] / self._rows)
        axis = {"gridcolor": LINE, "zeroline": False, "fixedrange": True, "automargin": True}
        for letter, other, domain, own in (("x", "y", across, x), ("y", "x", down, y)):
            label = {"title": {"text": own.get("title", ""), "standoff": 6}}
            place = {
                "domain": domain,
                "anchor": other + number,
                "ticks": "",
                "ticklabelstandoff": 4,
            }
            self.layout[f"{letter}axis{number}"] = axis | place | own | label
        heading = {"text": f"<b>{title}</b>", "font": {"color": INK}, "showarrow": False}
        corner = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom", "yshift": 5}
        within = {"xref": f"x{number} domain", "yref": f"y{number} domain"}
        self.layout["annotations"].append(heading | corner | within)
        axes = {"xaxis": f"x{number}", "yaxis": f"y{number}"}
        self.add(axes, x=[], y=[], showlegend=False)  # Plotly draws no axes without a trace
        return axes

    def add(self, axes: Json, **trace: Any) -> None:
        self.traces.append({"type": "scatter"} | axes | trace)

    def heat_map(
        self,
        title: str,
        across: tuple[str, Sequence[int]],
        up: tuple[str, Sequence[int]],
        values: ArrayLike,
        form: str,
        color: str,
        among: ArrayLike | None = None,
    ) -> None:
        """A panel of ``values`` (up, across), coloured on the range of ``among`` or their own."""
        x, y = (
            {"title": name, "type": "category", "showgrid": False, "range": [-0.5, len(each) - 0.5]}
            | {"categoryarray": list(map(str, each))}
            for name, each in (across, up)
        )
        axes, cells = self.panel(title, x, y), np.asarray(values, float)
        common = {"type": "heatmap", "x": x["categoryarray"], "y": y["categoryarray"]}
        common |= {"xgap": 1, "ygap": 1, "showscale": False}
        if (waiting := np.isnan(cells)).any():
            blank = {"colorscale": [[0, LINE], [1, LINE]], "opacity": 0.25, "hoverinfo": "skip"}
            self.add(axes, **common, **blank, z=numbers(np.where(waiting, 0, math.nan)))
        if waiting.all():
            return
        scale = np.asarray(cells if among is None else among, float)
        self.add(
            axes,
            **common,
            z=numbers(cells),
            zmin=float(np.nanmin(scale)),
            zmax=float(np.nanmax(scale)) + 1e-12,
            colorscale=[[0, LINE], [1, color]],
            text=[["" if math.isnan(cell) else f"{cell:{form}}" for cell in row] for row in cells],
            opacity=0.55,  # so that one ink is legible on every cell
            texttemplate="%{text}",
            textfont={"color": INK},
            hoverongaps=False,
            hovertemplate=f"{across[0]} %{{x}}, {up[0].lower()} %{{y}}: %{{text}}<extra></extra>",
        )

    def figure(self) -> Json:
        return {"data": self.traces, "layout": self.layout, "rows": self._rows}


def _span(index: int, count: int, gap: float) -> list[float]:
    size = (1 - gap * (count - 1)) / count
    return [index * (size + gap), min(1, index * (size + gap) + size)]


def jitter(count: int) -> Any:
    """Offsets within ±½ that keep dots apart, and in place as more arrive."""
    return (np.arange(count) * 0.618 + 0.5) % 1 - 0.5
