"""What every page has: the header, and the configuration for the browser."""

import json
from typing import Any

from dash import html

from vfnn_core.words import SPOKEN, say
from vfnn_core.words.languages import languages

from .elements import attributes, icon_button, text_button
from .widgets import Widget

FIRST_LESSON = "lessons/neuron"
_LINKS = {"playground": "", "lessons": "lessons", "lab": "lab"}
ENGINE_WORDS = ("tables", "counts")
"""The sections of the catalogue that only Python reads."""
_READ_ONLY_BY = dict.fromkeys(ENGINE_WORDS, "") | {"lab": "lab", "course": "lessons"}
_READ_ONLY_BY |= dict.fromkeys(("lesson", "exercise", "graph", "hand_in", "scorm"), "lesson")
"""No other page is sent them."""


def language_menu() -> Widget:
    theme = text_button(say("header.theme"), "theme", "theme", say("header.theme_hint"))
    listed = [
        {key: each["language"][key] for key in ("code", "name", "translator")}
        for each in languages().catalogues.values()
    ]
    return Widget("LanguageMenu", theme, languages=listed)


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
    menu = None if config.get("alone") else language_menu()  # there, the header is not shown
    header = html.Header(
        [
            html.H1(say("header.title")),
            html.Nav(links, **attributes(aria_label=say("header.pages"))),
            html.Div([*actions, present, menu], className="actions"),
        ]
    )
    words = {
        key: part for key, part in SPOKEN.get().items() if _READ_ONLY_BY.get(key, name) == name
    }
    settings = json.dumps(config | {"page": name, "root": root, "words": words})
    return html.Div([header, *body], id=name, className="page", **attributes(data_config=settings))
