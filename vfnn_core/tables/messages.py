"""The error that refuses a table, and the wording that errors and notes share."""

from collections.abc import Sequence
from typing import Any

from ..words import say


class TableError(ValueError):
    """A table cannot be used. The message names the cause and the way out.

    ``outline`` holds as much as was understood, for the page: ``sheets``, ``sheet``, ``columns``,
    ``preview``, ``label``, ``task``, ``numeric`` and ``features``.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.outline: dict[str, Any] = {}


def counted(count: int, noun: str) -> str:
    return say(f"counts.{noun}", count=count)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def listed(items: Sequence[str], most: int = 8) -> str:
    first, rest = ", ".join(items[:most]), len(items) - most
    return say("tables.and_more", first=first, rest=rest) if rest > 0 else first


def named(names: Sequence[str]) -> str:
    return listed([quoted(name) for name in names])
