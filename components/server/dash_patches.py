"""All that reaches into Dash's internals. ``assets/shell/dash.mjs`` is the browser's half."""

import re
from collections.abc import Callable
from posixpath import normpath

from dash import Dash
from dash.fingerprint import check_fingerprint
from flask import Response, abort

from .static import compressed_once

_SUITES = "_dash-component-suites/"
_UNUSED_SCRIPT = r"<script src=[^>]*/dash_table/[^>]*></script>"


def patch_dash(app: Dash, is_page: Callable[[str], bool]) -> None:
    """Static files are compressed and kept, Dash's own beneath the assets as ``libraries/``.

    An address that is no page's gets a 404, and so do callbacks: there are none.
    """
    views, mount = app.server.view_functions, app.config.routes_pathname_prefix
    assets, suites = (_view_name(app, part) for part in ("dash_assets.static", _SUITES))
    send_asset, send_library = compressed_once(views[assets]), compressed_once(views[suites])
    libraries, interpolate = f"{app.config.assets_url_path}/libraries/", app.interpolate_index

    @app.server.get(f"{mount}{libraries}<package>/<path:file>")
    def library(package: str, file: str) -> Response:
        return send_library(package_name=package, fingerprinted_path=check_fingerprint(file)[0])

    def index(scripts: str, **parts: str) -> str:
        scripts = re.sub(_UNUSED_SCRIPT, "", scripts).replace(_SUITES, libraries)
        return interpolate(scripts=scripts, **parts)

    def page(path: str) -> tuple[str, int]:
        return app.index(), 200 if is_page(path.strip("/")) else 404

    views[assets] = lambda filename: send_asset(filename=normpath(filename))
    views[_view_name(app, f"{mount}<path:path>")] = page
    views[_view_name(app, "_dash-update-component")] = lambda: abort(404)
    app.interpolate_index = index  # type: ignore[method-assign, assignment]
    app.index_string = app.index_string.replace("<html>", '<html lang="en">').replace(
        "{%favicon%}", f'<link rel="icon" href="{app.get_asset_url("logo.svg")}">'
    )


def _view_name(app: Dash, part: str) -> str:
    names = [name for name in app.server.view_functions if part in name]
    if len(names) != 1:
        raise RuntimeError(f"Dash has changed: it has no one view for {part}. See {__name__}.")
    return names[0]
