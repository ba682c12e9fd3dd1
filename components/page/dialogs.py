"""What opens over the playground: the sweep, and the choices for an embed link."""

from typing import Any

from dash import html

from vfnn_core.experiments.sources import BUNDLED
from vfnn_core.words import say

from ..api.display import HIDEABLE, PANELS
from ..api.settings import SETTINGS
from .elements import attributes, icon_button, select, text_button
from .widgets import Widget


def dialog(name: str, title: str, heading: list[Any], body: list[Any]) -> html.Dialog:
    bar = [html.H2(title), *heading, icon_button("close", say("dialog.close"), "close")]
    return html.Dialog(
        [html.Div(bar, className="dialog-heading"), *body], id=name, **attributes(aria_label=title)
    )


def sweep_dialog() -> html.Dialog:
    swept = {
        name: say(f"settings.{name}.label") + f" {row.symbol}"
        for name, row in SETTINGS.items()
        if row.sweep
    }
    return dialog(
        "sweep",
        say("sweep.title"),
        [
            select("sweep-setting", say("sweep.setting"), swept),
            select(
                "sweep-view",
                say("sweep.pictures"),
                {
                    "input": say("sweep.boundary"),
                    "transformed": say("panels.titles.transformed-space"),
                },
            ),
            html.P(id="sweep-status", role="status"),
            text_button(say("batch.cancel"), "toggle-sweep"),
        ],
        [
            html.Div(id="sweep-strip", className="strip"),
            html.Div(html.Div(id="sweep-chart", className="graph"), id="sweep-plots"),
        ],
    )


def variance_dialog() -> html.Dialog:
    heading = [
        html.P(id="variance-status", role="status"),
        text_button(say("batch.cancel"), "toggle-variance"),
    ]
    key = say("variance.key")
    return dialog("variance", say("variance.title"), heading, [html.Div(id="bundles"), html.P(key)])


def embed_dialog() -> html.Dialog:
    purpose = html.P(say("embed.purpose"))
    return dialog(
        "embed",
        say("embed.title"),
        [],
        [purpose, Widget("Embedding", panels=PANELS, parts=HIDEABLE)],
    )


def replay_dialog() -> html.Dialog:
    way_back = say("replay.way_back")
    return dialog(
        "replay",
        say("replay.title"),
        [html.P(id="replay-run"), text_button(say("replay.backwards"), "backwards")],
        [html.Div(className="strip"), html.P(way_back, id="way-back")],
    )


def python_dialog() -> html.Dialog:
    buttons = [
        text_button(say("python.save_model"), "save-model"),
        text_button(say("python.copy"), "copy-script"),
    ]
    return dialog(
        "python",
        say("python.title"),
        [],
        [
            html.P(id="python-note", role="status"),
            html.Textarea(
                id="script", readOnly="readOnly", **attributes(aria_label=say("python.script"))
            ),
            html.Div(buttons, className="buttons"),
        ],
    )


def table_dialog(*, all_columns: bool = False) -> html.Dialog:
    chooser = Widget("TableChooser", bundled=BUNDLED, allColumns=all_columns)
    return dialog("table", say("upload.title"), [], [chooser])
