"""Answers each request in its own language."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_accept_header

from vfnn_core.words import speaking
from vfnn_core.words.languages import languages


def in_each_language(app: WSGIApplication) -> WSGIApplication:
    """The page names its language in ``Accept-Language``."""
    known = languages()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        wishes = parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:500])
        with speaking(known.closest(wishes.values())):
            return app(environ, start_response)

    return answer
