"""Keeps a user's text from acting on the terminal that shows it."""

import re
from typing import Any, TextIO

_CONTROL = re.compile(
    r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
)  # the last two ranges break lines and reorder them


def plain(text: str) -> str:
    r"""Control characters are spelled out, such as ``\x1b``. Tabs and line ends stay."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


class PlainStream:
    """A stream that passes all its text through ``plain``."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        rest = text.removeprefix("\r")  # with which a progress bar redraws itself
        self._stream.write("\r" * (rest != text) + plain(rest))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
