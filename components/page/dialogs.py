"""What opens over a page."""

from typing import Any

from dash import html

from vfnn_core.experiments.sources import BUNDLED
from vfnn_core.words import say

from ..api.display import HIDEABLE, PANELS
from .widgets import Widget


def dialog(name: str, title: str, *body: Any, always: bool = False) -> Widget:
    return Widget("Dialog", list(body), name=name, title=title, always=always)


def study_dialog(name: str) -> Widget:
    """See ``assets/studies/``."""
    return dialog(name, say(f"{name}.title"), Widget(name.title()))


def embed_dialog() -> Widget:
    choices = Widget("Embedding", panels=PANELS, parts=HIDEABLE)
    return dialog("embed", say("embed.title"), html.P(say("embed.purpose")), choices)


def table_dialog(*, all_columns: bool = False) -> Widget:
    chooser = Widget("TableChooser", bundled=BUNDLED, allColumns=all_columns)
    return dialog("table", say("upload.title"), chooser, always=True)
