"""The Flask routes. Everything under ``/api/`` is private to the page."""

from typing import Any

from flask import Blueprint, request
from pydantic import ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from vfnn_core.documents import FileError, explain

from .links import read_link
from .messages import RefusedError, TrainRequest
from .notebook import ScriptRequest, export
from .own_data import OwnData
from .saved_runs import open_file
from .settings import MAX_REQUEST_BYTES
from .streaming import train_chunk
from .uploads import TableChoices, understand

routes = Blueprint("vfnn", __name__)
Json = dict[str, Any]


@routes.get("/healthz")
def health() -> Json:
    return {"status": "ok"}


@routes.route("/api/link", methods=["GET", "POST"])
def link() -> Json:
    body = request.get_data()
    return read_link(request.args, OwnData.model_validate_json(body) if body else None)


@routes.post("/api/table")
def table() -> Json:
    return understand(request.get_data(), TableChoices.model_validate(request.args.to_dict()))


@routes.post("/api/train")
def train() -> Json:
    return train_chunk(TrainRequest.model_validate_json(request.get_data(), strict=True))


@routes.post("/api/script")
def script() -> Json:
    return export(ScriptRequest.model_validate_json(request.get_data(), strict=True))


@routes.post("/api/open")
def open_saved() -> Json:
    return open_file(request.get_data())


@routes.errorhandler(ValidationError)
def invalid(error: ValidationError) -> tuple[Json, int]:
    return {"error": explain(error)}, 400


@routes.errorhandler(FileError)
@routes.errorhandler(RefusedError)
def refused(error: ValueError) -> tuple[Json, int]:
    return {"error": str(error)}, 400


@routes.errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> tuple[Json, int]:
    return {"error": f"body: must be at most {MAX_REQUEST_BYTES // 10**6} MB"}, 413
