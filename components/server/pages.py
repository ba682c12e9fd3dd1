"""Gives each address its page.

The browser fetches the page's layout and hands it to Dash; see ``assets/main.mjs``. A callback
would serialise it again for every visitor, and could not start until Dash had.
"""

import gzip
import logging
from functools import cache

from dash import Dash, html
from flask import Response, request
from plotly.io.json import to_json_plotly

from ..lab.page import lab
from ..lessons.explainer import explainer
from ..lessons.format import Lesson
from ..lessons.loading import load_lessons
from ..lessons.pages import lesson_pages
from ..page.frame import frame
from ..page.playground import playground
from .dash_patches import patch_dash
from .static import packed


def all_pages(root: str, lessons: dict[str, Lesson]) -> dict[str, html.Div]:
    """By address. ``root`` is the path that the app is served under."""
    first = html.Div([playground(root), explainer(root)])
    return {"": first, "lab": lab(root)} | lesson_pages(root, lessons)


def add_pages(app: Dash) -> None:
    root, mount = app.get_relative_path("/"), app.config.routes_pathname_prefix
    lessons, faults = load_lessons()
    for fault in faults:
        logging.getLogger("vfnn").warning(fault)
    pages = all_pages(root, lessons)
    apology = [html.H2("There is no such page"), html.A("Open the playground", href=root)]
    missing = frame("missing", root, {}, [], [html.Main(apology)])
    serialised = cache(lambda page: gzip.compress(to_json_plotly(page).encode()))
    app.layout = html.Div(id="content")

    @app.server.get(f"{mount}api/page")
    def layout() -> Response:
        page = pages.get(request.args.get("path", "").strip("/"), missing)
        return packed(serialised(page), "application/json")

    patch_dash(app, pages)
