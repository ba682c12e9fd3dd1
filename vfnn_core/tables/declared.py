"""Formats that declare their columns: Weka's ARFF, LIBSVM's, and Orange's header of three lines."""

import io
import re
from collections.abc import Iterator
from itertools import islice

from . import limits
from .cells import is_number
from .messages import TableError, needing_scikit_learn, quoted
from .rows import Rows

_ARFF = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*+@(relation|attribute)\s", re.IGNORECASE)
_ARFF_SPELLINGS = {
    r"^\s*(@\w+)\s+": r"\1 ",
    r"^(@attribute .*\s)date(\s+['\"y].*)?\s*$": r"\1string",
    r"^(@attribute .*\s)(integer|real|numeric)(\s*\[[^]]*\])?(\s+%.*)?\s*$": r"\1real",
}
"""What Weka takes and the library does not, or would round."""
_ARFF_FAULTS = {
    "BadNominalValue": "has a value that its attribute does not list",
    "BadNumericalValue": "has text where a number is declared",
    "BadDataFormat": "does not have one value for each attribute",
    "BadAttributeType": "declares a type other than numeric, nominal, string or date",
    "BadAttributeName": "repeats an attribute's name",
}
_LIBSVM = re.compile(r"\s*[-+.,\deE]+(\s+(\d+|qid):[-+.\deE]+)*\s*")
_MOST_CELLS = 5 * 10**7
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|time")
_ORANGE_FLAG = re.compile(r"[cmiw]|class|meta|ignore|weight|\S+=\S*")


def is_arff(text: str) -> bool:
    return bool(_ARFF.match(text))


def read_arff(text: str, limited: bool) -> Rows:
    with needing_scikit_learn("Reading ARFF"):
        from sklearn.externals import _arff  # liac-arff, which has no wheel of its own

    number, line = 0, ""

    def lines() -> Iterator[str]:
        nonlocal number, line
        for number, line in enumerate(io.StringIO(text, newline=None), 1):  # noqa: B007
            for theirs, ours in _ARFF_SPELLINGS.items() if "@" in line else ():
                line = re.sub(theirs, ours, line, flags=re.IGNORECASE)
            yield line.strip()

    rows = Rows(declared=True)
    try:
        file = _arff.load(lines(), return_type=_arff.DENSE_GEN)
        rows.add(number, [name for name, _ in file["attributes"]])
        for values in file["data"]:
            rows.add_values(number, ["?" if value is None else value for value in values])
            if limited:
                limits.check_shape(len(rows.cells) - 1, len(values))
    except TableError:
        raise
    except (_arff.ArffException, ValueError, IndexError) as error:
        fault = _ARFF_FAULTS.get(type(error).__name__, "cannot be read, or @data is missing")
        raise TableError(
            f"Line {number:,} of this ARFF file {fault}: {quoted(line.strip())}. Correct that line."
        ) from None
    return rows


def is_libsvm(text: str) -> bool:
    first = [line for _, line in islice(_libsvm_lines(text[:100_000]), 5)]
    whole = first[:-1] or first  # the last may have been cut
    return any(":" in line for line in whole) and all(map(_LIBSVM.fullmatch, whole))


def read_libsvm(text: str, limited: bool) -> Rows:
    with needing_scikit_learn("Reading LIBSVM's format"):
        from sklearn.datasets import load_svmlight_file

    numbers, lines = zip(*_libsvm_lines(text), strict=True)
    try:
        X, y = load_svmlight_file(io.BytesIO("\n".join(lines).encode()), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise TableError(
            f"The file is in LIBSVM's format, but cannot be read ({str(error)[:100]}). Each line "
            "must be one label, and then index:value pairs with rising indices."
        ) from None
    first = 0 if 0 in X.indices else 1  # features keep the file's own numbers
    if limited:
        limits.check_shape(X.shape[0], X.shape[1] - first + 1)
    if X.shape[0] * X.shape[1] > _MOST_CELLS or X.shape[1] > _MOST_CELLS // 1000:
        raise TableError(
            f"The file has {X.shape[1] - first:,} features in {X.shape[0]:,} rows, too many to "
            "write out with their zeros. Keep fewer."
        )
    rows = Rows(declared=True, sparse=True, label="label")
    rows.add(0, [*(f"feature {index}" for index in range(first, X.shape[1])), "label"])
    for number, values, label in zip(numbers, X.toarray(), y.tolist(), strict=True):
        rows.add_values(number, [*values[first:].tolist(), label])
    return rows


def _libsvm_lines(text: str) -> Iterator[tuple[int, str]]:
    lines = (line.partition("#")[0].strip() for line in io.StringIO(text, newline=None))
    return ((number, line) for number, line in enumerate(lines, 1) if line)


def without_orange_lines(rows: Rows) -> Rows:
    """Under the names, one line gives types or lists values. The next, often empty, gives roles."""
    start = [[cell.strip() for cell in row] for row in rows.cells[:12]]
    for at, (names, types, third) in enumerate(zip(start, start[1:], start[2:], strict=False), 1):
        single = [cell for cell in types if cell and " " not in cell]
        flags = " ".join(third).split()
        has_roles = all(map(_ORANGE_FLAG.fullmatch, flags))
        # A row of data may hold just such letters too.
        sure = (has_roles and "class" in flags) or (single and any(map(is_number, third)))
        sure = sure or (single and has_roles and any(map(is_number, start[-1])))
        if not (sure and all(map(_ORANGE_TYPE.fullmatch, single))) or any(map(is_number, names)):
            continue
        for name, roles in zip(names, third if has_roles else (), strict=False):
            if {"c", "class"} & set(roles.split()):
                rows.label = rows.label or name
            if {"m", "meta", "i", "ignore", "w", "weight"} & set(roles.split()):
                rows.ignored.append(name)
        del rows.cells[at : at + 1 + has_roles], rows.lines[at : at + 1 + has_roles]
        break
    return rows
