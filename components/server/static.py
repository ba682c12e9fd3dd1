"""Scripts and styles are compressed once, and kept by the browser until they change."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from posixpath import normpath
from threading import Lock

from dash import Dash
from dash.fingerprint import check_fingerprint
from flask import Response, current_app, request

_FOREVER = "public, max-age=31536000, immutable"
_SUITES = "_dash-component-suites/"
_UNUSED_SCRIPT = re.compile(r"<script src=[^>]*/dash_table/[^>]*></script>")


def digest(folder: Path) -> str:
    """It goes into every static address, which covers files that load each other too."""
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".mjs", ".css", ".svg"))
    libraries = f"{version('dash')} {version('plotly')}".encode()
    return hashlib.sha256(libraries + b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


def packed(body: bytes, mimetype: str | None, cache_control: str = "no-cache") -> Response:
    """A response from a gzipped body."""
    headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
    if request.accept_encodings["gzip"]:
        return Response(body, headers=headers | {"Content-Encoding": "gzip"}, mimetype=mimetype)
    return Response(gzip.decompress(body), headers=headers, mimetype=mimetype)


def serve_static_files(app: Dash) -> None:
    """Dash's own scripts move beneath the assets, as ``libraries/``."""
    views = app.server.view_functions
    assets = next(name for name in views if name.endswith("dash_assets.static"))
    read_asset = _once(views[assets])
    read_library = _once(next(view for name, view in views.items() if _SUITES in name))
    libraries = f"{app.config.assets_url_path}/libraries/"

    views[assets] = lambda filename: packed(*read_asset(filename=normpath(filename)), _FOREVER)

    @app.server.get(f"{app.config.routes_pathname_prefix}{libraries}<package>/<path:file>")
    def library(package: str, file: str) -> Response:
        path, _ = check_fingerprint(file)
        return packed(*read_library(package_name=package, fingerprinted_path=path), _FOREVER)

    interpolate = app.interpolate_index

    def index(scripts: str, **parts: str) -> str:
        scripts = _UNUSED_SCRIPT.sub("", scripts).replace(_SUITES, libraries)
        return interpolate(scripts=scripts, **parts)

    app.interpolate_index = index  # type: ignore[method-assign, assignment]


def compress_ahead(app: Dash) -> None:
    """plotly.js takes long enough to hold up the first visitors' runs."""
    plotly = "libraries/plotly/package_data/plotly.min.js"
    app.server.test_client().head(f"/{app.config.assets_url_path}/{plotly}")


def _once(view: Callable[..., Response]) -> Callable[..., tuple[bytes, str | None]]:
    lock = Lock()  # or a class that arrives together would each compress plotly.js

    @cache
    def read(**where: str) -> tuple[bytes, str | None]:
        # In a request of its own, since the visitor's may ask for a range or a 304.
        with current_app.test_request_context(), view(**where) as response:
            response.direct_passthrough = False
            return gzip.compress(response.get_data()), response.mimetype

    def read_in_turn(**where: str) -> tuple[bytes, str | None]:
        with lock:
            return read(**where)

    return read_in_turn
