"""Formats that declare their columns: Weka's ARFF, LIBSVM's, and Orange's header of three lines."""

import re
from collections.abc import Iterator
from itertools import islice

from ..words import say
from .cells import is_number
from .messages import TableError, quoted
from .rows import Rows

_ARFF = re.compile(r"(?:\s*+%[^\n]*+)*+\s*+@(relation|attribute)\s", re.IGNORECASE)
_ARFF_WORD = re.compile(r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|%.*|[{}]|[^\s,{}%]+""")
"""As in Weka, commas and spaces both part words, and % starts a comment."""
_ARFF_TYPES = {"numeric", "real", "integer", "string", "date", "{"}
_LIBSVM = re.compile(r"[-+.\deE]++(\s++(\d++|qid):[^\s:,;]++)*+")
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|time")
_ORANGE_FLAG = re.compile(r"[cmiw]|class|meta|ignore|weight|\S+=\S*")


def is_arff(text: str) -> bool:
    return bool(_ARFF.match(text))


def read_arff(text: str, rows: Rows) -> Rows:
    lines = _lines(text, "%")
    names, zeros = [], []
    for number, line in lines:
        keyword, *words = _arff_words(line)
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute":
            if len(words) < 2 or words[1].lower() not in _ARFF_TYPES:
                raise _fault(number, line, "tables.arff_type")
            names.append(words[0])
            # What a sparse row leaves out is 0, or the first of the listed values.
            zeros.append(words[2] if words[1] == "{" and words[2:] else "0")
    else:
        raise TableError(say("tables.arff_data"))
    rows.declared = True
    rows.limits.check(sum(1 for _ in _lines(text, "%")) - len(names) - 2, len(names))
    rows.add(number, names)
    for number, line in lines:
        cells = _arff_words(line)
        if line.startswith("{") and "}" in cells:
            pairs, cells = cells[1 : cells.index("}")], list(zeros)
            for place, value in zip(pairs[::2], [*pairs[1::2], None], strict=False):
                if value is None or not place.isdecimal() or float(place) >= len(cells):
                    raise _fault(number, line, "tables.arff_pairs")
                cells[int(place)] = value
        elif cells[len(names) :: 2] == ["{", "}"]:  # the row's weight
            del cells[len(names) :]
        if len(cells) != len(names):
            raise _fault(number, line, "tables.arff_length")
        rows.add(number, cells)
    return rows


def _arff_words(line: str) -> list[str]:
    words = [word for word in _ARFF_WORD.findall(line) if word[0] != "%"] or [""]
    return [re.sub(r"\\(.)", r"\1", w[1:-1]) if w[:1] in ("'", '"') else w for w in words]


def is_libsvm(text: str) -> bool:
    first = [line.partition("#")[0].strip() for _, line in islice(_lines(text, "#"), 5)]
    return any(":" in line for line in first) and all(map(_LIBSVM.fullmatch, first))


def read_libsvm(text: str, rows: Rows) -> Rows:
    """Features keep the file's own numbers, which start at 0 or at 1."""

    def examples() -> Iterator[tuple[int, str, dict[int, str]]]:
        for number, line in _lines(text, "#"):
            label, *words = line.partition("#")[0].split()
            pairs = [word.partition(":") for word in words if not word.startswith("qid:")]
            values = {int(at[:99]): value for at, _, value in pairs if at.isdecimal() and value}
            if len(values) < len(pairs) or ":" in label:
                raise _fault(number, line, "tables.libsvm")
            yield number, label, values

    count, first, last = 0, 1, 0
    for count, (_, _, values) in enumerate(examples(), 1):
        first, last = min(first, *values, 1), max(last, *values, 0)
        rows.limits.check(count, last - first + 2)
    rows.declared, rows.sparse, rows.label = True, True, "label"
    indices = range(first, last + 1)
    rows.add(0, [*(f"feature {index}" for index in indices), "label"])
    for number, label, values in examples():
        rows.add(number, [*(values.get(index, "0") for index in indices), label])
    return rows


def _lines(text: str, comment: str) -> Iterator[tuple[int, str]]:
    """With their numbers, apart from those that are empty or only a comment."""
    lines = enumerate((found[0].strip() for found in re.finditer(r".*\n?", text)), 1)
    return ((number, line) for number, line in lines if line and not line.startswith(comment))


def _fault(number: int, line: str, key: str) -> TableError:
    return TableError(say(key, line=number, text=quoted(line)))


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
