"""Gathers the lessons, and gives each its address. No file can harm another."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count, islice
from pathlib import Path

from .folder import Folder, stamp
from .format import Lesson
from .reading import flaws, read_lesson

LIBRARY = Path(__file__).with_name("library")
_MOST_FLAWS = 100


@dataclass(eq=False)
class LessonIndex:
    """All is by address."""

    folder: Folder
    lessons: dict[str, Lesson] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """A sentence on why."""
    faults: list[str] = field(default_factory=list)
    """Those sentences, and one for each lesser fault."""

    @property
    def stale(self) -> bool:
        return any(stamp(path) != then for path, then in self.folder.stamps.items())


def load_lessons(folder: str | Path | None = None) -> LessonIndex:
    """The built-in lessons, then those in the folder, which by default is $VFNN_LESSONS."""
    if not (folder := os.environ.get("VFNN_LESSONS") if folder is None else folder):
        return _library()
    index = read_folder(Path(folder))
    index.lessons = _library().lessons | index.lessons
    return index


@cache
def _library() -> LessonIndex:
    index = read_folder(LIBRARY)
    index.folder.stamps.clear()  # it is read once
    return index


def read_folder(folder: Path) -> LessonIndex:
    index = LessonIndex(Folder(folder))
    if not os.path.isdir(folder):  # noqa: PTH112, since Path.is_dir raises without permission
        index.faults.append(f"The lessons’ folder, {folder}, is not a folder.")
        index.left_out[""] = "The folder of additional lessons was not found."
        return index
    # macOS and Emacs keep files of their own beside the user's.
    paths = [p for p in sorted(folder.glob("*.[tT][oO][mM][lL]")) if p.name[:2] not in ("._", ".#")]
    for address, path in _addresses(paths).items():
        name = index.files[address] = path.name.encode(errors="replace").decode()
        try:
            index.lessons[address] = read_lesson(path, index.folder)
        except Exception as error:  # whatever a file brings about, the others must load
            index.left_out[address] = f"The lesson {name} was left out: {error}".rstrip(".") + "."
            index.faults.append(index.left_out[address])
            continue
        listed = islice(flaws(index.lessons[address]), _MOST_FLAWS)
        index.faults += [f"{name}, {flaw}" for flaw in listed]
        if address != (wanted := _address(_unnumbered(path))):
            index.faults.append(
                f"{name} is at /lessons/{address}, because a later file has /lessons/{wanted}. "
                "Rename one of them."
            )
    return index


def _addresses(paths: list[Path]) -> dict[str, Path]:
    """Of files that want the same one, the last has it. The others keep their numbers."""
    taken: dict[str, Path] = {}
    for path in reversed(paths):
        whole = _address(path.stem.lower())
        options = chain([_address(_unnumbered(path)), whole], (f"{whole}-{n}" for n in count(2)))
        taken[next(each for each in options if each not in taken)] = path
    return dict(reversed(taken.items()))


def _unnumbered(path: Path) -> str:
    """A number in front of the name only sets the order."""
    return re.sub(r"^\d+-", "", path.stem.lower())


def _address(name: str) -> str:
    """Letters and their marks, in any script, and digits."""
    letters = unicodedata.normalize("NFC", name)
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else "-" for each in letters)
    return re.sub("-+", "-", kept) or "-"
