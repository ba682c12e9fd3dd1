"""Every refusal is JSON with an ``error`` that names the cause."""

from dash.exceptions import DependencyException
from flask import Flask, Response, jsonify, request
from pydantic import ValidationError
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, RequestEntityTooLarge

from vfnn_core.documents import FileError, explain

from ..api.wire import MAX_REQUEST_BYTES, RefusedError


def explain_errors(server: Flask) -> None:
    too_large = RequestEntityTooLarge(f"body: must be at most {MAX_REQUEST_BYTES // 10**6} MB")
    # Werkzeug cuts a chunked body short at its limit, so one byte more shows that it was too long.
    server.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES + 1
    server.before_request(_refuse_a_long_body)
    handle = server.register_error_handler
    handle(HTTPException, _as_json)
    handle(RequestEntityTooLarge, lambda _: _as_json(too_large))
    handle(ValidationError, lambda error: _as_json(BadRequest(explain(error))))
    handle(DependencyException, lambda _: _as_json(NotFound()))
    for refusal in (FileError, RefusedError):
        handle(refusal, lambda error: _as_json(BadRequest(str(error))))


def _refuse_a_long_body() -> None:
    if len(request.get_data()) > MAX_REQUEST_BYTES:
        raise RequestEntityTooLarge


def _as_json(error: HTTPException) -> Response:
    response = jsonify(error=error.description)
    response.status_code = error.code or 500
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
