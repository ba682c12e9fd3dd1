"""``vfnn lessons check``: finds the faults in a folder of lessons, and ``ids`` lists its ids."""

import sys
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from ..lessons.checking import check_step
from ..lessons.loading import LessonIndex, load_lessons, read_folder
from ..lessons.references import broken_links


def add(commands: Any) -> None:
    lessons = commands.add_parser("lessons", help="check your own lessons")
    actions = lessons.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="check their format, links, claims and challenges")
    check.add_argument("folder", type=Path, help="the folder of .toml files")
    check.set_defaults(run=lambda options: _check(options.folder))
    ids = actions.add_parser("ids", help="list the ids under which answers are stored")
    ids.add_argument("folder", type=Path, help="the folder of .toml files")
    ids.set_defaults(run=lambda options: _list_ids(options.folder))


def _read(folder: Path) -> LessonIndex:
    index = read_folder(folder)
    if not (index.files or index.faults):
        sys.exit(f"{folder} holds no lessons. The name of a lesson file must end in .toml.")
    return index


def _list_ids(folder: Path) -> None:
    index = _read(folder)
    for address, lesson in index.lessons.items():
        for number, step in enumerate(lesson.steps, 1):
            if step.exercises:
                print(f'{index.files[address]}, page {number}: id = "{step.id}"')
    if index.left_out:
        sys.exit("\n".join(index.left_out.values()))


def _check(folder: Path) -> None:
    index = _read(folder)
    for line in (*dict.fromkeys(index.folder.notes), *index.faults):
        print(line, flush=True)
    steps = [
        (f"{index.files[address]}, page {number}", lesson, step)
        for address, lesson in index.lessons.items()
        for number, step in enumerate(lesson.steps, 1)
    ]
    faults, known = len(index.faults), load_lessons("").lessons | index.lessons
    with threadpool_limits(1):
        for where, lesson, step in tqdm(steps, "Checking", unit="page", leave=False, disable=None):
            for fault in (*broken_links(step, known), *check_step(lesson, step)):
                tqdm.write(f"{where}: {fault}")
                faults += 1
    if faults:
        sys.exit(f"{faults} error{'s' * (faults > 1)}.")
    print(f"There are no errors in {', '.join(index.files.values())}.")
