"""All that reaches into Dash's internals. ``assets/shell/dash.mjs`` is the browser's half."""

import re
from collections.abc import Callable
from typing import Any

from dash import Dash
from dash.fingerprint import check_fingerprint
from flask import abort

_SUITES = "_dash-component-suites/"
_UNUSED_SCRIPT = r"<script src=[^>]*/(dash_table/|dcc/|polyfill@)[^>]*></script>"
"""No page has a table or a core component, and no supported browser needs the polyfills."""


def patch_dash(app: Dash, is_page: Callable[[str], bool]) -> None:
    """Dash's own files are served beneath the assets, as ``libraries/``, under their plain names.

    An address that is no page's gets a 404, and so do callbacks: there are none.
    """
    views, mount = app.server.view_functions, app.config.routes_pathname_prefix
    send_library = views[_view_name(app, _SUITES)]
    libraries, interpolate = f"{app.config.assets_url_path}/libraries/", app.interpolate_index

    @app.server.get(f"{mount}{libraries}<package>/<path:file>")
    def library(package: str, file: str) -> Any:
        if check_fingerprint(file)[1]:  # or one file would have countless addresses
            abort(404)
        return send_library(package_name=package, fingerprinted_path=file)

    def index(scripts: str, **parts: str) -> str:
        scripts = re.sub(
            f'{_SUITES}([^"]+)',
            lambda found: libraries + check_fingerprint(found[1])[0],
            re.sub(_UNUSED_SCRIPT, "", scripts),
        )
        return interpolate(scripts=scripts, **parts)

    def page(path: str) -> tuple[str, int]:
        return app.index(), 200 if is_page(path.strip("/")) else 404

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
