"""Gives each address its page."""

from dash import Dash, Input, Output, dcc, html

from .playground import playground


def add_pages(app: Dash) -> None:
    root = app.get_relative_path("/")
    pages = {"": playground(root)}
    missing = html.P(["There is no such page. ", html.A("Open the playground.", href=root)])
    app.layout = html.Div([dcc.Location(id="address"), html.Div(id="content")])

    @app.callback(Output("content", "children"), Input("address", "pathname"))
    def show(path: object) -> html.Div | html.P:
        return pages.get(str(path).removeprefix(root.rstrip("/")).strip("/"), missing)
