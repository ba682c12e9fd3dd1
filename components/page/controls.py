"""The toolbar, built from the table of settings."""

from collections import defaultdict
from functools import cache
from typing import Any
from urllib.parse import quote

from dash import html

from vfnn_core import make_dataset
from vfnn_core.data.datasets import DATASETS
from vfnn_core.words import say

from ..api.setting import MORE
from ..api.settings import SETTINGS
from .elements import attributes, text_button
from .presets import PRESETS
from .widgets import Widget


def dock(*bars: Any) -> html.Div:
    """The bars of controls, then the notices. On a phone they stay in view as the page scrolls."""
    return html.Div([*bars, Widget("Notices")], className="dock")


def toolbar(*, in_lesson: bool = False) -> html.Section:
    """A lesson has every control among the sliders, and each step shows those that it names."""
    places = defaultdict(list)
    for name, setting in SETTINGS.items():
        if setting.place:
            places[setting.place].append(Widget("Control", name=name))
    groups = [html.Fieldset([html.Legend(say(f"groups.{name}")), *places[name]]) for name in MORE]
    regularizer = Widget("Regularizer", link="?" + PRESETS["overfitting"]["link"])
    sliders = places["toolbar"]
    sliders[-2:-2] = places["penalty"] if in_lesson else [regularizer]  # before the rate and steps
    if in_lesson:
        sliders += [control for heading in MORE for control in places[heading]]
    return html.Section(
        [
            Widget("Transport", stepKey=not in_lesson),
            _dataset_picker(in_lesson),
            html.Div(sliders, className="sliders"),
            None if in_lesson else Widget("Menu", groups, name="more", label=say("toolbar.more")),
        ],
        className="toolbar",
        **attributes(aria_label=say("toolbar.controls")),
    )


def _dataset_picker(in_lesson: bool) -> Widget:
    buttons = [Widget("Thumbnail", _thumbnail(name), name=name) for name in DATASETS]
    opener = {"className": "thumbnail own", "title": say("own.hint")}
    opener |= attributes(aria_label=say("own.menu"))
    commands = [text_button(say("own.draw"), "draw"), Widget("OwnSets")]
    own = Widget("Menu", commands, name="own", opener=opener, sheet="sheet commands")
    return Widget("DatasetPicker", buttons + [own] * (not in_lesson))


@cache
def _thumbnail(name: str) -> list[html.Span]:
    """A CSS mask of each class's points, so that the theme can colour them."""
    X, y = make_dataset(name, n_samples=180)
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
