"""Scripts and styles are compressed once, and kept by the browser until they change."""

import gzip
import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from dash import Dash
from flask import Response, current_app, request

_FOREVER = "public, max-age=31536000, immutable"
_STATIC = (".mjs", ".js", ".css", ".svg")


def digest(folder: Path) -> str:
    """It goes into every static address, which covers files that load each other too."""
    files = sorted(path for path in folder.rglob("*") if path.suffix in _STATIC)
    libraries = f"{version('dash')} {version('plotly')}".encode()
    return hashlib.sha256(libraries + b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


def packed(body: bytes, mimetype: str | None, cache_control: str = "no-cache") -> Response:
    """A response from a gzipped body."""
    headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
    if request.accept_encodings["gzip"]:
        return Response(body, headers=headers | {"Content-Encoding": "gzip"}, mimetype=mimetype)
    return Response(gzip.decompress(body), headers=headers, mimetype=mimetype)


def compress_ahead(app: Dash) -> None:
    """plotly.js takes long enough to hold up the first visitors' runs."""
    plotly = "libraries/plotly/package_data/plotly.min.js"
    app.server.test_client().head(f"/{app.config.assets_url_path}/{plotly}")


def compressed_once(view: Callable[..., Response]) -> Callable[..., Response]:
    lock = Lock()  # or a class that arrives together would each compress plotly.js

    @cache
    def read(**where: str) -> tuple[bytes, str | None]:
        # In a request of its own, since the visitor's may ask for a range or a 304.
        with current_app.test_request_context(), view(**where) as response:
            response.direct_passthrough = False
            return gzip.compress(response.get_data()), response.mimetype

    def send(**where: str) -> Response:
        with lock:
            body, mimetype = read(**where)
        return packed(body, mimetype, _FOREVER)

    return send


def shortcut(app: WSGIApplication) -> WSGIApplication:
    """Repeats a reply that never changes without going through Flask. A page asks for over 100."""
    replies: LRUCache[object, tuple[list[tuple[str, str]], bytes]] = LRUCache(1000)
    lock = Lock()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET" or "/assets/" not in environ["PATH_INFO"]:
            return app(environ, start_response)
        key = environ["PATH_INFO"], environ.get("HTTP_ACCEPT_ENCODING")
        with lock:
            reply = replies.get(key)
        if not reply:
            response = Response.from_app(app, environ, buffered=True)
            if response.headers.get("Cache-Control") != _FOREVER or not response.content_encoding:
                return response(environ, start_response)
            with lock:  # the body is ``compressed_once``'s own, so it takes no more room
                reply = replies[key] = response.headers.to_wsgi_list(), response.get_data()
        start_response("200 OK", list(reply[0]))
        return [reply[1]]

    return answer
