"""Finds the header among a file's first rows, and names the columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from .cells import is_missing, is_number, is_text, number, tidy

_LABEL_NAMES = frozenset({"label", "class", "target", "y", "category", "group", "type", "species"})
_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[mgsl]|%|°[CF]?|:?-+:?|units?|years?", re.IGNORECASE)


def find_header(rows: list[list[str]], label: str | None) -> tuple[int | None, int]:
    """The header's position, if there is one, and that of the first row of data."""
    numeric = _numeric_columns(rows)
    if not numeric:
        first = max(range(len(rows)), key=lambda index: _filled(rows[index]))
        return (
            (None, first)
            if 2 * _recurring(rows, first) > _filled(rows[first])
            else (first, first + 1)
        )
    usual = Counter(map(_filled, rows[len(rows) // 2 :])).most_common(1)[0][0]
    wide = [index for index, row in enumerate(rows) if 2 * _filled(row) > usual]
    first = next((index for index in wide if _is_data(rows[index], numeric)), len(rows))
    above = [index for index in wide if index < first and not _is_blank(rows[index], numeric)]
    named = any(_filled(rows[index]) >= usual for index in above) or first == len(rows)
    if not (named or _recurring(rows, first)) and _names_are_numbers(
        rows[first], rows[first + 1 :], label
    ):
        return first, first + 1
    while above and _is_data_with_words(rows, above, numeric):
        first = above.pop()
    if not above:
        while first and _kinds(rows[first - 1], numeric)[1] == 0 and len(rows[first - 1]) >= usual:
            first -= 1  # data with gaps
        return None, first
    # The fullest is the header. Of equals it is the last, since a title may have commas too.
    header = max(above, key=lambda i: (not _is_units(rows[i]), min(_filled(rows[i]), usual), i))
    return header, above[-1] + 1


def column_names(header: Sequence[str]) -> list[str]:
    """Each is unique, and none is empty."""
    wanted = [tidy(cell) or f"column {place}" for place, cell in enumerate(header, 1)]
    taken, seen, names = set(wanted), Counter[str](), []
    for name in wanted:
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            name = f"{name} ({seen[name]})"
        names.append(name)
    return names


def _filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    columns = zip_longest(*rows[len(rows) // 2 :][-20:], fillvalue="")
    return [
        place
        for place, cells in enumerate(columns)
        if sum(map(is_number, cells)) >= max(1, sum(map(is_text, cells)))
    ]


def _kinds(row: list[str], numeric: list[int]) -> tuple[int, int]:
    """How many numbers and how many words the row has in the numeric columns."""
    cells = [row[place] for place in numeric if place < len(row)]
    return sum(map(is_number, cells)), sum(map(is_text, cells))


def _is_data(row: list[str], numeric: list[int]) -> bool:
    numbers, words = _kinds(row, numeric)
    return numbers > words


def _is_data_with_words(rows: list[list[str]], above: list[int], numeric: list[int]) -> bool:
    """Of the last row ``above`` the plain data, which may be the header or ``unknown,9.4,pear``."""
    row = rows[above[-1]]
    has_number = _kinds(row, numeric)[0] > 0
    under_names = any(
        _filled(rows[at]) >= _filled(row) and not _kinds(rows[at], numeric)[0] for at in above[:-1]
    )
    if _recurring(rows, above[-1]):
        return has_number or under_names
    return has_number and under_names and not _is_units(row)


def _recurring(rows: list[list[str]], index: int) -> int:
    """How many of a row's words come again in their column."""
    below = [other for other in rows[index + 1 :] if other != rows[index]]
    return sum(
        is_text(cell) and any(other[place : place + 1] == [cell] for other in below)
        for place, cell in enumerate(rows[index])
    )


def _is_blank(row: list[str], numeric: list[int]) -> bool:
    return _kinds(row, numeric) == (0, 0)


def _is_units(row: list[str]) -> bool:
    units = [cell for cell in row if _UNIT.fullmatch(cell.strip())]
    return 2 * len(units) >= _filled(row)


def _names_are_numbers(row: list[str], below: list[list[str]], label: str | None) -> bool:
    """Whether a row of mostly numbers is a header, such as ``0,1,2`` or ``2023,2024,class``."""
    # A word above a column of names is one more name. Above a column of classes it is a heading.
    words = {
        tidy(cell).casefold()
        for place, cell in enumerate(row)
        if is_text(cell)
        and len({"".join(each[place : place + 1]) for each in below}) < max(4, len(below))
    }
    if words & (_LABEL_NAMES | {tidy(label or "").casefold()}):
        return True
    names = [cell.strip() for cell in row if not is_missing(cell) and is_number(cell)]
    if len(names) < (2 if words else 3) or not all(map(str.isdecimal, names)):
        return False
    steps = {b - a for a, b in pairwise(number(name, ".") for name in names)}
    if len(steps) > 1 or not min(steps) > 0 or not (words or (names[0], steps) == ("0", {1})):
        return False
    # Small whole numbers may count upwards by chance, but not above fractions or far-off values.
    return any(
        cell.strip().isdecimal()
        and not any(place < len(other) and other[place].strip() == cell.strip() for other in below)
        and sum(place < len(other) and len(other[place]) != len(cell) for other in below)
        > len(below) / 2
        for place, cell in enumerate(row)
        if place
    )
