"""Which hand-ins are one student's. Files that may be two students' never share a row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from posixpath import dirname

from .collecting import Entry

Student = list[Entry]
"""At most one for each lesson."""

_DEEPEST_FOLDER = 10


def students(entries: list[Entry]) -> tuple[list[Student], list[str]]:
    """In the order of their names, and a sentence for each thing that the teacher should know."""
    notes: list[str] = []
    entries = _last_saved(entries, notes)
    homes, found = _homes(entries), []
    for namesakes in _grouped(sorted(entries, key=lambda e: (_name(e), e.file)), _name):
        own = {homes[entry.file] for entry in namesakes} - {""}
        if _one_for_each_lesson(namesakes) and len(own) == len(set(map(dirname, own))):
            found.append(namesakes)
            continue
        people = [
            person
            for group in _grouped(namesakes, lambda entry: homes[entry.file] or dirname(entry.file))
            for person in ([group] if _one_for_each_lesson(group) else [[each] for each in group])
        ]
        notes += [
            f"{other[0].file} has the same name in it as {people[0][0].file}. Each has a row."
            for other in people[1:]
        ]
        found += people
    return found, notes


def _name(entry: Entry) -> str:
    return " ".join(entry.homework.name.casefold().split())


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> Iterable[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups.values()


def _one_for_each_lesson(entries: list[Entry]) -> bool:
    return len({entry.address for entry in entries}) == len(entries)


def _homes(entries: list[Entry]) -> dict[str, str]:
    """By file, the outermost folder or zip around it that is one student's, or nothing.

    A folder is shared if it holds one lesson under two names, or all the files.
    """
    names, held = defaultdict(set), defaultdict[str, int](int)
    for entry in entries:
        for folder in _folders(entry.file):
            names[folder, entry.address].add(_name(entry))
            held[folder] += 1
    shared = {folder for (folder, _), found in names.items() if len(found) > 1}
    shared |= {folder for folder, count in held.items() if count == len(entries)}
    return {
        entry.file: next((each for each in _folders(entry.file) if each not in shared), "")
        for entry in entries
    }


def _folders(file: str) -> list[str]:
    parts = file.split("/", _DEEPEST_FOLDER)
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _last_saved(entries: list[Entry], notes: list[str]) -> list[Entry]:
    """Of one student's files from one sitting, the last saved counts."""
    kept: list[Entry] = []
    newest_first = sorted(entries, key=lambda entry: entry.homework.saved, reverse=True)
    for sitting in _grouped(newest_first, lambda entry: (entry.address, entry.homework.sitting)):
        for last, *earlier in _grouped(sitting, _name):
            kept.append(last)
            answers = _answers(last) if earlier else None
            for entry in earlier:
                kind = "a duplicate" if _answers(entry) == answers else "an earlier version"
                notes.append(f"{entry.file} was left out: it is {kind} of {last.file}.")
            if last is not sitting[0]:
                notes.append(
                    f"{last.file} and {sitting[0].file} have different names in them, but come "
                    "from one browser or one file. Both count."
                )
    return kept


def _answers(entry: Entry) -> object:
    return entry.homework.model_dump(include={"steps"})
