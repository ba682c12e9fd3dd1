"""The Lab's layout: the list of experiments, and the bench on which one is shown."""

import zlib

from dash import html

from vfnn_core.experiments import ON_GENERATED, ON_TABLES
from vfnn_core.experiments.journal import REVISION
from vfnn_core.experiments.protocols import LAB
from vfnn_core.words import say

from ..api.wire import MAX_REQUEST_BYTES, Json
from ..page.dialogs import table_dialog
from ..page.elements import attributes
from ..page.frame import frame
from ..page.widgets import Widget
from .exhibits import EXHIBITS
from .requests import USUAL_TABLE


def lab(root: str) -> html.Div:
    experiments = {
        name: {
            "title": say(f"lab.experiments.{name}.title"),
            "views": {view: say(f"lab.measures.{view}") for view in exhibit.views},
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
    main = html.Main([_choices(), Widget("Notices"), _bench()])
    announcement = html.Div(id="announcement", className="unseen", role="status")
    return frame("lab", root, config, [], [main, table_dialog(all_columns=True), announcement])


def _choices() -> html.Div:
    buttons = [
        Widget(
            "Experiment",
            [
                html.B(say(f"lab.experiments.{name}.title")),
                html.Span(say(f"lab.experiments.{name}.question")),
            ],
            name=name,
        )
        for name in EXHIBITS
    ]
    label = attributes(aria_label=say("lab.list"))
    return html.Div(buttons, className="experiments", role="group", **label)


def _bench() -> html.Section:
    figure = Widget("LabFigure", html.Div(id="lab-chart", className="graph"))
    return html.Section([Widget("LabToolbar"), figure], className="bench")
