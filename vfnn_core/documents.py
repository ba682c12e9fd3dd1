"""Reading versioned JSON files, with a message that names what is wrong."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .words import say

File = TypeVar("File", bound=BaseModel)
_MOST_FAULTS = 1000
"""pydantic lists all or none, and each takes a kilobyte."""
_KINDS = {"vfnn-run", "vfnn-model", "vfnn-hand-in"}


class FileError(ValueError):
    """A saved file cannot be opened. The message completes "it was not opened: …"."""


def read_document(content: bytes, newest: dict[str, int]) -> dict[str, Any]:
    """The JSON object in a file of one of these formats, at a version no newer than is given."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise FileError(say("files.not_json")) from None
    kind = document.get("format") if isinstance(document, dict) else None
    if isinstance(kind, str) and kind in _KINDS - newest.keys():
        raise FileError(say(f"files.other_kind.{kind}"))
    if not isinstance(kind, str) or kind not in newest:
        nouns = f" {say('files.or')} ".join(say(f"files.kinds.{name}") for name in newest)
        raise FileError(say("files.foreign", kinds=nouns))
    version = document.get("format_version")
    if isinstance(version, int) and version > newest[kind]:
        raise FileError(say("files.newer", version=version, newest=newest[kind]))
    return document


def validate(kind: type[File], document: dict[str, Any]) -> File:
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise FileError(say("files.damaged", why=explain(error))) from None


def explain(error: ValidationError) -> str:
    """The first few faults, each after the path of its field."""
    if error.error_count() > _MOST_FAULTS:
        return f"body: has {error.error_count():,} faults"
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))[:80] or 'body'}: {reason(fault)}"
        for fault in error.errors()[:3]
    )


def reason(fault: ErrorDetails) -> str:
    return fault["msg"].removeprefix("Value error, ")
