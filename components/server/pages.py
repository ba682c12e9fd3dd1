"""Gives each address its page.

The browser fetches the page's layout and hands it to Dash; see ``assets/main.mjs``. A callback
would serialise it again for every visitor, and could not start until Dash had.
"""

import gzip
import logging
import os
from functools import cache, lru_cache
from threading import Lock
from urllib.parse import unquote

from dash import Dash, html
from flask import Response, request
from plotly.io.json import to_json_plotly

from vfnn_core.words import CATALOGUE, say, speaking
from vfnn_core.words.languages import languages

from ..lab.page import lab
from ..lessons.explainer import explainer
from ..lessons.loading import LessonIndex, load_lessons
from ..lessons.pages import lesson_pages, own_language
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
    """It is read again, and its faults are logged, whenever one of its files has changed.

    It serves every language, so it is read in English, whoever asks first.
    """
    with _loading, speaking(CATALOGUE):
        if folder not in _indexes or _indexes[folder].stale:
            _indexes[folder] = load_lessons(folder or "")
            for fault in _indexes[folder].faults:
                logging.getLogger("vfnn").warning(plain(fault))
        return _indexes[folder]


def _serialise(page: html.Div) -> bytes:
    return gzip.compress(to_json_plotly(page).encode())


class _Pages(dict[str, html.Div]):
    """By address. Each is serialised once."""

    def __init__(self, pages: dict[str, html.Div]) -> None:
        super().__init__(pages)
        self.serialised = cache(_serialise)


def add_pages(app: Dash) -> None:
    root, mount = app.get_relative_path("/"), app.config.routes_pathname_prefix
    folder, known = os.environ.get("VFNN_LESSONS"), languages()
    app.layout = html.Div(id="content")
    for fault in known.faults:
        logging.getLogger("vfnn").warning(plain(fault))

    @cache
    def fixed_in(code: str) -> _Pages:
        with speaking(known.catalogues[code]):
            return _Pages(fixed_pages(root))

    @lru_cache(maxsize=len(known.catalogues))
    def lessons_in(code: str, index: LessonIndex) -> _Pages:
        with speaking(known.catalogues[code]):
            return _Pages(lesson_pages(root, index))

    def holder(code: str, path: str) -> _Pages:
        return (
            fixed_in(code) if path in fixed_in("en") else lessons_in(code, _current_index(folder))
        )

    @app.server.get(f"{mount}api/page")
    def layout() -> Response:
        """``lang`` lists the visitor's wishes, in which "*" stands for the lesson's own."""
        path = unquote(request.args.get("path", "")).strip("/")
        own = "" if path in fixed_in("en") else own_language(_current_index(folder), path)
        wishes = request.args.get("lang", "*")[:500].replace("*", own)
        catalogue = known.closest(wishes.split(","))
        if path in (pages := holder(catalogue["language"]["code"], path)):
            return packed(pages.serialised(pages[path]), "application/json")
        fault = _current_index(folder).left_out.get(path.removeprefix("lessons/").split("/")[0])
        with speaking(catalogue):
            return packed(_serialise(_missing(root, fault)), "application/json")

    for path in "", "lessons":  # before the workers are forked
        (pages := holder("en", path)).serialised(pages[path])
    patch_dash(app, lambda path: path in holder("en", path))


def _missing(root: str, fault: str | None) -> html.Div:
    heading = html.H2(say("missing.faulty_lesson") if fault else say("missing.heading"))
    parts = [heading, fault and html.P(fault), html.A(say("missing.back"), href=root)]
    return frame("missing", root, {}, [], [html.Main(parts)])
