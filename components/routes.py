"""The Flask routes. Everything under ``/api/`` is private to the page."""

import gzip
import hashlib
import json
from collections.abc import Callable
from threading import Lock
from typing import Any

from cachetools import TTLCache
from flask import Blueprint, Response, request

from vfnn_core.tables.head import read_head

from .links import read_link
from .messages import TrainRequest
from .notebook import ScriptRequest, export
from .own_data import OwnData
from .saved_runs import open_file
from .server.static import packed
from .server.turns import TURNS
from .streaming import is_long, train_chunk
from .uploads import TableChoices, understand

routes = Blueprint("vfnn", __name__)
Json = dict[str, Any]

_CROWD = 2
"""With so many requests waiting, replies have as few keyframes as the page allows."""
_recent: TTLCache[bytes, bytes] = TTLCache(4_000_000, ttl=60, getsizeof=len)
"""A class that opens one link asks for the same chunks. Never holds own data."""
_recent_lock = Lock()


@routes.get("/healthz")
def health() -> Json:
    return {"status": "ok"}


@routes.route("/api/link", methods=["GET", "POST"])
def link() -> Json:
    body = request.get_data()
    return read_link(request.args, OwnData.model_validate_json(body) if body else None)


@routes.post("/api/table")
def table() -> Json:
    content, choices = request.get_data(), TableChoices.model_validate(request.args.to_dict())
    with TURNS.take(long=True):
        return understand(content, choices)


@routes.post("/api/table-head")
def table_head() -> Json:
    content = request.get_data()
    with TURNS.take(long=True):
        grid = read_head(content)
    return {"columns": list(grid.columns), "preview": grid.preview} if grid else {}


@routes.post("/api/train")
def train() -> Response:
    asked = TrainRequest.model_validate_json(request.get_data(), strict=True)
    key = hashlib.sha256(request.get_data()).digest()
    if not (reply := _recall(key)):
        with TURNS.take(long=is_long(asked)) as give_way:
            # A classmate may have been ahead in line.
            reply = _recall(key) or _compute(key, asked, give_way)
    return packed(reply, "application/json")


def _recall(key: bytes) -> bytes | None:
    with _recent_lock:
        return _recent.get(key)


def _compute(key: bytes, asked: TrainRequest, give_way: Callable[[], None]) -> bytes:
    chunk = train_chunk(asked, sparse=TURNS.waiting >= _CROWD, give_way=give_way)
    reply = gzip.compress(json.dumps(chunk).encode(), compresslevel=1)
    if not asked.settings.own and len(reply) < _recent.maxsize / 20:
        with _recent_lock:
            _recent[key] = reply
    return reply


@routes.post("/api/script")
def script() -> Json:
    asked = ScriptRequest.model_validate_json(request.get_data(), strict=True)
    with TURNS.take(long=False):
        return export(asked)


@routes.post("/api/open")
def open_saved() -> Json:
    content = request.get_data()
    with TURNS.take(long=True):
        return open_file(content)
