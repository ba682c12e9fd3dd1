"""The strip under the panels: the chart by epoch, and the read-outs."""

from dash import dcc, html

from .elements import attributes

_READOUTS = {
    "train-loss": "Training loss",
    "test-loss": "Held-out loss",
    "train-accuracy": "Training accuracy",
    "test-accuracy": "Held-out accuracy",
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
    return html.Section(
        [
            html.Div(
                [html.H2("Loss by epoch"), html.Div(id="chart-legend", className="legend")],
                className="chart-heading",
            ),
            html.Div(
                [graph("loss-chart"), html.Canvas(**attributes(aria_hidden="true"))],
                id="chart",
                className="chart",
            ),
            html.Dl([_readout(*entry) for entry in _READOUTS.items()], className="readouts"),
        ],
        className="progress",
        **attributes(aria_label="Progress", data_control="chart"),
    )


def _readout(name: str, label: str) -> html.Div:
    value = html.Dd(html.Span(**attributes(data_testid=name)))
    return html.Div([html.Dt(label, className="label"), value], className=name)
