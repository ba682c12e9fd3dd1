"""``vfnn grade``: marks the files that students have handed in."""

import sys
from itertools import chain, count
from pathlib import Path
from typing import Any

from vfnn_core.files import write_whole

from ..lessons.collecting import collect
from ..lessons.grades import rows, summary, train_again
from ..lessons.loading import load_lessons
from ..sheets import to_csv
from ._failures import explained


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
    shelf = load_lessons(own_lessons)
    with explained(str(source)):
        source.stat()
        entries, notes = collect(source, shelf.lessons)
    for note in (*shelf.left_out.values(), *notes):
        _say(note)
    if not entries:
        sys.exit(f"{source} holds no homework that can be marked.")
    try:
        doubts = train_again(entries, shelf.lessons)
    except OSError as error:
        sys.exit(f"Stopped: {error}. Run the same command to start again.")
    for line in summary(entries, shelf.lessons, doubts):
        _say(line)
    names = chain(["grades.csv"], (f"grades-{n}.csv" for n in count(2)))
    out = out or next(path for path in map(Path, names) if not path.exists())
    table = rows(entries, shelf.lessons, doubts)
    with explained(str(out), "write"):
        write_whole({out: to_csv(table).encode("utf-8-sig", "replace")})  # Excel needs the mark
    print(f"\nWrote {out}, with {len(table)} student{'s' * (len(table) > 1)}.")


def _say(line: str) -> None:
    """A student chooses a file's name, and a terminal would obey its control characters."""
    print("".join(each if each.isprintable() else "?" for each in line), flush=True)
