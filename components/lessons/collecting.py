"""Gathers handed-in files from folders and zips. One that cannot be used is named, and no more."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import IO, NamedTuple

from vfnn_core.documents import FileError

from ..api.homework import MAX_BYTES, Homework, check_size, read_homework
from .format import Lesson
from .senders import CANVAS, Sender, Sent, renamed, sent, without_titles
from .unpacking import Allowance, Member, ZipError, members

OUTER_ZIP, INNER_ZIP = (50_000, 500_000_000), (1000, 50_000_000)
"""The most files and bytes in a zip on disk, and in a student's own zip within that."""
_LONGEST_NAME = 400
_RECEIPT_BYTES = 4000
"""Only the end of a receipt is kept, which lists its files."""
_CLUTTER = re.compile(r"(^|/)(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\._)")
_NOT_JSON = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+[^{]")
"""Byte-order marks and white space, and then something other than an object."""


class Entry(NamedTuple):
    file: str
    homework: Homework
    address: str
    """Of the lesson that it answers."""
    sent: Sent | None = None
    """If a course platform named the file."""


class Collected(NamedTuple):
    entries: list[Entry]
    left_out: list[str]
    """A sentence for each other file, the likeliest homework first. Receipts get none."""
    senders: list[Sender]
    """Of any file at all."""


def collect(source: Path, lessons: dict[str, Lesson], ids: Collection[str] = ()) -> Collected:
    """``ids`` are those in the gradebook, if there is one."""
    found = _Collection(lessons)
    if source.is_dir():
        for path in sorted(filter(Path.is_file, source.rglob("*"))):
            if not _CLUTTER.search(name := path.relative_to(source).as_posix()):
                found.add_file(path, name, f"{name}/")
    else:
        found.add_file(source, source.name, "")
    faults = sorted(found.faults, key=lambda each: not each[0].lower().endswith((".json", ".zip")))
    ignored = _lookalikes(found.entries, ids)
    files = [
        *(entry.file for entry in found.entries),
        *(name for name, _ in faults),
        *found.receipts,
    ]
    proper = renamed(found.receipts)
    named = {file: how for file in files if (how := sent(_restored(file, proper), ignored))}
    senders = without_titles((how.sender for how in named.values()), ids)
    named = {file: how._replace(sender=senders[how.sender]) for file, how in named.items()}
    entries = [entry._replace(sent=named.get(entry.file)) for entry in found.entries]
    left_out = [f"{name} was left out: {why}." for name, why in faults]
    return Collected(entries, left_out, [*dict.fromkeys(senders.values())])


def _restored(file: str, proper: dict[str, str]) -> str:
    """The proper name of the file, or of a zip around it, if there is one."""
    places = accumulate(file.split("/"), "{}/{}".format)
    return next((proper[place] for place in places if place in proper), file)


def _lookalikes(entries: list[Entry], ids: Collection[str]) -> set[Sender]:
    """A class's files, such as ml_2026_2027_homework.zip, may look like one Canvas student's."""
    names = defaultdict(set)
    for entry in entries:
        if (how := sent(entry.file)) and how.sender.platform == CANVAS and how.sender.id not in ids:
            names[how.sender].add(entry.homework.name)
    return {sender for sender, typed in names.items() if len(typed) > 2}


class _Collection:
    def __init__(self, lessons: dict[str, Lesson]) -> None:
        self._lessons = lessons
        self.entries: list[Entry] = []
        self.faults: list[tuple[str, str]] = []
        self.receipts: dict[str, bytes] = {}

    def add_file(self, path: Path, name: str, prefix: str) -> None:
        """``prefix`` goes before the names in a zip."""
        allowance = Allowance(*OUTER_ZIP)
        with self._or_left_out(name, allowance), path.open("rb") as file:
            if _is_receipt(name):
                self.receipts[name] = file.read(MAX_BYTES)[-_RECEIPT_BYTES:]
            elif _is_zip(name):
                self._add_zip(file, prefix, allowance)
            else:
                self._add(name, file.read(MAX_BYTES + 1))

    def _add_zip(self, file: IO[bytes], prefix: str, allowance: Allowance) -> None:
        for member in members(file, allowance):
            if not _CLUTTER.search(name := member.info.filename):
                self._add_member(member, prefix + _shortened(name), allowance)

    def _add_member(self, member: Member, name: str, allowance: Allowance) -> None:
        own = Allowance(*INNER_ZIP, outer=allowance)
        with self._or_left_out(name, own):
            if _is_receipt(name):
                small = member.info.file_size <= MAX_BYTES
                self.receipts[name] = member.read(allowance)[-_RECEIPT_BYTES:] if small else b""
            elif not _is_zip(name):
                check_size(member.info.file_size)
                start = member.start()
                self._add(name, start if _NOT_JSON.match(start) else member.read(allowance))
            elif allowance.outer:
                raise FileError("it is a zip inside two other zips. Unpack it first")
            else:
                with member.copy(own) as file:
                    self._add_zip(file, f"{name}/", own)

    def _add(self, name: str, content: bytes) -> None:
        homework = read_homework(content)
        self.entries.append(Entry(name, homework, _lesson_of(homework, self._lessons)))

    @contextmanager
    def _or_left_out(self, name: str, allowance: Allowance) -> Iterator[None]:
        """A zip that is refused gets one sentence, and nothing in it counts."""
        entries, faults = len(self.entries), len(self.faults)
        try:
            yield
        except ZipError as error:
            if error.allowance is not allowance:
                raise
            del self.entries[entries:], self.faults[faults:]
            self.faults.append((name, str(error)))
        except FileError as error:
            self.faults.append((name, str(error)))
        except Exception as error:  # each of a zip's compressions has errors of its own
            self.faults.append((name, f"it cannot be read ({_shortened(str(error))})"))


def _is_receipt(name: str) -> bool:
    return bool((how := sent(name)) and how.receipt)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _shortened(text: str) -> str:
    half = _LONGEST_NAME // 2
    return text if len(text) <= _LONGEST_NAME else f"{text[:half]}…{text[-half:]}"


def _lesson_of(homework: Homework, lessons: dict[str, Lesson]) -> str:
    """By its steps' ids, so that its file may have been renamed."""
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
        f"it answers the unknown lesson “{homework.lesson[:60]}”. Name its folder with --lessons, "
        "and correct any error in its file"
    )
