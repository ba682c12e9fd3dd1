"""Finds the rows that sum up other rows, and so are not examples."""

import re
from collections import Counter
from collections.abc import Container
from functools import partial
from itertools import compress, takewhile

import numpy as np

from ..words import say
from .cells import is_number, is_text
from .layout import Grid
from .messages import counted, listed, quoted
from .numeric import Numbers, Values

_SUMS = r"(sub)?total\w{0,2}|sum[am]?|soma|summe|somme|gesamt|overall"
_MEANS = r"mean|average|avg|mittelwert|moyenne|m[eé]dia|promedio"
_WORD = re.compile(rf"(?i)\b({_SUMS}|{_MEANS})\b|[合小总總][计計]|平均")
_AT_AN_END = re.compile(rf"{_WORD.pattern}|^\s*(median|min|max|count|sd|st\w*\.? ?dev\w*|std)\b")


def leave_out_totals(grid: Grid, numbers: dict[str, Numbers]) -> str:
    """Gives a note that names them, if there are any."""
    if not (rows := _summary_rows(grid, numbers)):
        return ""
    firsts = {row: max((each[row] for each in grid.columns.values()), key=is_text) for row in rows}
    where = [
        say("tables.line", line=grid.lines[row], text=quoted(firsts[row])) for row in sorted(rows)
    ]
    kept = [row not in rows for row in range(len(grid.lines))]
    grid.columns = {name: tuple(compress(cells, kept)) for name, cells in grid.columns.items()}
    grid.lines = list(compress(grid.lines, kept))
    return say("tables.totals", rows=counted(len(rows), "row"), where=listed(where))


def _summary_rows(grid: Grid, numbers: dict[str, Numbers]) -> set[int]:
    measured = [each.values for each in numbers.values() if each.unit != "date"]
    if not measured or grid.rows.declared or len(grid.lines) < 4:
        return set()
    words = dict[int, str]()
    for name, cells in grid.columns.items():
        text = set(compress(cells, np.isnan(numbers[name].values)) if name in numbers else cells)
        if found := {word for word in text if _WORD.search(word[:100])}:
            words |= {row: cell for row, cell in enumerate(cells) if cell in found}
    rows, named = range(len(grid.lines)), partial(_is_named_summary, grid)
    ends = {*takewhile(named, rows[:1]), *takewhile(named, rows[: len(rows) // 2 : -1][:10])}
    X = np.column_stack(measured)
    X[list(ends)] = np.nan
    # A word such as Average is an ordinary category unless most of its rows sum up others.
    uses = Counter(words.values())
    while True:
        sums = _sums(X, words)
        hits = Counter(map(words.get, sums))
        kept = {row: word for row, word in words.items() if 2 * hits[word] > uses[word]}
        if len(kept) == len(words):
            return ends | sums
        words = kept


def _is_named_summary(grid: Grid, row: int) -> bool:
    """It has a word such as Max that no other row has, and lacks a class, as no pet Max would."""
    alone = [cells for cells in grid.columns.values() if _AT_AN_END.search(cells[row][:100])]
    return any(cells.count(cells[row]) == 1 for cells in alone) and any(
        len(set(cells)) <= len(cells) / 2 + 1 and (not cells[row] or cells.count(cells[row]) == 1)
        for cells in grid.columns.values()
        if not is_number(cells[len(cells) // 2]) or not is_number(cells[row])
    )


@np.errstate(all="ignore")
def _sums(X: Values, worded: Container[int]) -> set[int]:
    """Rows that sum up those since the last such row, or all those above.

    With a word such as Total, half of the row's numbers must be sums, or all must be means. Without
    one, all must be sums, and too large to be so by chance.
    """
    above, found, start = np.nancumsum(X, axis=0) - np.nan_to_num(X), set[int](), 0
    twice, usual = np.zeros(X.shape[1]), np.median(abs(np.nan_to_num(X[:1000])), axis=0)
    large, near = (abs(X) > 3 * usual + 10).sum(axis=1) >= 2, 0.005 * usual
    for row in (row for row in range(2, len(X)) if row in worded or (large[row] and row > 4)):
        filled, named = np.count_nonzero(~np.isnan(X[row])), row in worded
        stretches = (above[row] - above[start], row - start), (above[row] - twice, row - len(found))
        for sums, count in stretches:
            equal = abs(X[row] - sums) <= 1e-3 * abs(sums)
            is_sum = equal.sum() >= filled / (1 + named) and sums[equal].any() and count > 1 - named
            is_mean = (
                named and count > 2 and (abs(X[row] - sums / count) <= near).sum() == filled > 1
            )
            if is_sum or is_mean:
                found.add(row)
                twice, start = twice + np.nan_to_num(X[row]), row + 1
                break
    return found
