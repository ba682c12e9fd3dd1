"""``vfnn grade``: marks the files that students have handed in."""

import os
import sys
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

from vfnn_core.files import write_whole

from ..lessons.collecting import collect
from ..lessons.grades import rows, summary, train_again
from ..lessons.loading import load_lessons
from ..lessons.students import students
from ..sheets import to_csv
from ..terminal import plain
from ._destination import Kind, check_destination
from ._failures import explained

_GRADES = Kind("a table from vfnn grade", rb"(\xef\xbb\xbf)?name,([^,]+) points,\2 out of,")
_MOST_NOTES = 100


def add(commands: Any) -> None:
    grade = commands.add_parser("grade", help="mark handed-in homework, and write a CSV")
    grade.add_argument("folder", type=Path, help="the students' files: a folder, or a zip")
    grade.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="your own lessons (default: $VFNN_LESSONS)"
    )
    grade.add_argument(
        "--out", type=Path, metavar="FILE", help="default: grades.csv, or the next free name"
    )
    grade.set_defaults(run=lambda options: _grade(options.folder, options.lessons, options.out))


def _grade(source: Path, own_lessons: Path | None, out: Path | None) -> None:
    names = chain(["grades.csv"], (f"grades-{n}.csv" for n in count(2)))
    out = out or Path(next(name for name in names if not os.path.lexists(name)))
    index = load_lessons(own_lessons)
    check_destination(out, _GRADES, [source, *index.folder.stamps])
    with explained(str(source)):
        source.stat()
        entries, left_out = collect(source, index.lessons)
    everyone, remarks = students(entries)
    for notes in (list(index.left_out.values()), left_out, remarks):
        _say(notes[:_MOST_NOTES])
        if more := notes[_MOST_NOTES:]:
            _say([f"Similar notes on {len(more):,} more files are not shown."])
    if not (entries := [entry for student in everyone for entry in student]):
        sys.exit(f"{source} holds no homework that can be marked.")
    try:
        doubts = train_again(entries, index.lessons)
    except OSError as error:
        sys.exit(f"Stopped: {error}. Run the same command to start again.")
    _say(summary(entries, index.lessons, doubts))
    text = to_csv(rows(everyone, index.lessons, doubts))
    with explained(str(out), "write"):
        text = plain(text) if out.is_char_device() else text  # such as a terminal
        write_whole({out: text.encode("utf-8-sig", "replace")})  # Excel needs the mark
    print(f"\nWrote {out}, with {len(everyone):,} student{'s' * (len(everyone) > 1)}.")


def _say(lines: Iterable[str]) -> None:
    """A student chooses a file's name, which must not pass for a line of its own."""
    for line in lines:
        print(line.replace("\n", r"\n"), flush=True)
