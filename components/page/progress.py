"""The strip under the panels: the chart by epoch, and the read-outs."""

from dash import dcc, html

from ..api.display import CHARTS
from .elements import attributes, icon_button, select, text_button
from .terms import term

READOUTS = {
    "train-loss": "Training loss",
    "test-loss": "Held-out loss",
    "train-accuracy": "Training accuracy",
    "test-accuracy": "Held-out accuracy",
    "folded": "Folded",
}


def graph(name: str) -> dcc.Graph:
    """An empty Plotly chart, for the browser to fill."""
    blank = {"visible": False}
    clear = "rgba(0,0,0,0)"
    layout = {"xaxis": blank, "yaxis": blank, "paper_bgcolor": clear, "plot_bgcolor": clear}
    return dcc.Graph(
        id=name,
        figure={"data": [], "layout": layout},
        config={"displayModeBar": False},
        responsive=True,
        className="graph",
    )


def progress() -> html.Section:
    heading = [
        select("chart-metric", "Chart", CHARTS),
        icon_button("expand", "Enlarge the chart", "expand"),
        html.Div(id="chart-legend", className="legend"),
        html.Span("Drag along the chart to rewind", className="label hint"),
        html.Div(
            [
                *(
                    text_button("Stop early", "stop-early", hint="Go to the lowest held-out loss")
                    for _ in "AB"
                ),
                text_button("Final test", "final-test"),
            ],
            id="stopping",
        ),
        html.P(id="final-score", role="status"),
    ]
    return html.Section(
        [
            html.Div(heading, className="chart-heading"),
            html.Div(
                [graph("loss-chart"), html.Canvas()],
                id="chart",
                className="chart",
            ),
            html.Dl([_readout(*entry) for entry in READOUTS.items()], className="readouts"),
        ],
        className="progress",
        **attributes(aria_label="Progress", data_control="chart"),
    )


def _readout(name: str, label: str) -> html.Div:
    return html.Div(
        [
            html.Dt(label, className="label", **term(name)),
            html.Dd(html.Span(**attributes(data_testid=name))),
            html.Dd(html.Span(**attributes(data_testid=f"{name}-b")), className="second"),
        ],
        className=name,
    )
