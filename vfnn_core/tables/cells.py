"""What one cell's text means: a number, a missing value, or neither."""

import re
from collections.abc import Sequence
from itertools import compress
from math import nan

import numpy as np
from numpy.typing import NDArray

MISSING_LABELS = frozenset({"", "na", "n/a", "#n/a", "<na>", "?", "nan", "null"})
MISSING = MISSING_LABELS | {"none", "-", "--", "–", "—", ".", "#div/0!", "#value!", "#num!"}
"""Among labels, "none" and "-" may well be classes. Among numbers they are gaps."""

UNITS = "%$€£¥"
_PLAIN = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
_PLAIN |= {ord(character) + 0xFEE0: character for character in "0123456789+-.,"}  # full width
_DEBIT = re.compile(r"\((.+)\)|(.+)-")
"""Accounts write −5 as (5) or as 5-."""
_UNIT = re.compile(rf"^([+-]?)[{UNITS}] ?| ?[{UNITS}]$")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+{lakhs})"
        rf"(?:[{mark}]\d+)?|[{mark}]\d+|\d+\.(?!\d))(?:[eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, group, lakhs in ((".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", ""))
}
_PYTHON = {
    ".": str.maketrans("", "", ", '"),
    ",": str.maketrans(",", ".", ". '"),
}
_SHAPE = str.maketrans("23456789", "11111111")
_ADORNMENTS = dict.fromkeys(map(ord, UNITS + "()"))


def number(cell: str, mark: str) -> float:
    """The cell's value if ``mark`` is the decimal mark, or NaN if it is no number then."""
    text = cell.strip()
    if not _NUMBER[mark].fullmatch(text):
        text = text.translate(_PLAIN)
        if debit := _DEBIT.fullmatch(text):
            text = f"-{debit[1] or debit[2]}"
        text = _UNIT.sub(r"\1", text, count=1)
        if not _NUMBER[mark].fullmatch(text):
            return nan
    return float(text.translate(_PYTHON[mark]))


def numbers(cells: Sequence[str], mark: str) -> NDArray[np.float64]:
    """``number`` of each cell, many times faster.

    Whether a cell is a number, and its sign, stay the same if every digit but 0 is made a 1. So
    ``number`` need only judge a column's few such shapes, and ``float`` reads the bare digits.
    """
    text = "\0".join(cells)
    if text.count("\0") >= len(cells):  # a cell holds the character that parts them
        return np.array([number(cell, mark) for cell in cells])
    shapes = text.translate(_SHAPE).split("\0")
    judged = {shape: number(shape, mark) for shape in set(shapes)}
    values = np.fromiter(map(judged.__getitem__, shapes), np.float64, len(cells))
    read = ~np.isnan(values)
    bare = text.translate(_PLAIN).translate(_ADORNMENTS | _PYTHON[mark]).split("\0")
    sizes = [float(cell.strip().strip("+-")) for cell in compress(bare, read.tolist())]
    values[read] = np.copysign(sizes, values[read])
    return values


def is_number(cell: str) -> bool:
    return any((value := number(cell, mark)) == value for mark in ".,")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def tidy(cell: str) -> str:
    """Without stray or invisible spaces."""
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
