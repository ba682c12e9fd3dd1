"""The playground, put together."""

from typing import Any

from dash import html

from vfnn_core.model.integrators import RESIDUAL_LIMIT

from ..api.display import Display
from ..api.saved_runs import FORMAT_VERSION
from ..api.settings import MAX_BATCHES, SETTINGS, USUAL_RATES
from ..api.wire import MAX_REQUEST_BYTES
from .controls import dock, toolbar
from .dialogs import (
    embed_dialog,
    python_dialog,
    replay_dialog,
    sweep_dialog,
    table_dialog,
    variance_dialog,
)
from .elements import attributes, text_button
from .frame import frame
from .panels import panels
from .presets import PRESETS
from .progress import progress
from .widgets import Widget

_FILE_MENU = {
    "Run": {
        "save": "Save run",
        "open": "Open…",
        "embed": "Embed…",
        "csv": "Metrics as CSV",
        "python": "Copy as Python",
    },
    "Picture": {
        "png-all": "All three panels",
        "png-input-space": "Input space",
        "png-vector-field": "Vector field",
        "png-transformed-space": "Transformed space",
        "svg-chart": "Chart as SVG",
    },
    "Video": {"film-training": "Record training", "film-flow": "Record the flow"},
}


def live_config() -> dict[str, Any]:
    """What the browser needs in order to run the panels and their controls."""
    return {
        "settings": {name: row.for_browser() | {"name": name} for name, row in SETTINGS.items()},
        "display": Display().model_dump(),
        "formatVersion": FORMAT_VERSION,
        "usualRates": USUAL_RATES,
        "residualLimit": RESIDUAL_LIMIT,
        "maxBatches": MAX_BATCHES,
        "maxBytes": MAX_REQUEST_BYTES,
    }


def playground(root: str) -> html.Div:
    """The whole page. ``root`` is the path that the app is served under."""
    bars = dock(toolbar(), Widget("CompareBar"), Widget("DrawBar"))
    main = html.Main([_welcome(root), bars, panels(), progress()])
    dialogs = [
        sweep_dialog(),
        variance_dialog(),
        replay_dialog(),
        embed_dialog(),
        python_dialog(),
        table_dialog(),
    ]
    return frame(
        "playground", root, live_config() | {"presets": PRESETS}, _actions(), [main, *dialogs]
    )


def _welcome(root: str) -> html.Div:
    """For a visit that names no run; see ``welcome.mjs``."""
    idea = "This network learns a current that carries the points until a line parts the colours. "
    presets = {"overfitting": "Make it overfit", "spiral": "Untangle a spiral"}
    steps = [
        html.A("Start here", href=f"{root}lessons/build-a-field", title="A first, short lesson"),
        *(
            html.A(label, href="?" + PRESETS[name]["link"], **attributes(data_preset=name))
            for name, label in presets.items()
        ),
    ]
    return html.Div(
        [
            html.P([idea, html.A("How it works ↓", href="#how-it-works")]),
            html.Nav(steps, **attributes(aria_label="Next steps")),
        ],
        id="welcome",
        hidden=True,
    )


def _actions() -> list[Any]:
    return [
        Widget("Menu", _presets(), name="presets", label="Presets"),
        Widget("CompareButton"),
        text_button(Widget("SweepName"), "sweep", hint="Train nine values of one setting"),
        html.Span(className="divider"),
        text_button("Share", "share", "link", "Copy a link to what is on screen"),
        Widget("Menu", _file_menu(), name="file", label="File"),
    ]


def _presets() -> html.Div:
    entries = [
        html.Button(
            [html.Strong(preset["title"]), html.Small(preset["note"], className="help")],
            **attributes(data_preset=name),
        )
        for name, preset in PRESETS.items()
    ]
    return html.Div(entries, className="presets")


def _file_menu() -> list[html.Fieldset]:
    return [
        html.Fieldset(
            [html.Legend(title), *(text_button(label, action) for action, label in items.items())],
            className="commands",
        )
        for title, items in _FILE_MENU.items()
    ]
