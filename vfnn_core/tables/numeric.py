"""Reads columns as numbers, with a decimal point or a decimal comma, and with or without a unit."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..words import say
from .cells import UNITS, is_missing, is_number, numbers
from .dates import DATE, days
from .layout import Grid
from .messages import counted, quoted

Values = NDArray[np.float64]

_MARK_NAMES = {".": "point", ",": "comma"}
_OTHER = {".": ",", ",": "."}
_SUFFIX = re.compile(
    r"(?<=[\d.]) ?(?![kKMB]\s*$|bn)((?:°|[^\W\d_])(?:[^\W\d_]|[/²³°]){0,7}[23]?)\s*$"
)
"""A unit such as g, °C or km/h. k, M and B would multiply the number, so they are none."""
_BOUND = re.compile(r"^\s*(?:[<>]=?|[≤≥~≈])|(?<=\d)\+\s*$")
_ONE_UNIT = 0.95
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
    unit: str = ""
    """The one that is written in the cells, such as "g" or "%"; or "date"."""
    plain: bool = True
    """No cell has a unit or a sign such as the + of 3+."""
    notes: list[str] = field(default_factory=list)


def has_doubtful_dates(cells: Sequence[str]) -> bool:
    return any(DATE.fullmatch(cell[:100]) for cell in cells[:5]) and days(cells) is None


def read_numbers(
    grid: Grid, known: Collection[str] = (), usual_mark: str = "", plain: bool = False
) -> dict[str, Numbers]:
    """The numeric columns. One that leaves its decimal mark in doubt follows the others.

    Those that are ``known`` to be numeric are read however few numbers they hold. ``usual_mark``
    decides if no column does, and ``plain`` reads no units, bounds or dates, and 90% as 90.
    """
    bare = {
        name: (cells, "") if plain else _without_unit(cells, name in known)
        for name, cells in grid.columns.items()
    }
    read = {name: _read(name, cells, name in known, plain) for name, (cells, _) in bare.items()}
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
            each.values = _with_mark(bare[name][0], _OTHER[own])
            role = "thousands"
        else:
            role = "decimal"
        assumed = say(f"tables.assumed.{_MARK_NAMES[own]}_{role}")
        each.notes.append(
            say("tables.doubt", column=quoted(name), cell=each.doubt, assumed=assumed)
        )
    for name, each in found.items():
        if not plain:
            _apply_unit(name, *bare[name], each)
    return found


def as_fractions(values: Values, typical: float) -> Values:
    """Without its sign, 90% may be written as 90 or as 0.9. ``typical`` is a fraction's size."""
    sizes = abs(values[np.nan_to_num(values) != 0])
    too_large = len(sizes) and np.median(sizes) > min(10 * typical, max(1, 3 * typical))
    return values / 100 if too_large else values


