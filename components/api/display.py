"""How runs are shown. None of it changes what is computed."""

from typing import Annotated, Literal

from pydantic import Field

from .wire import Strict

HIDEABLE = (
    "transport",
    "dataset",
    "model",
    "gaussians",
    "l2",
    "lr",
    "steps",
    "more",
    "chart",
)
PANELS = ("input-space", "vector-field", "transformed-space")
OVERLAYS = ("none", "speed", "divergence", "curl")
CHARTS = ("loss", "accuracy", "error", "folded", "gradients", "vote", "copies")

_Zoom = Annotated[float, Field(ge=0.1, le=40)]
_Shift = Annotated[float, Field(ge=-1e6, le=1e6)]


class Display(Strict):
    overlay: Literal[*OVERLAYS] = "none"  # type: ignore[valid-type]
    chart: Literal[*CHARTS] = "loss"  # type: ignore[valid-type]
    flow: Annotated[float, Field(ge=0, le=1)] = 1.0
    view: tuple[_Zoom, _Shift, _Shift, _Zoom, _Shift, _Shift] = (1, 0, 0, 1, 0, 0)
    """Zoom, x and y of the input space, then of the transformed space."""
    turn: tuple[
        Annotated[float, Field(ge=-360, le=360)], Annotated[float, Field(ge=-90, le=90)]
    ] = (-30, 14)
    """The 3-D view's bearing and elevation, in degrees."""
    heldout: bool = True
    folds: bool = True
    """Whether the held-out points are drawn, and the folds hatched."""
    density: bool = False
    landscape: bool = False
    """Whether the third panel shows a generator's density, or the objective's landscape."""
    side: Literal["a", "b", "both"] = "b"
    """Which run the controls change in Compare."""
    embed: bool = False
    hide: Annotated[tuple[Literal[*HIDEABLE], ...], Field(fail_fast=True)] = ()  # type: ignore[valid-type]
    panels: Annotated[tuple[Literal[*PANELS], ...], Field(min_length=1, fail_fast=True)] = PANELS  # type: ignore[valid-type]
