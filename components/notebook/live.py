"""``show``: the playground in a notebook's cell.

One server in the kernel serves each cell under a path of its own, which says what to open there.
"""

import logging
import secrets
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from string import Template
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

import numpy as np
from dash import jupyter_dash
from flask import request
from waitress import create_server
from werkzeug.exceptions import NotFound

from vfnn_core.documents import FileError

from ..api.display import Display
from ..api.links import read_link
from ..api.saved_models import open_with_points
from ..api.wire import Json, RefusedError
from ..application import create_app
from .subject import subject_of

_opened: dict[str, Json] = {}
"""By the cell's path. ``storage.mjs`` keeps the cells' stored work apart by it, too."""

# Only the browser knows Jupyter's address, and whether jupyter-server-proxy answers there.
_FRAME = Template("""\
<iframe id="$cell" title="Playground" width="100%" height="$height" style="border: 0"></iframe>
<script>(async () => {
  const config = document.getElementById("jupyter-config-data")?.textContent;
  const base = config ? JSON.parse(config).baseUrl : document.body.dataset.baseUrl;
  const proxied = base + "proxy/$port/$cell/";
  const answer = base && (await fetch(proxied + "healthz").catch(() => null));
  const root = answer?.ok ? proxied : "http://127.0.0.1:$port/$cell/";
  for (const frame of document.querySelectorAll("#$cell")) frame.src = root + "?cell";
})()</script>""")


def show(
    link_or_model: Any = "", X: Any = None, y: Any = None, *, height: int = 650, **keys: Any
) -> None:
    """Open the live playground below the cell. It runs for as long as the kernel does.

    Parameters
    ----------
    link_or_model
        A link, its query or a dict of its keys. Or a fitted model of two features, or a regressor
        of one, as ``plot`` takes it: that opens paused, and Play trains it on.
    X, y
        A model's points.
    height
        In pixels.
    **keys
        More of a link's keys, such as ``dataset="circles"`` or ``overlay="curl"``.
    """
    opened = opening(link_or_model, X, y, keys)
    if not jupyter_dash.active:
        raise RuntimeError("show needs a notebook. Outside one, run vfnn serve, or use plot.")
    cell = f"cell-{secrets.token_hex(16)}"  # others on this machine cannot guess it
    _opened[cell] = opened
    if jupyter_dash.in_colab:
        from google.colab import output  # type: ignore[import-not-found]

        output.serve_kernel_port_as_iframe(_port(), path=f"/{cell}/?cell", height=height)
    else:
        from IPython.display import display_html

        frame = _FRAME.substitute(cell=cell, port=_port(), height=height)
        display_html(frame, raw=True)


def opening(source: Any, X: Any, y: Any, keys: Mapping[str, Any]) -> Json:
    """What the page is sent in place of a link's reading."""
    if isinstance(source, str):
        query = urlsplit(source).query if "?" in source or "://" in source else source
        source = dict(parse_qsl(query, keep_blank_values=True))
    is_link = isinstance(source, Mapping)
    given = {"embed": True, **(source if is_link else {}), **keys}
    try:
        link = read_link({key: _as_text(value) for key, value in given.items()}, strict=True)
    except RefusedError as error:
        raise ValueError(f"{error}.") from None
    if is_link:
        if X is not None:
            raise TypeError(
                "X and y can be given only with a fitted model. A link names its own data."
            )
        return link
    if settings := keys.keys() - Display.model_fields:
        raise ValueError(f"A model has its own settings, so leave out {', '.join(settings)}.")
    subject = subject_of(source, X, y)
    try:
        file = subject.model.to_file(classes=subject.classes)
        opened = open_with_points(file, subject.X, subject.y, [*subject.features, subject.target])
    except FileError as error:
        raise ValueError(f"The model cannot be shown: {error}. plot can draw it.") from None
    return opened | {"display": link["display"]}


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(int(value) if isinstance(value, bool | np.bool_) else value)


@cache
def _port() -> int:
    """The server's. The first call starts it."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page load always queues a few
    server = create_server(_serve, host="127.0.0.1", port=0)
    Thread(target=server.run, daemon=True).start()
    return int(server.effective_port)


def _serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if (cell := shift_path_info(environ)) not in _opened:
        return NotFound("Run the cell again.")(environ, start_response)
    return _app(environ.get("HTTP_X_FORWARDED_PREFIX", ""), cell)(environ, start_response)


@lru_cache(maxsize=8)
def _app(proxy: str, cell: str) -> WSGIApplication:
    """``proxy`` is the path that a proxy in front has taken off the address."""
    server = create_app(f"{proxy}/{cell}").server

    @server.before_request
    def open_the_cells_run() -> Json | None:
        return _opened[cell] if request.path == "/api/link" and "cell" in request.args else None

    return server
