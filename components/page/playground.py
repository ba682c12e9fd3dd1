"""The playground, put together."""

import json

from dash import html

from ..settings import MAX_BATCHES, SETTINGS
from .controls import toolbar
from .elements import attributes, icon_button, text_button
from .panels import panels
from .progress import progress


def playground(root: str) -> html.Div:
    """The whole page. ``root`` is the path that the app is served under."""
    config = {
        "root": root,
        "settings": {name: setting.for_browser() for name, setting in SETTINGS.items()},
        "maxBatches": MAX_BATCHES,
    }
    notices = html.Div(id="notices", role="status")
    return html.Div(
        [_header(), html.Main([toolbar(), notices, panels(), progress()])],
        id="playground",
        **attributes(data_config=json.dumps(config)),
    )


def _header() -> html.Header:
    return html.Header(
        [
            html.H1("Vector Field Neural Networks"),
            html.P("A learned flow carries the data until a straight line separates it."),
            html.Div(
                [
                    text_button("Present", "present", "screen", "Larger text, for a lecture hall"),
                    icon_button("theme", "Theme", "theme", "Light or dark"),
                ],
                className="actions",
            ),
        ]
    )
