"""What a lesson may hold. Past these, the libraries that read it would take minutes or crash."""

import re
import time
from collections.abc import Iterable

MOST_KEY_PARTS = 10
MOST_STRUCTURE = 250_000
"""Characters outside quotes and comments, white space aside."""
LONGEST_TEXT = 50_000
LONGEST_FORMULA, MOST_COMMANDS = 10_000, 1000
"""Each command or brace can take 2 kB of the converter's stack."""
MOST_INCLUDED_BYTES = 50_000_000
"""Of images, linked files and tables, counted each time that they are used."""
SECONDS = 10
"""Of processor time, to read one lesson. Markdown has too many slow cases to limit each one."""

INLINE_IMAGE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{100,}")
"""It counts as an image, and not as text."""
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


class LimitError(Exception):
    """Unlike a ValueError, which may become a note in the text, it ends the reading."""


class Budget:
    """For reading one lesson."""

    def __init__(self) -> None:
        self._deadline, self._included = time.thread_time() + SECONDS, 0

    def spend(self, size: int = 0) -> None:
        self._included += size
        if self._included > MOST_INCLUDED_BYTES:
            most = MOST_INCLUDED_BYTES // 10**6
            raise LimitError(f"its images, links and tables add up to more than {most} MB")
        if time.thread_time() > self._deadline:
            raise LimitError(f"reading it takes more than {SECONDS} seconds. Make it shorter")


def check_toml(source: str) -> None:
    """Before it is parsed: a key takes memory by the square of its parts."""
    bare = _STRING_OR_COMMENT.sub("_", source).replace(" ", "").replace("\t", "")
    if len(bare) - bare.count("\n") - bare.count("\r") > MOST_STRUCTURE:
        raise ValueError(f"it has more than {MOST_STRUCTURE:,} characters of keys and numbers")
    if re.search(rf"(?:\.[\w-]++){{{MOST_KEY_PARTS}}}", bare):
        raise ValueError(f"a key has more than {MOST_KEY_PARTS} parts between its dots")


def check_texts(texts: Iterable[str]) -> None:
    for text in texts:
        if len(INLINE_IMAGE.sub("", text)) > LONGEST_TEXT:
            start = " ".join(text[:30].split())
            raise ValueError(f"the text “{start}…” has more than {LONGEST_TEXT:,} characters")


def check_formula(latex: str) -> None:
    if len(latex) > LONGEST_FORMULA:
        raise ValueError(f"it has more than {LONGEST_FORMULA:,} characters")
    if latex.count("\\") + latex.count("{") > MOST_COMMANDS:
        raise ValueError(f"it has more than {MOST_COMMANDS:,} commands and opening braces")
