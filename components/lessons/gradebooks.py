"""Finds the students, and the column for their marks, in a sheet from a course platform."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import mode
from typing import NamedTuple

from vfnn_core.tables import TableError

from .editing import Sheet, SheetRow, decoded
from .senders import BLACKBOARD, CANVAS, MOODLE

_NUMBER = r"\d+(?:[.,\xa0\u202f' ]\d{3})*(?:[.,]\d+)?"
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_UNKNOWN = (
    "This is not a sheet that vfnn knows, or it has no students. Give it, as it was downloaded, "
    "Moodle’s grading worksheet of the assignment, the CSV export of Canvas’s gradebook, "
    "or the download of Blackboard’s Grade Center. Do not add rows above the headings or below "
    "the students, and do not move or remove columns."
)


class Column(NamedTuple):
    """One that can take marks."""

    index: int  # type: ignore[assignment]
    title: str
    id: str
    maximum: float
    shown_as: str = ""
    """If that is not a number of points."""


class Listed(NamedTuple):
    """A student in the sheet."""

    id: str
    name: str
    row: SheetRow

    def __str__(self) -> str:
        return self.name if self.name.lower().endswith(self.id) else f"{self.name} ({self.id})"


@dataclass
class Gradebook:
    platform: str
    sheet: Sheet
    students: list[Listed]
    columns: list[Column]
    group_columns: tuple[int, ...] = ()
    """Those that may name each student's group."""
    test_student: str = ""
    """The name of the account with which the teacher sees the course as a student."""

    @property
    def enrolled(self) -> list[Listed]:
        return [each for each in self.students if each.name != self.test_student]

    def is_locked(self, student: Listed) -> bool:
        """Moodle's import skips such a row. Only its English heading is known."""
        index = _find(self.sheet, "grade can be changed")
        return index is not None and _plain(student.row[index]) == "no"

    def column(self, wanted: str | None) -> Column:
        """By its title, its ID or its whole heading. If there is only one, it needs no name."""
        if not self.columns:
            raise TableError("No column in it has a maximum above 0 points, so none can be filled.")
        fitting = [
            column
            for column in self.columns
            if wanted is None
            or _plain(wanted)
            in map(_plain, (column.title, column.id, self.sheet.header[column.index]))
        ]
        if len(fitting) != 1:
            fault = (
                "Several columns could take the marks" if fitting else f"No column is “{wanted}”"
            )
            options = (
                f"  --column {c.id or c.title}    {c.title}" for c in fitting or self.columns
            )
            raise TableError("\n".join([f"{fault}. Add one of these to the command:", *options]))
        if (column := fitting[0]).shown_as:
            raise TableError(
                f"The column “{column.title}” is shown as {column.shown_as}. "
                "Set its primary display to Score, and download the sheet again."
            )
        return column

    @property
    def decimal_sign(self) -> str:
        """As in the sheet's own marks and maximums. In Moodle's, the maximum is the next cell."""
        places = [column.index + (self.platform == MOODLE) for column in self.columns]
        cells = [row[index] for row in self.sheet.rows for index in places]
        if self.platform == BLACKBOARD:
            cells += [self.sheet.header[index].rpartition("[")[2] for index in places]
        signs = re.findall(r"\d([.,])\d\d?(?![\d.,])", " ".join(cells))
        return mode(signs) if signs else "," if self.sheet.separator == ";" else "."


def read_gradebook(content: bytes) -> Gradebook:
    """Raises TableError."""
    if content.startswith(_WORKBOOKS):
        raise TableError("This is a workbook or a zip. Give the CSV file, as it was downloaded.")
    text, encoding = decoded(content)
    for separator in ",;\t":
        sheet = Sheet(text, encoding, separator)
        for reader in (_canvas, _blackboard, _moodle):
            if sheet.rows and (book := reader(sheet)) and book.students:
                sheet.check()
                return book
    raise TableError(_UNKNOWN)


def number(cell: str) -> float | None:
    """The last point or comma is the decimal sign, as Moodle and Canvas read it."""
    if not re.fullmatch(_NUMBER, cell):
        return None
    whole, fraction = re.fullmatch(r"(.*?)(?:[.,](\d+))?", cell).groups("0")  # type: ignore[union-attr]
    return float(re.sub(r"\D", "", whole) + "." + fraction)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _find(sheet: Sheet, *headings: str) -> int | None:
    return next((n for n, cell in enumerate(sheet.header) if _plain(cell) in headings), None)


