"""The strip under the panels: the chart by epoch, and the read-outs."""

from dash import html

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


def progress() -> Widget:
    heading = [
        Widget("ChartMenu", choices=[*CHARTS.items()]),
        Widget("ChartLegend"),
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
            Widget("Chart"),
            html.Dl(readouts, className="readouts"),
        ],
    )
