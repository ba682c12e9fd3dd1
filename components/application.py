"""Builds the Dash app and mounts the routes on its Flask server."""

import mimetypes
import os

from dash import Dash
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from vfnn_core.words import say

from .paths import ASSETS
from .server.errors import explain_errors
from .server.headers import add_security_headers
from .server.lab_routes import lab_routes
from .server.pages import add_pages
from .server.routes import routes
from .server.speaking import in_each_language
from .server.static import digest, keep_static_files


def create_app(prefix: str | None = None) -> Dash:
    """``prefix`` is the path to serve under, by default $VFNN_PREFIX."""
    for ending in (".mjs", ".js"):  # Windows may have them registered as plain text
        mimetypes.add_type("text/javascript", ending)
    prefix = (os.environ.get("VFNN_PREFIX", "") if prefix is None else prefix).strip("/")
    app = Dash(
        __name__,
        title=say("header.title"),
        update_title=None,
        assets_folder=str(ASSETS),
        assets_url_path=f"assets/{digest(ASSETS)}",
        # Dash would load each module again under a query string. main.mjs imports the rest.
        assets_ignore=r"^(?!main\.mjs$).*\.mjs$",
        requests_pathname_prefix=f"/{prefix}/" if prefix else None,
        use_async=False,
    )
    server = app.server
    for blueprint in (routes, lab_routes):
        server.register_blueprint(blueprint, url_prefix=app.config.routes_pathname_prefix)
    add_pages(app)
    explain_errors(server)
    add_security_headers(app)
    server.wsgi_app = in_each_language(server.wsgi_app)
    server.wsgi_app = keep_static_files(server.wsgi_app, f"/{app.config.assets_url_path}/")
    if prefix:  # it answers with and without, so the proxy in front may strip it or pass it on
        server.wsgi_app = DispatcherMiddleware(server.wsgi_app, {f"/{prefix}": server.wsgi_app})
    return app
