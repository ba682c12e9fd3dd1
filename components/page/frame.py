"""What every page has: the header, and the configuration for the browser."""

import json
from typing import Any

from dash import html

from .elements import attributes, icon_button

_LINKS = {
    "playground": ("Playground", ""),
    "lessons": ("Lessons", "lessons"),
    "lab": ("Lab", "lab"),
}


def frame(
    name: str, root: str, config: dict[str, Any], actions: list[Any], body: list[Any]
) -> html.Div:
    """A whole page. The browser runs ``assets/pages/<name>.mjs`` once it is laid out.

    ``root`` is the path that the app is served under, and ``actions`` go into the header.
    """
    links = [
        html.A(
            label,
            href=root + path,
            **attributes(aria_current=str(page in (name, f"{name}s")).lower()),
        )
        for page, (label, path) in _LINKS.items()
    ]
    present = icon_button("screen", "Present", "present", "Present: larger, for a lecture hall")
    theme = icon_button("theme", "Theme", "theme", "Light or dark")
    header = html.Header(
        [
            html.H1("Vector Field Neural Networks"),
            html.Nav(links, **attributes(aria_label="Pages")),
            html.Div([*actions, present, theme], className="actions"),
        ]
    )
    settings = json.dumps(config | {"page": name, "root": root})
    return html.Div([header, *body], id=name, className="page", **attributes(data_config=settings))
