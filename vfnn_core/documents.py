"""Reading versioned JSON files, with a message that names what is wrong."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

File = TypeVar("File", bound=BaseModel)
_MOST_FAULTS = 1000
"""pydantic lists all or none, and each takes a kilobyte."""
_USES = {
    "vfnn-run": "a saved run, which the playground's File → Open takes. "
    "There, File → Copy as Python gives its model",
    "vfnn-model": "a saved model, which VFNNClassifier.load and the playground's File → Open take",
    "vfnn-hand-in": "homework, which its lesson's page and vfnn grade take",
}
"""What to do with a file that was given in another's place."""


class FileError(ValueError):
    """A saved file cannot be opened. The message completes "it was not opened: …"."""


def read_document(content: bytes, newest: dict[str, int]) -> dict[str, Any]:
    """The JSON object in a file of one of these formats, at a version no newer than is given."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise FileError("it is not JSON, or it has been cut short") from None
    kind = document.get("format") if isinstance(document, dict) else None
    if isinstance(kind, str) and kind in _USES.keys() - newest:
        raise FileError(f"it is {_USES[kind]}")
    if not isinstance(kind, str) or kind not in newest:
        nouns = " or ".join(name.removeprefix("vfnn-") for name in newest)
        raise FileError(f"it is not a {nouns} that vfnn saved")
    version = document.get("format_version")
    if isinstance(version, int) and version > newest[kind]:
        raise FileError(
            f"it is from a newer version of vfnn (format {version}; this one reads up to "
            f"{newest[kind]}). Upgrade vfnn to open it"
        )
    return document


def validate(kind: type[File], document: dict[str, Any]) -> File:
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise FileError(f"it is damaged ({explain(error)})") from None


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
