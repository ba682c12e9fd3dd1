"""Scripts and styles are compressed once, and kept by the browser until they change."""

import gzip
import hashlib
from collections.abc import Iterable
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from posixpath import normpath
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache, cached
from dash import Dash
from flask import Response, request
from werkzeug import Client
from werkzeug.http import parse_accept_header

PLOTLY = "plotly/package_data/plotly.min.js"
_KEPT_BYTES = 20_000_000
"""Several times all the files. Where case does not matter, one file has many addresses."""
_FOREVER = "public, max-age=31536000, immutable"
_REPLACED = {"Accept-Ranges", "Cache-Control", "Content-Length", "Date", "ETag", "Last-Modified"}
_STATIC = (".mjs", ".js", ".css", ".svg")


def digest(folder: Path) -> str:
    """It goes into every static address, which covers files that load each other too."""
    files = sorted(path for path in folder.rglob("*") if path.suffix in _STATIC)
    libraries = f"{version('dash')} {version('plotly')}".encode()
    return hashlib.sha256(libraries + b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


def packed(body: bytes, mimetype: str) -> Response:
    """A response from a gzipped body."""
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.accept_encodings["gzip"]:
        return Response(body, headers=headers | {"Content-Encoding": "gzip"}, mimetype=mimetype)
    return Response(gzip.decompress(body), headers=headers, mimetype=mimetype)


def compress_ahead(app: Dash) -> None:
    """plotly.js takes long enough to hold up a class's runs."""
    app.server.test_client().head(f"/{app.config.assets_url_path}/libraries/{PLOTLY}")


def keep_static_files(app: WSGIApplication, folder: str) -> WSGIApplication:
    """Answers for the files under ``folder`` without Flask, since a page asks for over 100."""
    lock = Lock()  # or a class that arrives together would each compress the same file

    @cached(LRUCache(_KEPT_BYTES, getsizeof=lambda reply: len(reply[1])))
    def read(path: str) -> tuple[list[tuple[str, str]], bytes]:
        # In a request of its own, since the visitor's may ask for a range or a 304.
        with Client(app).get(environ_overrides={"PATH_INFO": path}) as response:
            if response.status_code != HTTPStatus.OK:
                raise FileNotFoundError(path)
            headers = [(name, value) for name, value in response.headers if name not in _REPLACED]
            headers += [("Cache-Control", _FOREVER), ("Vary", "Accept-Encoding")]
            return headers, gzip.compress(response.data)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        method, path = environ["REQUEST_METHOD"], normpath(environ["PATH_INFO"])
        if method not in ("GET", "HEAD") or not path.startswith(folder):
            return app(environ, start_response)
        try:
            with lock:
                headers, body = read(path)
        except FileNotFoundError:
            return app(environ, start_response)
        if parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING"))["gzip"]:
            headers = [*headers, ("Content-Encoding", "gzip")]
        else:
            body = gzip.decompress(body)
        start_response("200 OK", [*headers, ("Content-Length", str(len(body)))])
        return [body] if method == "GET" else []

    return answer
