"""The three live panels."""

from typing import Any

from dash import html

from vfnn_core.words import say

from ..api.display import OVERLAYS
from .elements import attributes
from .widgets import Widget


def panels(*, in_lesson: bool = False) -> Widget:
    """A lesson has no menus, so the tools that a step offers stand on the panels."""
    replay = Widget("Opener", dialog="replay", label=say("replay.short"), hint=say("replay.title"))
    variance = Widget("Opener", dialog="variance", label=say("variance.title"))
    tools = (
        [
            [Widget("Tool", variance, name="variance")],
            [Widget("OverlayMenu", choices=OVERLAYS)],
            [Widget("Tool", replay, name="replay")],
        ]
        if in_lesson
        else [[], [], []]
    )
    of_points = [
        Widget("ClassLegend"),
        _key("start"),
        _key("flipped"),
        _key("hollow"),
        _key("boundary"),
        _key("fit"),
        _key("truth"),
        _key("folded"),
        html.Div(Widget("FlowTime", id="pairs-time"), className="field-time"),
    ]
    of_field = [*map(_key, ("center", "vector", "source", "sink", "vortex", "arrow", "flowline"))]
    of_weights = [_key("positive"), _key("negative"), Widget("UnitEditor")]
    of_flow = [
        Widget("ClassLegend", id="sample-legend"),
        Widget("FlowTime", id="flow-time"),
        Widget("LandscapeStatus"),
    ]
    flow = html.Div(Widget("FlowTime", id="field-time"), className="field-time")
    return Widget(
        "Panels",
        [
            _panel("input-space", of_points, tools[0]),
            _panel(
                "vector-field",
                [*of_field, *of_weights, _key("gradient"), flow],
                [Widget("UndoButtons"), *tools[1]],
            ),
            _panel("transformed-space", of_flow, [Widget("ThirdView"), *tools[2]]),
            html.P(id="announcement", className="unseen", role="status"),
        ],
    )


def _panel(name: str, footer: list[Any], tools: list[Any]) -> Widget:
    views = [_view(name, run) for run in (0, 1)] + [_easel()] * (name == "input-space")
    parts = [
        Widget("PanelHeading", tools, name=name),
        html.Div([*views, Widget("Hint", panel=name)], className="views"),
        html.Div(footer, className="legend"),
    ]
    return Widget("Panel", parts, name=name)


def _key(kind: str) -> Widget:
    return Widget("Key", kind=kind)


def _view(panel: str, run: int) -> html.Div:
    """The second view shows run B, in Compare. The keys appear when it is reached by keyboard."""
    title = say(f"panels.titles.{panel}")
    name, label = (
        (f"{panel}-b", say("compare.of_run", subject=title, run="B")) if run else (panel, title)
    )
    keys = Widget("Hint", panel=panel, run=run, id=f"{name}-keys")
    units = Widget("Units", run=run) if panel == "vector-field" else None
    parts = [_canvas(name, label), keys, units, Widget("Badge", run=run)]
    return html.Div(parts, className="view second" if run else "view")


def _easel() -> html.Div:
    keys = say("drawing.keys")
    parts = [
        _canvas("easel", say("drawing.area")),
        html.Small(keys, id="easel-keys", className="keys"),
    ]
    return html.Div(parts, id="easel", className="view", hidden=True)


def _canvas(name: str, label: str) -> html.Canvas:
    labels = attributes(data_testid=name, aria_label=label, aria_describedby=f"{name}-keys")
    return html.Canvas(tabIndex="0", role="img", **labels)
