"""Builds the Dash app and mounts the routes on its Flask server."""

import mimetypes
from pathlib import Path

from dash import Dash

from .lab.routes import lab_routes
from .page.router import add_pages
from .routes import routes
from .settings import MAX_REQUEST_BYTES

_PACKAGE = Path(__file__).parent
# A wheel renames both folders; see pyproject.toml.
ASSETS = _PACKAGE.with_name("assets" if _PACKAGE.name == "components" else "vfnn_assets")


def create_app() -> Dash:
    mimetypes.add_type("text/javascript", ".mjs")  # Windows may have it registered as plain text
    app = Dash(
        __name__,
        title="Vector Field Neural Networks",
        update_title=None,
        assets_folder=str(ASSETS),
        # Dash would load each module again under a query string. main.mjs imports the rest.
        assets_ignore=r"^(?!main\.mjs$).*\.mjs$",
        use_async=False,
    )
    app.index_string = app.index_string.replace("<html>", '<html lang="en">').replace(
        "{%favicon%}", f'<link rel="icon" href="{app.get_asset_url("logo.svg")}">'
    )
    add_pages(app)
    app.server.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    for blueprint in (routes, lab_routes):
        app.server.register_blueprint(blueprint, url_prefix=app.config.routes_pathname_prefix)
    return app
