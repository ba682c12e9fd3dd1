"""Gathers handed-in files from folders and zips. One that cannot be used is named, and no more."""

import io
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from vfnn_core.documents import FileError

from ..api.homework import MAX_BYTES, Homework, read_homework
from .format import Lesson

_Opener = Callable[[], IO[bytes]]
_INNER_ZIP_BYTES = 20_000_000
_CLUTTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "._")


class Entry(NamedTuple):
    file: str
    homework: Homework
    address: str
    """Of the lesson that it answers."""

    @property
    def student(self) -> str:
        return " ".join(self.homework.name.casefold().split())


def collect(source: Path, lessons: dict[str, Lesson]) -> tuple[list[Entry], list[str]]:
    """What is to be marked, and a sentence for each file that the teacher should know of."""
    paths = sorted(filter(Path.is_file, source.rglob("*"))) if source.is_dir() else [source]
    entries, notes = [], []

    def take(name: str, opener: _Opener, zips: int = 0) -> None:
        if any(part.startswith(_CLUTTER) for part in PurePosixPath(name).parts):
            return
        try:
            with opener() as file:
                if name.lower().endswith(".zip") and zips < 2:
                    for inner, member in _members(file, bounded=zips > 0):
                        take(inner if source.name == name else f"{name}/{inner}", member, zips + 1)
                    return
                homework = read_homework(file.read(MAX_BYTES + 1))
            entries.append(Entry(name, homework, _lesson_of(homework, lessons)))
        except FileError as error:
            notes.append(f"{name} was left out: {error}.")
        except Exception as error:  # each of a zip's compressions has errors of its own
            notes.append(f"{name} was left out: it cannot be read ({error}).")

    for path in paths:
        name = path.name if path == source else path.relative_to(source).as_posix()
        take(name, partial(path.open, "rb"))  # type: ignore[arg-type]
    return _without_duplicates(entries, notes), notes


def _members(file: IO[bytes], bounded: bool) -> Iterator[tuple[str, _Opener]]:
    """A student's own zip, within the platform's, is unpacked no further than a bound."""
    with zipfile.ZipFile(io.BytesIO(file.read(_INNER_ZIP_BYTES)) if bounded else file) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                yield member.filename, partial(archive.open, member)


def _lesson_of(homework: Homework, lessons: dict[str, Lesson]) -> str:
    """By what it asks, so that its file may have been renamed."""
    same = [
        address
        for address, lesson in lessons.items()
        if homework.steps and homework.steps.keys() == {s.id for s in lesson.steps if s.exercises}
    ]
    if same:
        return homework.lesson if homework.lesson in same else same[0]
    if homework.lesson in lessons:
        raise FileError(f"it answers another version of the lesson “{homework.lesson}”")
    raise FileError(
        f"it answers the unknown lesson “{homework.lesson[:60]}”. Name its folder with --lessons"
    )


def _without_duplicates(entries: list[Entry], notes: list[str]) -> list[Entry]:
    """Of one student's files from one sitting, the last saved counts."""
    kept: list[Entry] = []
    for entry in sorted(entries, key=lambda each: each.homework.saved, reverse=True):
        others = [each for each in kept if each.address == entry.address]
        namesakes = [each for each in others if each.student == entry.student]
        related = [each for each in others if each.homework.sitting == entry.homework.sitting]
        if later := [each for each in related if each.student == entry.student]:
            same = _answers(later[0]) == _answers(entry)
            kind = "a duplicate" if same else "an earlier version"
            notes.append(f"{entry.file} was left out: it is {kind} of {later[0].file}.")
            continue
        if namesakes:
            notes.append(
                f"{entry.file} has the same name in it as {namesakes[0].file}. Both count."
            )
        if related:
            notes.append(
                f"{entry.file} and {related[0].file} have different names in them, but come from "
                "one browser or one file. Both count."
            )
        kept.append(entry)
    return sorted(kept, key=lambda each: each.student)


def _answers(entry: Entry) -> object:
    return entry.homework.model_dump(include={"steps"})
