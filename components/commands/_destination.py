"""Ends a command that would write over one of its inputs, or over a file of another kind."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ._failures import explained

HEAD_BYTES = 4096


class Kind(NamedTuple):
    """Of file that a command writes."""

    name: str
    start: bytes
    """A regular expression for how such a file begins, from any release."""


MODEL = Kind("a saved model", rb'\s*\{\s*"format"\s*:\s*"vfnn-model"')


def check_destination(
    out: Path, kind: Kind, inputs: Iterable[Path] = (), advice: str = "Give --out another name."
) -> None:
    """Call it before the work. It allows a new or empty file, one of this kind, a pipe or a device.

    Files are compared by identity, so a link to an input counts as that input. A file that is
    found through an input, such as a lesson's table, is protected by being of another kind.
    """
    with explained(str(out), "write"):
        if out.is_dir():
            sys.exit(f"Cannot write {out}: it is a folder. {advice}")
        if not out.parent.is_dir():
            sys.exit(f"Cannot write {out}: --out must name a file in a folder that exists.")
        if not out.is_file():
            return
        for each in inputs:
            if each.exists() and out.samefile(each):
                sys.exit(f"Writing {out} would overwrite the input {each}. {advice}")
        with out.open("rb") as file:
            head = file.read(HEAD_BYTES)
    empty = len(head) < HEAD_BYTES and not head.strip()
    if not (empty or re.match(kind.start, head)):
        sys.exit(f"{out} exists and is not {kind.name}, so it was kept. {advice}")
