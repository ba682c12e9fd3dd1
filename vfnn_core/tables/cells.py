"""What one cell's text means: a number, a missing value, or neither."""

import re
from math import nan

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
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"(?:[{mark}]\d+)?|[{mark}]\d+|\d+\.(?!\d))(?:[eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}
_PYTHON = {
    ".": str.maketrans("", "", ", '"),
    ",": str.maketrans(",", ".", ". '"),
}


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


def is_number(cell: str) -> bool:
    return any((value := number(cell, mark)) == value for mark in ".,")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def tidy(cell: str) -> str:
    """Without stray or invisible spaces."""
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
