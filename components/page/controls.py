"""The toolbar and the further settings, built from the table of settings."""

from typing import Any
from urllib.parse import quote

import numpy as np
from dash import html

from vfnn_core import make_dataset
from vfnn_core.data.curves import CURVES
from vfnn_core.data.datasets import DATASETS
from vfnn_core.words import say

from ..api.display import OVERLAYS
from ..api.setting import GROUPS
from ..api.settings import SETTINGS
from .elements import attributes, text_button
from .widgets import Widget


def dock(*bars: Any) -> html.Div:
    """The bars of controls, then the notices. On a phone they stay in view as the page scrolls."""
    return html.Div([*bars, Widget("Notices")], className="dock")


def _controls(*places: str, **properties: Any) -> list[Widget]:
    names = [name for place in places for name, row in SETTINGS.items() if row.place == place]
    return [Widget("Control", name=name, **properties) for name in names]


def toolbar(*, in_lesson: bool = False) -> html.Section:
    """A lesson has every control among the sliders, and each step shows those that it names."""
    sliders = _controls("toolbar")
    # The regularizer comes before the rate and the steps.
    sliders[-2:-2] = _controls("penalty") if in_lesson else [Widget("Regularizer")]
    if in_lesson:
        sliders += _controls(*GROUPS[1:])
    choices = html.Div(
        [*_controls("task"), _data_menu(in_lesson), *_controls("choice")], className="choices"
    )
    return html.Section(
        [
            Widget("Transport", stepKey=not in_lesson),
            choices,
            html.Div(sliders, className="sliders"),
            None if in_lesson else Widget("SettingsButton"),
        ],
        className="toolbar",
        **attributes(aria_label=say("toolbar.controls")),
    )


def further_settings() -> Widget:
    """They open beside the panels, so that they cover nothing that they change."""
    groups = {name: _controls(name, beside=True) for name in GROUPS}
    groups["data"].append(Widget("NewSeed"))
    groups["view"] = [
        Widget("OverlayMenu", choices=OVERLAYS, labelled=True),
        *(Widget("Switch", name=name) for name in ("heldout", "folds")),
    ]
    return Widget(
        "FurtherSettings",
        [
            html.Fieldset([html.Legend(say(f"groups.{name}")), *each])
            for name, each in groups.items()
        ],
    )


def _data_menu(in_lesson: bool) -> Widget:
    buttons = [Widget("Thumbnail", _thumbnail(name), name=name) for name in (*DATASETS, *CURVES)]
    commands = [text_button(say("own.draw"), "draw"), Widget("OwnSets")]
    own = html.Fieldset([html.Legend(say("own.menu")), *commands], className="commands")
    return Widget(
        "DataMenu", [html.Div(buttons, className="thumbnails"), None if in_lesson else own]
    )


def _thumbnail(name: str) -> list[html.Span]:
    """A CSS mask of each class's points, so that the theme can colour them."""
    X, y = make_dataset(name, n_samples=180)
    if name in CURVES:  # the high targets take one colour, and the low ones the other
        X, y = 2.6 * (X if X.shape[1] > 1 else np.column_stack([X, y / 1.6])), (y > 0).astype(int)
    masks = []
    for label in range(y.max() + 1):
        dots = "".join(f"M{across:.1f} {-up:.1f}h0" for across, up in 10 * X[y == label])
        svg = (
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-30 -30 60 60'>"
            f"<path d='{dots}' stroke='black' stroke-width='3.4' stroke-linecap='round'/></svg>"
        )
        mask = f'url("data:image/svg+xml,{quote(svg)}")'
        masks.append(html.Span(style={"maskImage": mask, "background": f"var(--class-{label})"}))
    return masks
