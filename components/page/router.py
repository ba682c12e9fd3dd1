"""Gives each address its page."""

import logging

from dash import Dash, Input, Output, dcc, html

from ..lab.page import lab
from ..lessons.loading import load_lessons
from ..lessons.pages import lesson_pages
from .playground import playground


def add_pages(app: Dash) -> None:
    root = app.get_relative_path("/")
    lessons, faults = load_lessons()
    for fault in faults:
        logging.getLogger("vfnn").warning(fault)
    pages = {"": playground(root), "lab": lab(root)} | lesson_pages(root, lessons)
    missing = html.P(["There is no such page. ", html.A("Open the playground.", href=root)])
    app.layout = html.Div([dcc.Location(id="address"), html.Div(id="content")])

    @app.callback(Output("content", "children"), Input("address", "pathname"))
    def show(path: object) -> html.Div | html.P:
        return pages.get(str(path).removeprefix(root.rstrip("/")).strip("/"), missing)
