"""Reads a table as the page and the commands do, and as ``read_table`` would return it."""

from pathlib import Path
from types import SimpleNamespace

from vfnn_core.tables import Choices, parse_table

SAMPLES = Path(__file__).parents[1] / "samples" / "tables"


def parse(content, **choices):
    read = parse_table(
        content.encode() if isinstance(content, str) else content, Choices(**choices)
    )
    return SimpleNamespace(**vars(read) | read.outline | vars(read.table()))
