"""What opens over the playground: the sweep, and the choices for an embed link."""

from typing import Any

from dash import html

from vfnn_core.experiments.sources import BUNDLED

from ..api.display import HIDEABLE, PANELS
from ..api.settings import SETTINGS
from .elements import attributes, icon_button, select, text_button
from .widgets import Widget


def dialog(name: str, title: str, heading: list[Any], body: list[Any]) -> html.Dialog:
    bar = [html.H2(title), *heading, icon_button("close", "Close", "close")]
    return html.Dialog(
        [html.Div(bar, className="dialog-heading"), *body], id=name, **attributes(aria_label=title)
    )


def sweep_dialog() -> html.Dialog:
    swept = {name: f"{row.label} {row.symbol}" for name, row in SETTINGS.items() if row.sweep}
    return dialog(
        "sweep",
        "Sweep",
        [
            select("sweep-setting", "Setting to sweep", swept),
            select(
                "sweep-view", "Pictures", {"input": "Boundary", "transformed": "Transformed space"}
            ),
            html.P(id="sweep-status", role="status"),
            text_button("Cancel", "toggle-sweep"),
        ],
        [
            html.Div(id="sweep-strip", className="strip"),
            html.Div(html.Div(id="sweep-chart", className="graph"), id="sweep-plots"),
        ],
    )


def variance_dialog() -> html.Dialog:
    heading = [
        html.P(id="variance-status", role="status"),
        text_button("Cancel", "toggle-variance"),
    ]
    key = (
        "Each thin line is the boundary learned from one draw; the thick one is their average’s. "
        "Bias² is how far the average misses the held-out points (hollow), with the noise that no "
        "model can remove. Variance is how far the draws stray from the average. Together they "
        "are the mean squared error."
    )
    return dialog("variance", "Bias and variance", heading, [html.Div(id="bundles"), html.P(key)])


def embed_dialog() -> html.Dialog:
    panels = {name: name.capitalize().replace("-", " ") for name in PANELS}
    purpose = html.P("For slides and course pages: this run, without the header.")
    return dialog(
        "embed", "Embed", [], [purpose, Widget("Embedding", panels=panels, parts=HIDEABLE)]
    )


def replay_dialog() -> html.Dialog:
    note: list[Any] = [
        html.Span(id="replay-run"),
        " trained field, followed in other steps. Nothing is trained again.",
    ]
    way_back = (
        "Each step is undone by solving for a place that it could have come from. Without folds "
        "there is only one. Grey dots are the points’ homes, and a line joins each lost point to "
        "its own."
    )
    return dialog(
        "replay",
        "Replay with finer steps",
        [html.P(note), text_button("Run backwards", "backwards")],
        [html.Div(className="strip"), html.P(way_back, id="way-back")],
    )


def python_dialog() -> html.Dialog:
    buttons = [text_button("Save the model", "save-model"), text_button("Copy", "copy-script")]
    return dialog(
        "python",
        "This run in Python",
        [],
        [
            html.P(id="python-note", role="status"),
            html.Textarea(id="script", readOnly="readOnly", **attributes(aria_label="Script")),
            html.Div(buttons, className="buttons"),
        ],
    )


def table_dialog(*, all_columns: bool = False) -> html.Dialog:
    chooser = Widget("TableChooser", bundled=BUNDLED, allColumns=all_columns)
    return dialog("table", "Your own table", [], [chooser])