def _sample(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells[:: max(1, len(cells) // 200)] if not is_missing(cell)]


def _without_unit(cells: Sequence[str], known: bool) -> tuple[Sequence[str], str]:
    """The cells without the unit that most have, and that unit. Any other unit stays."""
    sample = _sample(cells)
    if 2 * sum(bool(_SUFFIX.search(cell[-20:])) for cell in sample) <= len(sample):
        return cells, ""
    written = {cell: found[1] for cell in set(cells) if (found := _SUFFIX.search(cell[-20:]))}
    units = {cell: re.sub(r"(?<=\w{3})s$", "", word) for cell, word in written.items()}  # "years"
    [(unit, count)] = Counter(filter(None, map(units.get, cells))).most_common(1)
    if not known and count < _ONE_UNIT * sum(cell in units for cell in cells):
        return cells, ""
    bare = {c: c.rstrip().removesuffix(word) for c, word in written.items() if units[c] == unit}
    return [bare.get(cell, cell) for cell in cells], unit


def _apply_unit(name: str, cells: Sequence[str], unit: str, read: Numbers) -> None:
    if unit:
        read.unit, read.plain = unit, False
        read.notes.append(say("tables.unit", column=quoted(name), unit=quoted(unit)))
    elif not read.plain and (signed := np.array(["%" in cell for cell in cells])).any():
        read.unit = "%"
        shares = read.values[signed] / 100
        unsigned = as_fractions(read.values[~signed], float(np.nan_to_num(abs(shares)).mean()))
        read.values[signed], read.values[~signed] = shares, unsigned
        read.notes.append(say("tables.percentages", column=quoted(name)))


def _read(name: str, cells: Sequence[str], known: bool, plain: bool) -> Numbers | None:
    if plain:
        return _checked(name, cells, _read_marks(name, cells), known)
    sample = _sample(cells)
    if 2 * sum(bool(DATE.fullmatch(cell[:100])) for cell in sample) > len(sample):
        if (values := days(cells)) is None:
            return None
        note = say("tables.dates", column=quoted(name))
        return _checked(name, cells, Numbers(values, unit="date", plain=False, notes=[note]), known)
    if not known and 2 * sum(map(is_number, sample)) < len(sample):
        return None
    signs = any(map("".join(cells).__contains__, "<>≤≥~≈+"))
    bounds = (
        {cell: _BOUND.sub("", cell) for cell in set(cells) if _BOUND.search(cell)} if signs else {}
    )
    if not known and {"+", "-"} <= {
        cell.strip()[-1:] for cell in (cells if bounds else ()) if cell[:1].isdigit()
    }:
        return None  # school marks, such as 2+ and 2-
    result = _read_marks(name, [bounds.get(cell, cell) for cell in cells] if bounds else cells)
    if bound := min((cell for cell, bare in bounds.items() if is_number(bare)), default=""):
        result.plain, number = False, bounds[bound].strip()
        result.notes.append(say("tables.bound", column=quoted(name), bound=bound, number=number))
    return _checked(name, cells, result, known)


def _with_mark(cells: Sequence[str], mark: str) -> Values:
    values = numbers(cells, mark)
    return np.where(np.isinf(values), np.nan, values)


def _read_marks(name: str, cells: Sequence[str]) -> Numbers:
    text = "".join(cells)
    point = _with_mark(cells, ".")
    comma = _with_mark(cells, ",") if "," in text or "." in text else point
    only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
    differing = np.flatnonzero(np.abs(point - comma) > 0).tolist()
    if only_point.any() and only_comma.any():
        result = Numbers(np.fmin(abs(point), abs(comma)) * np.sign(np.fmin(point, comma)))
        result.notes.append(
            say(
                "tables.mixed_marks",
                column=quoted(name),
                points=counted(only_point.sum(), "cell"),
                commas=counted(only_comma.sum(), "cell"),
            )
        )
    elif only_point.any() or only_comma.any():
        result = Numbers(point, ".") if only_point.any() else Numbers(comma, ",")
        if len(grouped := [i for i in differing if _OTHER[result.mark or "."] in cells[i]]):
            result.notes.append(
                say(
                    "tables.thousands",
                    column=quoted(name),
                    numbers=counted(len(grouped), "number"),
                    cell=cells[grouped[0]].strip(),
                    value=f"{result.values[grouped[0]]:.0f}",
                )
            )
    elif len(differing):
        doubt = cells[differing[0]].strip()
        result = Numbers(comma if "," in doubt else point, doubt=doubt)
    else:
        result = Numbers(point)
    result.plain = not any(unit in text for unit in UNITS)
    return result


def _checked(name: str, cells: Sequence[str], result: Numbers, known: bool) -> Numbers | None:
    """None if too many of the cells are words."""
    gaps = np.flatnonzero(np.isnan(result.values)).tolist()
    strays = [cells[index].strip() for index in gaps if not is_missing(cells[index])]
    count = len(cells) - len(gaps)
    if not known and (not count or count < _NUMERIC_SHARE * (count + len(strays))):
        return None
    if strays:
        result.notes.append(
            say(
                "tables.unread",
                column=quoted(name),
                cells=counted(len(strays), "cell"),
                cell=quoted(strays[0]),
            )
        )
    return result
