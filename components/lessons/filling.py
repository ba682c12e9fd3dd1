"""Puts a class's marks into its gradebook. A mark whose row is in doubt is put nowhere."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection

from vfnn_core.tables import TableError

from ..sheets import as_text
from .editing import SheetRow
from .gradebooks import Column, Gradebook, Listed, number
from .senders import ANONYMOUS, CANVAS, MOODLE, Sender
from .students import Student, sender_of

_NOT_MARKED = {"EX": "is excused", "N/A": "cannot be given a mark in this column"}
"""What Canvas writes in place of a mark."""
_A_MARK = re.compile(r"\d|^([A-F][+-]?|(in)?complete)$")
"""Unlike "Needs Grading", in any language."""
_ACTIVE = re.compile(r'[(|!]|^=[^"]')
"""Unlike the "-" of an empty date, or the ="…" with which Canvas protects a name."""


def lessons_set(everyone: list[Student], named: list[str] | None) -> tuple[list[str], list[str]]:
    """Those that most students handed in, so that one wrong file does not halve every mark."""
    counts = Counter(entry.address for student in everyone for entry in student)
    chosen = [*dict.fromkeys(named or [a for a, n in counts.items() if 2 * n > len(everyone)])]
    if not counts.keys() & chosen:
        found = ", ".join(f"{address} ({count})" for address, count in counts.most_common())
        raise TableError(f"The students handed in {found}. Name those that count with --only.")
    return chosen, [
        f"The lesson {address}, which {count} of {len(everyone)} handed in, does not count "
        "towards the marks. To count it, name all the lessons with --only."
        for address, count in counts.items()
        if address not in chosen and not named
    ]


def match(book: Gradebook, senders: Collection[Sender]) -> dict[Sender, list[Listed]]:
    """Each sender's rows: one, those of a group's members, or none."""
    ours = [sender for sender in senders if sender.platform == book.platform]
    by_id = defaultdict(list)
    for student in book.students:
        by_id[student.id].append(student)
    found = {sender: by_id[sender.id.lower()] for sender in ours}
    for index in book.group_columns:
        groups = defaultdict(list)
        for student in book.students:
            groups[_bare(student.row[index])].append(student)
        if book.sheet.header[index] == "Group" or any(_bare(s.name) in groups for s in ours):
            return {s: _members(s, groups[_bare(s.name)], found[s], index) for s in ours}
    return found


def _bare(name: str) -> str:
    """Without what Moodle drops from a file's name, or adds to it."""
    return re.sub(r"""(amp|lt|gt);|[\s_&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))


def _members(
    sender: Sender, group: list[Listed], same_id: list[Listed], index: int
) -> list[Listed]:
    """A group's ID is not in the sheet, and may well equal a student's."""
    if group:
        return group if len({each.row[index] for each in group}) == 1 else []
    # Before version 4.1, each member has a folder "{group}-{name}_{id}".
    return [each for each in same_id if _bare(sender.name).startswith(f"{_bare(each.row[index])}-")]


def check_match(book: Gradebook, everyone: list[Student], rows: dict[Sender, list[Listed]]) -> None:
    """Raises TableError if no mark would find its row."""
    senders = [sender for student in everyone if (sender := sender_of(student))]
    if any(rows.get(sender) for sender in senders):
        return
    if not senders:
        why = f"the files’ names hold no IDs. Give it the zip as {book.platform} made it"
    elif all(sender.platform != book.platform for sender in senders):
        why = f"the sheet is from {book.platform}, and the files are from {senders[0].platform}"
    elif book.platform == CANVAS and senders[0].id.startswith(ANONYMOUS):
        why = (
            "Canvas imports no marks while the students are anonymous. Enter them in SpeedGrader "
            "from the table that this command writes without --gradebook"
        )
    else:
        why = "none of the files’ IDs is in it. Download both from the same assignment"
    raise TableError(f"No mark can be filled in: {why}.")


def fill(
    book: Gradebook,
    column: Column,
    rows: dict[Sender, list[Listed]],
    shares: list[tuple[Student, float | None]],
) -> tuple[dict[SheetRow, str], list[str]]:
    """The new marks, and what the teacher should know.

    A share of the maximum is None if the student handed in only lessons that do not count.
    """
    claims, notes, strays = defaultdict(list), [], False
    for student, share in shares:
        sender = sender_of(student)
        if share is None:
            continue
        if not sender or not rows.get(sender):
            why = _why_no_row(book, sender) if sender else "its name holds no ID"
            notes.append(f"{student[0].file} has no mark in the sheet: {why}.")
            strays = True
            continue
        for listed in rows[sender]:
            claims[listed].append((sender, share))
            if _is_someone_else(sender, listed):
                notes.append(f"{sender} is {listed.name} in the sheet. Is it the right sheet?")
    marks, sign = {}, book.decimal_sign
    for listed, ((sender, share), *others) in claims.items():
        old, new = listed.row[column.index], _mark(share, column.maximum)
        written = f"{new:.2f}".rstrip("0").rstrip(".").replace(".", sign)
        if others:
            notes.append(
                f"{listed} has no new mark: both {sender} and {others[0][0]} fit that row."
            )
        elif book.is_locked(listed):
            notes.append(
                f"{listed} has no new mark, since that grade is locked. It would be {written}."
            )
        elif state := _NOT_MARKED.get(old.upper()):
            notes.append(f"{listed} {state}, so “{old}” stays. The mark would be {written}.")
        else:
            marks[listed.row] = old if number(old) == new else written
            if number(old) != new and _A_MARK.search(old):
                notes.append(f"{listed} had the mark {old}, and now has {written}.")
    sent = {listed for each in rows.values() for listed in each}
    missing = [listed for listed in book.enrolled if listed not in claims]
    missing = [each for each in missing if each.row[column.index].upper() not in _NOT_MARKED]
    notes += _list("Sent no homework that counts", [each for each in missing if each in sent])
    nothing = "Sent nothing, or a file that has no mark above" if strays else "Sent nothing"
    notes += _list(nothing, [each for each in missing if each not in sent])
    return marks, [*notes, *_formulas(book)]


def _why_no_row(book: Gradebook, sender: Sender) -> str:
    if sender.id.startswith("0") and any(s.id == sender.id.lstrip("0") for s in book.students):
        return (
            f"{sender} has no row in it. A spreadsheet may have removed the zeros from that ID, "
            "so download the sheet again, and use it as it is"
        )
    return f"{sender} has no row in it"


def _is_someone_else(sender: Sender, listed: Listed) -> bool:
    """As when a group's ID in Moodle is looked up in the sheet of another assignment."""
    if sender.platform != MOODLE:
        return False
    name, row = _bare(sender.name), [_bare(cell) for cell in listed.row.cells]
    # A spreadsheet writes "?" for a letter that its encoding lacks.
    pattern = ".".join(map(re.escape, _bare(listed.name).split("?")))
    return not re.search(pattern, name) and name not in row and name + listed.id not in row


def _mark(share: float, maximum: float) -> float:
    """To two decimals. Moodle skips a mark that rounding has lifted above the maximum."""
    return min(round(share * maximum, 2), math.floor(round(100 * maximum, 6)) / 100)


def _list(heading: str, students: list[Listed]) -> list[str]:
    lines = [f"  {each}" for each in students]
    return [f"{heading} ({len(lines)}); their cells stay as they were:", *lines] if lines else []


def _formulas(book: Gradebook) -> list[str]:
    """Only numbers are added to the sheet, but the platform may have put a student's text in it."""
    risky = [
        listed
        for listed in book.students
        if any(as_text(cell) != cell and _ACTIVE.search(cell) for cell in listed.row.cells)
    ]
    others = f" and {len(risky) - 1} more" * (len(risky) > 1)
    return [
        f"In the row of {listed}{others}, the sheet came with text that a spreadsheet may run as "
        "a formula. Import the sheet without opening it in one."
        for listed in risky[:1]
    ]
