"""The dialog in which a table is chosen and previewed. ``assets/data/chooser.mjs`` fills it."""

from dash import html

from vfnn_core.experiments.sources import BUNDLED

from .dialogs import dialog
from .elements import attributes, select, text_button

_PLOTS = {"columns": "Two columns", "components": "Principal components"}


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
            html.P("or drop one here: CSV, a spreadsheet, ARFF or LIBSVM. No server keeps it."),
            html.Div([html.Span("Or try", className="label"), *bundled], className="buttons"),
        ],
        className="dropzone",
    )
    choices = [
        html.Label([label, select(f"table-{name}", label, options)], className="label")
        for name, label, options in (
            ("sheet", "Sheet", {}),
            ("label", "Label column", {}),
            ("plot", "Plot", _PLOTS),
            ("x", "Across", {}),
            ("y", "Up", {}),
        )
    ]
    boxes = [
        html.Label(label, id=f"table-{name}", className="checkbox")
        for name, label in (("text", "Encode text columns"), ("gaps", "Fill gaps"))
    ]
    return dialog(
        "table",
        "Your own table",
        [],
        [
            source,
            html.Div([*choices, *boxes], id="table-choices", hidden=True),
            html.Div(
                id="table-preview", tabIndex="0", role="region", **attributes(aria_label="Preview")
            ),
            html.Div(id="table-report", role="status"),
            html.Div(text_button("Use this data", "use-table"), className="buttons"),
        ],
    )
