"""Reads large uploads in a process of their own, which runs only when training has time to spare.

A reader cannot give way as training does, and it holds Python's lock for seconds on end. The
process also takes its memory with it when it ends.
"""

import json
import subprocess
import sys
from collections.abc import Mapping
from urllib.parse import urlencode

from ..api import requests
from ..api.wire import Json, RefusedError
from ..paths import ASSETS
from .turns import Turns

QUICK_BYTES = 100_000
"""Text of this size is read in less time than a chunk is trained."""
SECONDS = 50
"""The page waits for a minute."""
_QUEUE = Turns()
"""Reading one at a time bounds the memory."""
_PACKED = (b"PK", b"\x1f\x8b", b"\xd0\xcf")


def is_slow(name: str, body: bytes) -> bool:
    """The size of a workbook or of a packed file says little."""
    return name == "table" and (len(body) > QUICK_BYTES or body.startswith(_PACKED))


def read_apart(name: str, body: bytes, query: Mapping[str, str]) -> Json:
    command = [sys.executable, "-m", requests.__name__, f"{name}?{urlencode(query)}"]
    with _QUEUE.take(long=True):
        try:
            printed = subprocess.check_output(
                command, input=body, cwd=ASSETS.parent, timeout=SECONDS
            )
        except subprocess.TimeoutExpired:
            raise RefusedError(
                f"reading it took over {SECONDS} seconds, as the server is busy. "
                "Try again later, or with fewer rows"
            ) from None
        except subprocess.CalledProcessError as error:
            if error.returncode > 0:
                raise
            raise RefusedError(
                "reading it was stopped, most likely for lack of memory. Try fewer rows"
            ) from None
    reply: Json = json.loads(printed)
    if "refusal" in reply:
        raise RefusedError(reply["refusal"])
    return reply
