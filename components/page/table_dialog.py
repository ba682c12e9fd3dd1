"""The dialog in which a table is chosen and previewed. ``assets/data/chooser.mjs`` fills it."""

from dash import html

from vfnn_core.experiments.sources import BUNDLED

from .dialogs import dialog
from .elements import attributes, select, text_button

_PLOTS = {"columns": "Two columns", "components": "Two principal components"}


def table_dialog() -> html.Dialog:
    bundled = [
        html.Button(
            name.capitalize(),
            className="text-button",
            value=name,
            **attributes(data_action="bundled"),
        )
        for name in BUNDLED
    ]
    source = html.Div(
        [
            text_button("Choose a file…", "choose-table"),
            html.P("or drop one here: CSV, TSV, text columns or xlsx. No server keeps it."),
            html.Div([html.Span("Or try", className="label"), *bundled], className="buttons"),
        ],
        className="dropzone",
    )
    choices = [
        html.Label([label, select(f"table-{name}", label, options)], className="label")
        for name, label, options in (
            ("label", "Label column", {}),
            ("plot", "Plot", _PLOTS),
            ("x", "Across", {}),
            ("y", "Up", {}),
        )
    ]
    return dialog(
        "table",
        "Your own table",
        [],
        [
            source,
            html.Div(choices, id="table-choices", hidden=True),
            html.Div(
                id="table-preview", tabIndex="0", role="region", **attributes(aria_label="Preview")
            ),
            html.Div(id="table-report", role="status"),
            html.Div(text_button("Use this data", "use-table"), className="buttons"),
        ],
    )
