"""The three live panels."""

from typing import Any

from dash import html

from ..api.display import OVERLAYS
from .elements import attributes, icon_button, text_button
from .terms import MEANINGS, term
from .widgets import Widget

_REPLAY = "Replay with finer steps"
_VARIANCE = "Bias and variance"
_SNAPSHOT = ": a snapshot, no longer a point’s path"


def panels() -> Widget:
    replay = icon_button("finer", _REPLAY, "replay", f"{_REPLAY}, or backwards")
    return Widget(
        "Panels",
        [
            _panel(
                "Input space",
                [
                    Widget("ClassLegend"),
                    _key("flipped", "wrong label"),
                    _switch("hollow", "held out", "heldout"),
                    _key("boundary", "boundary"),
                    _switch("folded", "folded", "folds"),
                ],
                [
                    Widget(
                        "Tool",
                        text_button(_VARIANCE, "variance", "bundle", _VARIANCE),
                        name="variance",
                    )
                ],
            ),
            _panel(
                "Vector field",
                [
                    _key("center", ["centre ", html.Var("μ")]),
                    _key("vector", ["vector ½", html.Var("V")]),
                    _key("source", ["source ", html.Var("a")]),
                    _key("sink", "sink"),
                    _key("vortex", ["vortex ", html.Var("c")]),
                    _key("arrow", ["field ", html.Var("K")]),
                    _key("flowline", ["streamline", html.Span(_SNAPSHOT, className="snapshot")]),
                    _key("positive", "positive weight"),
                    _key("negative", "negative"),
                ],
                [Widget("UndoButtons"), Widget("OverlayMenu", choices=[*OVERLAYS.items()])],
            ),
            _panel(
                "Transformed space",
                [Widget("FlowTime", meaning=MEANINGS["flow"])],
                [Widget("Tool", replay, name="replay")],
            ),
            html.P(id="announcement", className="unseen", role="status"),
        ],
    )


def _panel(title: str, footer: list[Any], tools: list[Any]) -> Widget:
    name = title.lower().replace(" ", "-")
    views = [_view(name, title, run) for run in (0, 1)] + [_easel()] * (name == "input-space")
    parts = [
        Widget("PanelHeading", tools, name=name, title=title),
        html.Div([*views, Widget("Hint", panel=name)], className="views"),
        html.Div(footer, className="legend"),
    ]
    return Widget("Panel", parts, name=name)


def _view(panel: str, title: str, run: int) -> html.Div:
    """The second view shows run B, in Compare. The keys appear when it is reached by keyboard."""
    name, label = (f"{panel}-b", f"{title}, run B") if run else (panel, title)
    keys = Widget("Hint", panel=panel, run=run, id=f"{name}-keys")
    parts = [_canvas(name, label), keys, Widget("Badge", run=run)]
    return html.Div(parts, className="view second" if run else "view")


def _easel() -> html.Div:
    keys = "The arrows move the brush, and Enter paints."
    parts = [_canvas("easel", "Drawing area"), html.Small(keys, id="easel-keys", className="keys")]
    return html.Div(parts, id="easel", className="view", hidden=True)


def _canvas(name: str, label: str) -> html.Canvas:
    labels = attributes(data_testid=name, aria_label=label, aria_describedby=f"{name}-keys")
    return html.Canvas(tabIndex="0", role="img", **labels)


def _key(kind: str, text: Any) -> html.Span:
    return html.Span(
        [html.Span(className=f"swatch {kind}"), html.Span(text)],
        className=f"key key-{kind}",
        **term(kind),
    )


def _switch(kind: str, label: str, name: str) -> Widget:
    return Widget("Switch", name=name, kind=kind, label=label, meaning=MEANINGS[kind])
