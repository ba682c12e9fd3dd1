"""``show``: the playground in a notebook's cell.

Dash gives a cell a port and no query. So each cell has a port of its own, by which the server
knows what to open there. That keeps the cells' stored work apart, too.
"""

import socket
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from dash import Dash, jupyter_dash
from flask import redirect, request

from vfnn_core.documents import FileError

from ..api.display import Display
from ..api.links import read_link
from ..api.saved_models import open_with_points
from ..api.wire import Json, RefusedError
from ..application import create_app
from .subject import subject_of

_HOST = "127.0.0.1"
_opened: dict[int, Json] = {}
"""By port."""


def show(
    link_or_model: Any = "", X: Any = None, y: Any = None, *, height: int = 650, **keys: Any
) -> None:
    """Open the live playground below the cell. It runs for as long as the kernel does.

    Parameters
    ----------
    link_or_model
        A link, its query or a dict of its keys. Or a fitted model of two features, as ``plot``
        takes it: that opens paused, and Play trains it on.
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
    with socket.create_server((_HOST, 0)) as probe:
        port = probe.getsockname()[1]
    _opened[port] = opened
    jupyter_dash.run_app(_app(), "inline", height=height, host=_HOST, port=port)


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
            raise TypeError("X and y go with a fitted model. A link names its own data.")
        return link
    if settings := keys.keys() - Display.model_fields:
        raise ValueError(f"A model brings its own settings, so leave out {', '.join(settings)}.")
    subject = subject_of(source, X, y)
    try:
        file = subject.model._to_file(subject.classes)
        opened = open_with_points(file, subject.X, subject.y, subject.features)
    except FileError as error:
        raise ValueError(f"The model cannot be shown: {error}. plot can draw it.") from None
    return opened | {"display": link["display"]}


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(int(value) if isinstance(value, bool | np.bool_) else value)


@cache
def _app() -> Dash:
    app = create_app(prefix="")

    @app.server.before_request
    def open_the_cells_run() -> Any:
        if request.path == "/" and not request.args:
            return redirect("?cell")
        if request.path == "/api/link" and "cell" in request.args:
            return _opened[int(request.environ["SERVER_PORT"])]
        return None

    return app
