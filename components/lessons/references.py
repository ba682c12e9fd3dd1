"""Checks the links from a lesson's text to the app's own pages."""

import html
import re
from collections.abc import Iterator, Mapping
from urllib.parse import parse_qsl, unquote, urlsplit

from ..api.links import read_link
from .format import Lesson, Step
from .reading import markup


def broken_links(step: Step, lessons: Mapping[str, Lesson]) -> Iterator[str]:
    """A sentence for each link that names no lesson or step, or has keys that cannot be read."""
    for address in re.findall(r'<a href="(/[^/"][^"]*)"', markup(step)):
        if fault := _fault(html.unescape(address), lessons):
            yield f"the link to {unquote(html.unescape(address))} {fault}"


def _fault(address: str, lessons: Mapping[str, Lesson]) -> str:
    _, _, path, query, _ = urlsplit(address)
    if path == "/":
        problems = read_link(dict(parse_qsl(query)))["problems"]
        return f"has an error. {' '.join(problems)}" if problems else ""
    if not (parts := re.fullmatch(r"/lessons/([^/]+)/?(.*?)/?", unquote(path))):
        return ""
    if not (lesson := lessons.get(parts[1])):
        return "leads to no lesson."
    if parts[2] not in ("", *map(str, range(1, len(lesson.steps) + 1))):
        return f"leads to no page. That lesson has {len(lesson.steps)}."
    return ""
