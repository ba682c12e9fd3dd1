"""The Flask routes. Everything under ``/api/`` is private to the page."""

import gzip
import hashlib
import json
from collections.abc import Callable
from threading import Lock

from cachetools import TTLCache
from flask import Blueprint, Response, request

from vfnn_core.experiments.sources import BUNDLED, bundled_csv

from ..api.messages import TrainRequest
from ..api.requests import REQUESTS
from ..api.training import WORK_SECONDS, is_costly, is_long, train_chunk
from ..api.wire import Json, RefusedError
from .costly import train_apart
from .readers import is_slow, read_apart
from .static import packed
from .turns import TURNS

routes = Blueprint("vfnn", __name__)

_recent: TTLCache[bytes, bytes] = TTLCache(4_000_000, ttl=60, getsizeof=len)
"""A class that opens one link asks for the same chunks. Never holds own data."""
_recent_lock = Lock()


@routes.get("/healthz")
def health() -> Json:
    return {"status": "ok"}


@routes.route("/api/link", methods=["GET", "POST"])
def link() -> Json:
    return REQUESTS["link"](request.get_data(), request.args)


def _in_turn(name: str) -> Json:
    body, query = request.get_data(), request.args.to_dict()
    if table := query.get("bundled", "").replace("_", " "):
        if table not in BUNDLED:
            raise RefusedError(f"bundled: must be one of {', '.join(BUNDLED)}")
        body = bundled_csv(table)
    elif is_slow(name, body):
        return read_apart(name, body, query)
    with TURNS.take(long=name not in ("script", "final")):
        return REQUESTS[name](body, query)


for _name in REQUESTS.keys() - {"link", "train"}:
    routes.add_url_rule(
        f"/api/{_name}", _name, _in_turn, defaults={"name": _name}, methods=["POST"]
    )


@routes.post("/api/train")
def train() -> Response:
    asked = TrainRequest.parse(request.get_data())
    key = hashlib.sha256(request.get_data()).digest()
    reply = _recall(key)
    if not reply and is_costly(asked):
        reply = _keep(key, asked, train_apart(key, asked))
    if not reply:
        with TURNS.take(long=is_long(asked)) as give_way:
            # A classmate may have been ahead in line.
            reply = _recall(key) or _keep(key, asked, _compute(asked, give_way))
    return packed(reply, "application/json")


def _recall(key: bytes) -> bytes | None:
    with _recent_lock:
        return _recent.get(key)


def _compute(asked: TrainRequest, give_way: Callable[[], None]) -> Json:
    seconds = WORK_SECONDS if is_long(asked) else 2 * WORK_SECONDS  # rather than be asked again
    if not (asked.at_least_every or TURNS.crowded):  # only its end is waited for
        seconds = 5 * WORK_SECONDS
    return train_chunk(asked, seconds, sparse=TURNS.crowded, give_way=give_way)


def _keep(key: bytes, asked: TrainRequest, chunk: Json) -> bytes:
    reply = gzip.compress(json.dumps(chunk).encode(), compresslevel=1)
    if not asked.settings.own and len(reply) < _recent.maxsize / 20:
        with _recent_lock:
            _recent[key] = reply
    return reply
