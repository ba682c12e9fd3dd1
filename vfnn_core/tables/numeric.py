"""Reads columns as numbers, with a decimal point or a decimal comma."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .cells import MISSING, UNITS, is_missing, is_number, numbers
from .layout import Grid
from .messages import counted, quoted

Values = NDArray[np.float64]

_MARK_NAMES = {".": "point", ",": "comma"}
_OTHER = {".": ",", ",": "."}
_GROUPED = re.compile(r"\s*[+-]?[1-9]\d{0,2}[.,]\d{3}\s*")
_NUMERIC_SHARE = 0.8
"""A column is numeric if so many of its filled cells are. The others are mistakes."""


@dataclass
class Numbers:
    values: Values
    """NaN where a cell is missing or is no number."""
    mark: str | None = None
    """The decimal mark, if the cells prove which it is."""
    doubt: str | None = None
    """A cell such as 1,234, if the column reads as well with either mark. It was read as 1.234."""
    notes: list[str] = field(default_factory=list)


def read_numbers(
    grid: Grid, known: Collection[str] = (), usual_mark: str = ""
) -> dict[str, Numbers]:
    """The numeric columns. One that leaves its decimal mark in doubt follows the others.

    Those that are ``known`` to be numeric are read however few numbers they hold. ``usual_mark``
    decides if no column does.
    """
    read = {name: _read(name, cells, name in known) for name, cells in grid.columns.items()}
    found = {name: each for name, each in read.items() if each}
    marks = {each.mark for each in found.values() if each.mark} or set(usual_mark)
    for name, each in found.items():
        if each.doubt is None:
            continue
        own = "," if "," in each.doubt else "."
        written = grid.rows.delimiter or any(
            own in cell for cell in grid.rows.typed & set(grid.columns[name])
        )
        if marks == {own} or not written:
            continue
        # Between commas, a number with a comma most often comes from an English spreadsheet.
        if marks == {_OTHER[own]} or own == grid.rows.delimiter:
            each.values = _with_mark(grid.columns[name], _OTHER[own])
            role = "separates thousands"
        else:
            role = "is the decimal mark"
        each.notes.append(
            f"In {quoted(name)}, {each.doubt} can be read in two ways. It was assumed that the "
            f"{_MARK_NAMES[own]} {role}. If not, save the numbers with a decimal point and no "
            "thousands separator."
        )
    return found


def _read(name: str, cells: Sequence[str], known: bool) -> Numbers | None:
    if plain := _read_plain(cells):
        return plain
    step = max(1, len(cells) // 200)
    sample = [cell for cell in cells[::step] if not is_missing(cell)]
    if not known and 2 * sum(map(is_number, sample)) < len(sample):
        return None
    return _read_each(name, cells, known)


def _read_plain(cells: Sequence[str]) -> Numbers | None:
    """The usual column, read at once: digits, gaps and one kind of mark. Equals ``_read_each``."""
    text = "\n".join(cells)
    if "_" in text or not text.isascii() or ("," in text and "." in text):
        return None
    mark = "," if "," in text else "."
    pointed = text.replace(",", ".").split("\n") if mark == "," else cells
    values = _floats(pointed)
    if values is None:
        values = _floats(["nan" if cell.strip().lower() in MISSING else cell for cell in pointed])
    if values is None or len(values) != len(cells) or np.isinf(values).any():
        return None
    if np.isnan(values).all():
        return None
    if mark not in text:
        return Numbers(values)
    marked = [cell for cell in cells[:50] if mark in cell and not is_missing(cell)]
    if all(map(_GROUPED.fullmatch, marked)):
        marked = [cell for cell in cells if mark in cell and cell.strip() != mark]
    if not marked:
        return Numbers(values)
    if all(map(_GROUPED.fullmatch, marked)):
        return Numbers(values, doubt=marked[0].strip())
    return Numbers(values, mark)


def _floats(cells: Sequence[str]) -> Values | None:
    with suppress(ValueError):
        return np.fromiter(map(float, cells), np.float64, len(cells))
    return None


def _with_mark(cells: Sequence[str], mark: str) -> Values:
    values = numbers(cells, mark)
    return np.where(np.isinf(values), np.nan, values)


def _read_each(name: str, cells: Sequence[str], known: bool) -> Numbers | None:
    text = "".join(cells)
    point = _with_mark(cells, ".")
    comma = _with_mark(cells, ",") if "," in text or "." in text else point
    only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
    differing = np.flatnonzero(np.abs(point - comma) > 0).tolist()
    if only_point.any() and only_comma.any():
        result = Numbers(np.fmin(abs(point), abs(comma)) * np.sign(np.fmin(point, comma)))
        result.notes.append(
            f"{quoted(name)} mixes decimal points ({counted(only_point.sum(), 'cell')}) and "
            f"decimal commas ({counted(only_comma.sum(), 'cell')}). Both were read as decimals."
        )
    elif only_point.any() or only_comma.any():
        result = Numbers(point, ".") if only_point.any() else Numbers(comma, ",")
        if len(grouped := [i for i in differing if _OTHER[result.mark or "."] in cells[i]]):
            result.notes.append(
                f"In {quoted(name)}, {counted(len(grouped), 'number')} had a thousands separator: "
                f"{cells[grouped[0]].strip()} was read as {result.values[grouped[0]]:.0f}."
            )
    elif len(differing):
        doubt = cells[differing[0]].strip()
        result = Numbers(comma if "," in doubt else point, doubt=doubt)
    else:
        result = Numbers(point)

    gaps = np.flatnonzero(np.isnan(result.values)).tolist()
    strays = [cells[index].strip() for index in gaps if not is_missing(cells[index])]
    count = len(cells) - len(gaps)
    if not known and (not count or count < _NUMERIC_SHARE * (count + len(strays))):
        return None
    if strays:
        result.notes.append(
            f"In {quoted(name)}, {counted(len(strays), 'cell')} could not be read as a number, "
            f"such as {quoted(strays[0])}, and counted as missing."
        )
    if units := [unit for unit in UNITS if unit in text]:
        result.notes.append(
            f"In {quoted(name)}, {counted(sum(map(text.count, units)), 'number')} had "
            f"{' or '.join(units)} attached, which was ignored."
        )
    return result
