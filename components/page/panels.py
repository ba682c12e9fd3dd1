"""The three live panels."""

from collections.abc import Sequence
from typing import Any

from dash import html

from ..api.display import OVERLAYS
from .elements import attributes, icon_button, select, text_button
from .terms import term

_REPLAY = "Replay with finer steps"
_SNAPSHOT = ": a snapshot, no longer a point’s path"


def panels() -> html.Section:
    return html.Section(
        [
            _panel(
                1,
                "Input space",
                "The data, and the class predicted at every spot.",
                [
                    html.Span(id="class-legend"),
                    _key("flipped", "wrong label"),
                    _switch("hollow", "held out", "heldout"),
                    _key("boundary", "boundary"),
                    _switch("folded", "folded", "folds"),
                ],
                [text_button("Bias and variance", "variance", "bundle", "Bias and variance")],
            ),
            _panel(
                2,
                "Vector field",
                "Gaussians add up to a current that carries the points.",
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
                [
                    icon_button("undo", "Undo", "undo", "Undo the last change (Ctrl+Z)"),
                    icon_button("undo", "Redo", "redo", "Redo (Ctrl+Shift+Z)"),
                    select("overlay", "Overlay", OVERLAYS),
                ],
            ),
            _panel(
                3,
                "Transformed space",
                "Where the points land. One straight line divides them.",
                _flow_time(),
                [icon_button("finer", _REPLAY, "replay", f"{_REPLAY}, or backwards")],
            ),
            html.P(id="announcement", className="unseen", role="status"),
        ],
        className="panels",
        **attributes(aria_label="The model"),
    )


def _panel(
    number: int, title: str, caption: str, footer: list[Any], tools: Sequence[Any] = ()
) -> html.Figure:
    name = title.lower().replace(" ", "-")
    views = [_view(name, title, second) for second in (False, True)]
    if number == 1:
        views.append(_easel())
    enlarge = icon_button("expand", f"Enlarge {title.lower()}", "expand")
    return html.Figure(
        [
            html.Figcaption(
                [
                    html.H2([html.Span(number, className="number"), html.Span(title)]),
                    html.Div([*tools, enlarge], className="tools"),
                    html.P(caption, className="caption"),
                ]
            ),
            html.Div([*views, html.Small(className="hint")], className="views"),
            html.Div(footer, className="legend"),
        ],
        id=name,
        className="panel",
    )


def _view(name: str, title: str, second: bool) -> html.Div:
    """The second view shows run B, in Compare."""
    canvas = _canvas(f"{name}-b", f"{title}, run B") if second else _canvas(name, title)
    return html.Div(
        [*canvas, html.Span(className="badge")], className="view second" if second else "view"
    )


def _easel() -> html.Div:
    canvas = _canvas("easel", "Drawing area", "The arrows move the brush, and Enter paints.")
    return html.Div(canvas, id="easel", className="view", hidden=True)


def _canvas(name: str, label: str, keys: str = "") -> list[Any]:
    """With its keys, which appear when it is reached by keyboard; see ``hints.mjs``."""
    labels = attributes(data_testid=name, aria_label=label, aria_describedby=f"{name}-keys")
    return [
        html.Canvas(tabIndex="0", role="img", **labels),
        html.Small(keys, id=f"{name}-keys", className="keys"),
    ]


def _key(kind: str, text: Any) -> html.Span:
    return html.Span(
        [html.Span(className=f"swatch {kind}"), html.Span(text)],
        className=f"key key-{kind}",
        **term(kind),
    )


def _switch(kind: str, text: str, action: str) -> html.Button:
    face = [html.Span(className=f"swatch {kind}"), html.Span(text)]
    return html.Button(
        face, className=f"key key-{kind}", **term(kind), **attributes(data_action=action)
    )


def _flow_time() -> list[Any]:
    return [
        icon_button("play", "Run the flow", "flow", "Carry the points along their steps"),
        html.Label("Flow time", htmlFor="flow-time-input", **term("flow")),
        html.Div(id="flow-time", className="slot"),
        html.Span(id="flow-time-value"),
    ]
