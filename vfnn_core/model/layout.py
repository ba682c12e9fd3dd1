"""A model's learned numbers: their names and shapes, and where each lies in one flat array."""

from types import SimpleNamespace
from typing import NamedTuple

from ..arrays import Floats


class Block(NamedTuple):
    shape: tuple[int, ...]
    penalised: bool = False


Layout = dict[str, Block]
"""Saved files and links hold the blocks in this order, row by row."""


class Parameters(SimpleNamespace):
    """Each block by its name, as a view into ``flat``, which an optimiser updates all at once."""

    flat: Floats
    blocks: list[Floats]
    penalised: list[Floats]
