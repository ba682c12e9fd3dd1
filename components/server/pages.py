"""Gives each address its page.

The browser fetches the page's layout and hands it to Dash; see ``assets/main.mjs``. A callback
would serialise it again for every visitor, and could not start until Dash had.
"""

import gzip
import logging
import os
from collections.abc import Callable
from functools import cache, lru_cache
from threading import Lock
from urllib.parse import unquote

from dash import Dash, html
from flask import Response, request
from plotly.io.json import to_json_plotly

from vfnn_core.words import say

from ..lab.page import lab
from ..lessons.explainer import explainer
from ..lessons.loading import LessonIndex, load_lessons
from ..lessons.pages import lesson_pages
from ..page.frame import frame
from ..page.playground import playground
from ..terminal import plain
from .dash_patches import patch_dash
from .static import packed

_indexes: dict[str | None, LessonIndex] = {}
_loading = Lock()


def fixed_pages(root: str) -> dict[str, html.Div]:
    """By address. ``root`` is the path that the app is served under."""
    return {"": html.Div([playground(root), explainer(root)]), "lab": lab(root)}


def _current_index(folder: str | None) -> LessonIndex:
    """It is read again, and its faults are logged, whenever one of its files has changed."""
    with _loading:
        if folder not in _indexes or _indexes[folder].stale:
            _indexes[folder] = load_lessons(folder or "")
            for fault in _indexes[folder].faults:
                logging.getLogger("vfnn").warning(plain(fault))
        return _indexes[folder]


def _serialiser() -> Callable[[html.Div], bytes]:
    return cache(lambda page: gzip.compress(to_json_plotly(page).encode()))


def add_pages(app: Dash) -> None:
    root, mount = app.get_relative_path("/"), app.config.routes_pathname_prefix
    folder, fixed, serialised = os.environ.get("VFNN_LESSONS"), fixed_pages(root), _serialiser()
    app.layout = html.Div(id="content")

    @lru_cache(maxsize=1)
    def made_from(
        index: LessonIndex,
    ) -> tuple[dict[str, html.Div], Callable[[html.Div], bytes]]:
        return lesson_pages(root, index), _serialiser()

    def exists(path: str) -> bool:
        return path in fixed or path in made_from(_current_index(folder))[0]

    @app.server.get(f"{mount}api/page")
    def layout() -> Response:
        path = unquote(request.args.get("path", "")).strip("/")
        if path in fixed:
            return packed(serialised(fixed[path]), "application/json")
        pages, serialise = made_from(index := _current_index(folder))
        if path in pages:
            return packed(serialise(pages[path]), "application/json")
        fault = index.left_out.get(path.removeprefix("lessons/").split("/")[0])
        return packed(_serialiser()(_missing(root, fault)), "application/json")

    made_from(_current_index(folder))  # before the workers are forked
    patch_dash(app, exists)


def _missing(root: str, fault: str | None) -> html.Div:
    heading = html.H2(say("missing.faulty_lesson") if fault else say("missing.heading"))
    parts = [heading, fault and html.P(fault), html.A(say("missing.back"), href=root)]
    return frame("missing", root, {}, [], [html.Main(parts)])