def _canvas(sheet: Sheet) -> Gradebook | None:
    """Its headings are never translated."""
    key, name = _find(sheet, "id"), _find(sheet, "student", "lastname")
    if key is None or name is None or _find(sheet, "section") is None:
        return None
    maximums = next((row for row in sheet.rows if _plain(row[name]) == "points possible"), None)
    if maximums is None:
        raise TableError("Its row “Points Possible” is missing. Export it from Canvas again.")
    columns = [
        Column(index, found[1], found[2], maximum)
        for index, heading in enumerate(sheet.header)
        if (found := re.fullmatch(r"(?s)(.*) \((\d+)\)", heading))
        and (maximum := number(maximums[index]))
    ]
    names = [name, _find(sheet, "firstname")]
    students = _listed(sheet, key, names, lambda id: id.removesuffix(".0"))
    return Gradebook(CANVAS, sheet, students, columns, test_student="Student, Test")


def _blackboard(sheet: Sheet) -> Gradebook | None:
    """A heading is such as "Quiz [Total Pts: 10 Score] |664617", in any language."""
    headings = {
        index: found
        for index, heading in enumerate(sheet.header)
        if (found := re.fullmatch(r"(?s)(.*?) ?\[[^][:：]*[:：] ?([^][]*)\] ?\|(\d+)", heading))
    }
    key = _find(sheet, "username")
    if not headings or (
        key is None and (min(headings) < 3 or _find(sheet, "last name") is not None)
    ):
        return None
    columns = []
    for index, found in headings.items():
        # A calculated column has words before its number: "up to 100".
        if points := re.fullmatch(rf"({_NUMBER}) ?(.*)", found[2]):
            # A fraction never ends in 0 here, so "1,000" is a thousand.
            maximum = number(re.sub(r"[.,](?=\d\d0$)", "", points[1]))
            other = points[2] in ("Percentage", "Letter", "Text", "Complete/Incomplete")
            if maximum:
                columns.append(Column(index, found[1], found[3], maximum, points[2] * other))
    names = [_find(sheet, "last name"), _find(sheet, "first name")]
    students = _listed(sheet, 2, [0, 1]) if key is None else _listed(sheet, key, names)
    return Gradebook(BLACKBOARD, sheet, students, columns)


def _moodle(sheet: Sheet) -> Gradebook | None:
    """Every heading may be translated, but the order of the columns is fixed."""
    key = _find(sheet, "identifier") or 0
    ids = [re.fullmatch(r"(\D+)(\d+)", row[key]) for row in sheet.rows]
    if not all(ids) or len({found[1] for found in ids if found}) > 1:
        return None
    grade, maximum = _find(sheet, "grade"), _find(sheet, "maximum grade")
    groups: tuple[int, ...] = tuple(filter(None, [_find(sheet, "group")]))
    if grade is None or maximum is None:
        if not (grade := _moodle_grade(sheet)):
            return None
        maximum = grade + 1
        groups = tuple(index for index in (grade - 1, grade - 2) if index > 1)
    if len(maximums := {number(row[maximum]) for row in sheet.rows}) > 1:
        raise TableError(f"Its rows differ in “{sheet.header[maximum]}”. Download it again.")
    columns = [Column(grade, sheet.header[grade], "", most) for most in maximums if most]
    # If names are hidden, the second column is the status, which many share.
    name = _find(sheet, "full name")
    if name is None and grade > 2 and 2 * len({row[1] for row in sheet.rows}) > len(sheet.rows):
        name = None if _find(sheet, "status") == 1 else 1
    students = _listed(sheet, key, [name], lambda id: re.sub(r"\D", "", id))
    return Gradebook(MOODLE, sheet, students, columns, groups)


def _moodle_grade(sheet: Sheet) -> int | None:
    """It has numbers or nothing. Text stands before it, and one maximum and more text after it."""
    first = sheet.rows[0]
    same = [n for n in range(3, len(sheet.header) - 1) if all(r[n] == first[n] for r in sheet.rows)]
    for index in reversed(same):
        words = (first[index - 2], first[index + 1])
        if (
            number(first[index])
            and all(number(cell) is None for cell in words)
            and all(number(row[index - 1] or "0") is not None for row in sheet.rows)
        ):
            return index - 1
    if any(re.search(r"\n| {3}", first[index]) for index in same):  # a list of a scale's values
        raise TableError("The assignment is graded with a scale. Set its grade type to Point.")
    return None


def _listed(
    sheet: Sheet, key: int, names: list[int | None], id_of: Callable[[str], str] = str.lower
) -> list[Listed]:
    def name(row: SheetRow) -> str:
        return ", ".join(row[n] for n in names if n is not None and row[n]) or row[key]

    return [Listed(id_of(row[key]), name(row), row) for row in sheet.rows if row[key]]
