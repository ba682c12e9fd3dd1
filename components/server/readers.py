"""Reads large uploads in a process of their own, which runs only when training has time to spare.

A reader cannot give way as training does, and it holds Python's lock for seconds on end. The
process also takes its memory with it when it ends.
"""

import json
import subprocess
import sys
from collections.abc import Mapping
from urllib.parse import urlencode

from vfnn_core.words import SPOKEN, say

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
    route, language = f"{name}?{urlencode(query)}", SPOKEN.get()["language"]["code"]
    command = [sys.executable, "-m", requests.__name__, route, language]
    with _QUEUE.take(long=True):
        try:
            printed = subprocess.check_output(
                command, input=body, cwd=ASSETS.parent, timeout=SECONDS
            )
        except subprocess.TimeoutExpired:
            raise RefusedError(say("server.slow_reading", seconds=SECONDS)) from None
        except subprocess.CalledProcessError as error:
            if error.returncode > 0:
                raise
            raise RefusedError(say("server.no_memory")) from None
    reply: Json = json.loads(printed)
    if "refusal" in reply:
        raise RefusedError(reply["refusal"])
    return reply
