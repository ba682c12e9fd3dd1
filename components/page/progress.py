"""The strip under the panels: the chart by epoch, and the read-outs."""

from dash import html

from ..api.display import CHARTS
from .widgets import Widget

READOUTS = (
    "train-loss",
    "test-loss",
    "train-accuracy",
    "test-accuracy",
    "train-error",
    "test-error",
    "noise",
    "folded",
    "vote",
    "copies",
)


def progress() -> Widget:
    heading = [
        Widget("ChartMenu", choices=CHARTS),
        Widget("ChartLegend"),
        Widget("ChartHint"),
        Widget("Stopping"),
    ]
    readouts = [Widget("Readout", name=name) for name in READOUTS]
    return Widget(
        "Progress",
        [
            html.Div(heading, className="chart-heading"),
            Widget("Chart"),
            html.Dl(readouts, className="readouts"),
        ],
    )
