"""The strip under the panels: the chart by epoch, and the read-outs."""

from dash import dcc, html

from ..api.display import CHARTS
from .terms import MEANINGS
from .widgets import Widget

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


def progress() -> Widget:
    heading = [
        Widget("ChartMenu", choices=[*CHARTS.items()]),
        html.Div(id="chart-legend", className="legend"),
        html.Span("Drag along the chart to rewind", className="label hint"),
        Widget("Stopping"),
    ]
    readouts = [
        Widget("Readout", name=name, label=label, meaning=MEANINGS[name])
        for name, label in READOUTS.items()
    ]
    return Widget(
        "Progress",
        [
            html.Div(heading, className="chart-heading"),
            html.Div(
                [graph("loss-chart"), html.Canvas()],
                id="chart",
                className="chart",
            ),
            html.Dl(readouts, className="readouts"),
        ],
    )
