"""The Lab's layout: the list of experiments, and the bench on which one is shown."""

import zlib

from dash import html

from vfnn_core.experiments import ON_GENERATED, ON_TABLES
from vfnn_core.experiments.journal import REVISION
from vfnn_core.experiments.protocols import LAB

from ..api.wire import MAX_REQUEST_BYTES, Json
from ..page.dialogs import table_dialog
from ..page.elements import attributes, text_button
from ..page.frame import frame
from .exhibits import EXHIBITS
from .requests import USUAL_TABLE


def lab(root: str) -> html.Div:
    experiments = {
        name: {
            "title": exhibit.title,
            "views": exhibit.views,
            "onTable": name in ON_TABLES,
            "onGenerated": name in ON_GENERATED,
        }
        for name, exhibit in EXHIBITS.items()
    }
    config: Json = {
        "experiments": experiments,
        "maxBytes": MAX_REQUEST_BYTES,
        "usualTable": USUAL_TABLE,
    }
    config["revision"] = zlib.crc32(ascii((REVISION, LAB)).encode())  # a tab may outlive an upgrade
    main = html.Main([_choices(), html.Div(id="notices", role="status"), _bench()])
    announcement = html.Div(id="announcement", className="unseen", role="status")
    return frame("lab", root, config, [], [main, table_dialog(all_columns=True), announcement])


def _choices() -> html.Div:
    buttons = [
        html.Button(
            [html.B(exhibit.title), html.Span(exhibit.question)],
            value=name,
            **attributes(data_action="experiment"),
        )
        for name, exhibit in EXHIBITS.items()
    ]
    label = attributes(aria_label="Experiments")
    return html.Div(buttons, className="experiments", role="group", **label)


def _bench() -> html.Section:
    progress = [
        html.Span(id="lab-count", className="label"),
        html.Progress(id="lab-progress", **attributes(aria_label="Fits done")),
    ]
    sources = [
        html.Button(label, value=value, **attributes(data_action="lab-source"))
        for value, label in (("generated", "Moons"), ("table", "A table"))
    ]
    toolbar = [
        text_button("Run", "run", "play"),
        html.Div(progress, className="lab-progress"),
        html.Div(
            id="lab-views", className="measures", role="group", **attributes(aria_label="Measure")
        ),
        html.Div(
            sources,
            id="lab-sources",
            className="measures",
            role="group",
            **attributes(aria_label="Data"),
        ),
        html.Div(
            [html.Span(id="lab-table-name"), text_button("Choose a table", "lab-table")],
            id="lab-table",
        ),
        text_button("Download CSV", "lab-csv"),
    ]
    prompt = html.P("Press Run, and the figure fills in as the models train.", id="lab-prompt")
    return html.Section(
        [
            html.Div(toolbar, className="toolbar"),
            html.P(id="lab-description", className="description"),
            html.Div(
                [html.Div(id="lab-chart", className="graph"), prompt],
                id="lab-figure",
                className="lab-figure",
                role="img",
            ),
            html.P(id="lab-findings", className="findings"),
        ],
        className="bench",
    )
