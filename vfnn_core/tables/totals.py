"""Finds the rows that sum up other rows, and so are not examples."""

import re
from collections import Counter
from collections.abc import Container
from itertools import compress

import numpy as np

from .cells import is_text
from .layout import Grid
from .messages import counted, listed, quoted
from .numeric import Numbers, Values

_TOTAL = re.compile(
    r"(?i)\b((sub)?total\w{0,2}|sum|suma|soma|summe|somme|gesamt)\b|[合小总總][计計]"
)
_SUMMARY = re.compile(r"(?i)\s*((grand )?total|sum|mean|average|median|min|max|sd|std\w*)[\s:.]*")
_LAST_ROWS = 8


def leave_out_totals(grid: Grid, numbers: dict[str, Numbers]) -> str:
    """Gives a note that names them, if there are any."""
    if not (rows := _summary_rows(grid, numbers)):
        return ""
    firsts = {row: max((each[row] for each in grid.columns.values()), key=is_text) for row in rows}
    where = [f"line {grid.lines[row]:,} ({quoted(firsts[row])})" for row in sorted(rows)]
    kept = [row not in rows for row in range(len(grid.lines))]
    grid.columns = {name: tuple(compress(cells, kept)) for name, cells in grid.columns.items()}
    grid.lines = list(compress(grid.lines, kept))
    return f"Left out {counted(len(rows), 'row')} of totals or averages: {listed(where)}."


def _summary_rows(grid: Grid, numbers: dict[str, Numbers]) -> set[int]:
    """Sums anywhere, and the rows named Mean or the like that end the table."""
    measured, count = (
        [each.values for each in numbers.values() if each.unit != "date"],
        len(grid.lines),
    )
    if not measured or grid.rows.declared or count < 4:
        return set()
    words, closing = dict[int, str](), set[int]()
    for name, cells in grid.columns.items():
        text = set(compress(cells, np.isnan(numbers[name].values)) if name in numbers else cells)
        if totals := {word for word in text if _TOTAL.search(word[:100])}:
            words |= {row: cell for row, cell in enumerate(cells) if cell in totals}
        last = range(count // 2 + 1, count)[-_LAST_ROWS:]
        closing |= {r for r in last if _SUMMARY.fullmatch(cells[r]) and cells.count(cells[r]) == 1}
    end = next(row for row in range(count, 0, -1) if row - 1 not in closing)
    X = np.column_stack(measured)[:end]
    # A word is an ordinary category unless most of its rows are sums.
    uses, sums = Counter(words.values()), Counter(map(words.get, _sums(X, words)))
    words = {row: word for row, word in words.items() if 2 * sums[word] > uses[word]}
    return _sums(X, words) | set(range(end, count))


@np.errstate(all="ignore")
def _sums(X: Values, worded: Container[int]) -> set[int]:
    """Rows that add up those since the last such row, or all those above.

    With a word such as Total, half of the row's numbers must be such sums. Without one, all must,
    and they must be too large to be so by chance.
    """
    above, found, start = np.nancumsum(X, axis=0) - np.nan_to_num(X), set[int](), 0
    twice = np.zeros(X.shape[1])
    large = (abs(X) > 3 * np.median(abs(np.nan_to_num(X[:1000])), axis=0) + 10).sum(axis=1) >= 2
    for row in (row for row in range(2, len(X)) if row in worded or (large[row] and row > 4)):
        needed = np.count_nonzero(~np.isnan(X[row])) / (2 if row in worded else 1)
        for sums in (above[row] - above[start], above[row] - twice):
            equal = abs(X[row] - sums) <= 1e-3 * abs(sums)
            if equal.sum() >= needed and sums[equal].any() and (row in worded or row != start + 1):
                found.add(row)
                twice, start = twice + np.nan_to_num(X[row]), row + 1
                break
    return found
