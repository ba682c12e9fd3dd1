"""What every page has: the header, and the configuration for the browser."""

import json
from typing import Any

from dash import html

from vfnn_core.words import CATALOGUE, say

from .elements import attributes, icon_button

FIRST_LESSON = "lessons/neuron"
_LINKS = {"playground": "", "lessons": "lessons", "lab": "lab"}


def frame(
    name: str, root: str, config: dict[str, Any], actions: list[Any], body: list[Any]
) -> html.Div:
    """A whole page. The browser runs ``assets/pages/<name>.mjs`` once it is laid out.

    ``root`` is the path that the app is served under, and ``actions`` go into the header.
    """
    links = [
        html.A(
            say(f"header.links.{page}"),
            href=root + path,
            **attributes(aria_current=str(page in (name, f"{name}s")).lower()),
        )
        for page, path in _LINKS.items()
    ]
    present = icon_button("screen", say("header.present"), "present", say("header.present_hint"))
    theme = icon_button("theme", say("header.theme"), "theme", say("header.theme_hint"))
    header = html.Header(
        [
            html.H1(say("header.title")),
            html.Nav(links, **attributes(aria_label=say("header.pages"))),
            html.Div([*actions, present, theme], className="actions"),
        ]
    )
    settings = json.dumps(config | {"page": name, "root": root, "words": CATALOGUE})
    return html.Div([header, *body], id=name, className="page", **attributes(data_config=settings))
