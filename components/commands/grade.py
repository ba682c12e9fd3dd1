"""``vfnn grade``: marks the files that students have handed in."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

from vfnn_core.files import write_whole

from ..lessons.collecting import Collected, collect
from ..lessons.editing import decoded
from ..lessons.filling import check_match, fill, lessons_set, match
from ..lessons.format import Lesson
from ..lessons.gradebooks import read_gradebook
from ..lessons.grades import Row, rows, share, summary, train_again
from ..lessons.loading import LessonIndex, load_lessons
from ..lessons.students import Student, sender_of, students
from ..sheets import to_csv
from ..terminal import plain
from ._destination import HEAD_BYTES, Kind, check_destination
from ._failures import explained

_GRADES = Kind(
    "a table from vfnn grade",
    rb"(\xef\xbb\xbf)?name,(?:id,platform name,)?([^,]+) points,\2 out of,",
)
_MOST_NOTES = 100


def add(commands: Any) -> None:
    grade = commands.add_parser("grade", help="mark handed-in homework, and write a CSV")
    grade.add_argument("folder", type=Path, help="the students' files: a folder, or a zip")
    grade.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="your own lessons (default: $VFNN_LESSONS)"
    )
    grade.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="default: grades.csv, or with --gradebook SHEET-marked.csv, or the next free name",
    )
    sheet = grade.add_argument_group("marks for Moodle, Canvas or Blackboard")
    sheet.add_argument(
        "--gradebook",
        type=Path,
        metavar="SHEET.csv",
        help="write a copy of this sheet from the platform, with the marks filled in",
    )
    sheet.add_argument(
        "--column", metavar="NAME", help="the title or ID of the column, if there are several"
    )
    sheet.add_argument(
        "--only",
        nargs="+",
        metavar="LESSON",
        help="the lessons that make up the mark (default: those that most students handed in)",
    )
    grade.set_defaults(run=_grade)


def _grade(options: Namespace) -> None:
    if options.lessons and not options.lessons.is_dir():
        sys.exit(f"--lessons needs your lessons’ folder, and {options.lessons} is not a folder.")
    index = load_lessons(options.lessons)
    if options.gradebook:
        _fill_gradebook(options, index)
        return
    if options.column or options.only:
        sys.exit("--column and --only need --gradebook.")
    out = options.out or _free(Path("grades.csv"))
    check_destination(out, _GRADES, [options.folder, *index.folder.stamps])
    collected, everyone = _gather(options.folder, index)
    marked = set(map(sender_of, everyone))
    _notes([f"{each} sent no homework." for each in collected.senders if each not in marked])
    _write_table(out, _mark(everyone, index.lessons))


def _fill_gradebook(options: Namespace, index: LessonIndex) -> None:
    """Whatever may stop it is checked before the runs are trained."""
    path = options.gradebook
    with explained(str(path)):
        book = read_gradebook(path.read_bytes())
        column = book.column(options.column)
    out = options.out or _free(Path(f"{path.stem}-marked{path.suffix}"))
    start = book.sheet.start(book.students[0].row, column.index)[:HEAD_BYTES]
    inputs = [path, options.folder, *index.folder.stamps]
    check_destination(out, Kind(f"a copy of {path}", re.escape(start)), inputs)
    if unknown := set(options.only or ()) - index.lessons.keys():
        sys.exit(f"There is no lesson “{min(unknown)}”. There are: {', '.join(index.lessons)}.")
    collected, everyone = _gather(options.folder, index, {each.id for each in book.students})
    with explained(str(path)):
        check_match(book, everyone, found := match(book, collected.senders))
    with explained(str(options.folder)):
        addresses, remarks = lessons_set(everyone, options.only)
    lessons = {address: index.lessons[address] for address in addresses}
    if not (total := sum(lesson.points for lesson in lessons.values())):
        sys.exit(f"No exercise in {', '.join(lessons)} has points, so there are no marks.")
    table = _mark(everyone, index.lessons)
    shares = [(student, share(row, lessons)) for student, row in zip(everyone, table, strict=True)]
    marks, notes = fill(book, column, found, shares)
    _say(["", *remarks, *notes] if remarks or notes else [])
    _write(out, book.sheet.replaced(column.index, marks))
    if out.is_file():
        _write_table(_free(out.with_name("grades.csv")), table)
    _say(
        [
            f"Wrote {out}, to import into {book.platform}. “{column.title}” has marks for "
            f"{len(marks):,} of {max(len(marks), len(book.enrolled)):,} students. The {total:g} "
            f"point{'s' * (total != 1)} of {', '.join(lessons)} are scaled to {column.maximum:g}."
        ]
    )


def _free(path: Path) -> Path:
    paths = chain([path], (path.with_stem(f"{path.stem}-{n}") for n in count(2)))
    return next(each for each in paths if not os.path.lexists(each))


def _gather(
    source: Path, index: LessonIndex, ids: Iterable[str] = ()
) -> tuple[Collected, list[Student]]:
    with explained(str(source)):
        source.stat()
        collected = collect(source, index.lessons, set(ids))
    everyone, remarks = students(collected.entries)
    for notes in (list(index.left_out.values()), collected.left_out, remarks):
        _notes(notes)
    if not everyone:
        sys.exit(f"{source} holds no homework that can be marked.")
    return collected, everyone


def _mark(everyone: list[Student], lessons: dict[str, Lesson]) -> list[Row]:
    entries = [entry for student in everyone for entry in student]
    try:
        doubts = train_again(entries, lessons)
    except OSError as error:
        sys.exit(f"Stopped: {error}. Run the same command to start again.")
    _say(summary(entries, lessons, doubts))
    return rows(everyone, lessons, doubts)


def _write_table(out: Path, table: list[Row]) -> None:
    _write(out, to_csv(table).encode("utf-8-sig", "replace"))  # Excel needs the mark
    print(f"\nWrote {out}, with {len(table):,} student{'s' * (len(table) > 1)}.")


def _write(out: Path, content: bytes) -> None:
    with explained(str(out), "write"):
        if out.is_char_device():  # such as a terminal
            content = plain(decoded(content)[0]).encode()
        write_whole({out: content})


def _notes(notes: list[str]) -> None:
    _say(notes[:_MOST_NOTES])
    if more := notes[_MOST_NOTES:]:
        _say([f"Similar notes on {len(more):,} more files are not shown."])


def _say(lines: Iterable[str]) -> None:
    """A student chooses a file's name, which must not pass for a line of its own."""
    for line in lines:
        print(line.replace("\n", r"\n"), flush=True)
