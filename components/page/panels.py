"""The three live panels."""

from typing import Any

from dash import html

from .elements import attributes, icon_button


def panels() -> html.Section:
    return html.Section(
        [
            _panel(
                1,
                "Input space",
                "The data, and the class predicted at every spot.",
                [
                    html.Span(id="class-legend"),
                    _key("hollow", "held out"),
                    _key("boundary", "boundary"),
                ],
            ),
            _panel(
                2,
                "Vector field",
                "Gaussians add up to a current that carries the points.",
                [
                    _key("center", ["centre ", html.Var("μ")]),
                    _key("vector", ["vector ½", html.Var("V")]),
                    _key("arrow", ["field ", html.Var("K")]),
                    _key("flowline", "streamline"),
                ],
            ),
            _panel(
                3,
                "Transformed space",
                "Where the points land. One straight line divides them.",
                _flow_time(),
            ),
        ],
        className="panels",
        **attributes(aria_label="The model"),
    )


def _panel(number: int, title: str, caption: str, footer: list[Any]) -> html.Figure:
    name = title.lower().replace(" ", "-")
    canvas = html.Canvas(
        tabIndex="0", role="img", **attributes(data_testid=name, aria_label=f"{title}. {caption}")
    )
    return html.Figure(
        [
            html.Figcaption(
                [
                    html.H2([html.Span(number, className="number"), title]),
                    html.Div(
                        [icon_button("expand", f"Enlarge {title.lower()}", "expand")],
                        className="tools",
                    ),
                    html.P(caption, className="caption"),
                ]
            ),
            html.Div([html.Div(canvas, className="view")], className="views"),
            html.Div(footer, className="legend"),
        ],
        id=name,
        className="panel",
    )


def _key(kind: str, text: Any) -> html.Span:
    return html.Span([html.Span(className=f"swatch {kind}"), html.Span(text)], className="key")


def _flow_time() -> list[Any]:
    return [
        icon_button("play", "Run the flow", "flow", "Carry the points along their steps"),
        html.Label("Flow time", htmlFor="flow-time-input"),
        html.Div(id="flow-time", className="slot"),
        html.Span(id="flow-time-value"),
    ]
