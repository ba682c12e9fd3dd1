"""Which hand-ins are one student's. Files that may be two students' never share a row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from posixpath import dirname

from .collecting import Entry
from .senders import Sender

Student = list[Entry]
"""At most one for each lesson."""

_DEEPEST_FOLDER = 10


def students(entries: list[Entry]) -> tuple[list[Student], list[str]]:
    """In the order of their names, and a sentence for each thing that the teacher should know."""
    notes: list[str] = []
    found = _by_name([entry for entry in entries if not entry.sent], notes)
    for own in _grouped(filter(lambda entry: entry.sent, entries), lambda e: sender_of([e])):
        found.append([_last(each, notes) for each in _grouped(own, lambda entry: entry.address)])
    found.sort(key=lambda student: (_name(student[0]), student[0].file))
    notes += _copies([entry for student in found for entry in student])
    if late := [
        str(sender_of(each)) for each in found if any(e.sent and e.sent.late for e in each)
    ]:
        notes.append(f"Late, which does not change the mark: {', '.join(late)}.")
    return found, notes


def sender_of(student: Student) -> Sender | None:
    return student[0].sent.sender if student[0].sent else None


def _by_name(entries: list[Entry], notes: list[str]) -> list[Student]:
    """Files that no platform has named."""
    entries = _last_of_each_sitting(entries, notes)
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
    return found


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


def _last_of_each_sitting(entries: list[Entry], notes: list[str]) -> list[Entry]:
    """One file in two students' folders counts for both."""
    homes, kept = _homes(entries), []
    for files in _grouped(entries, lambda e: (e.address, e.homework.sitting, _name(e))):
        several = len({homes[entry.file] for entry in files} - {""}) > 1
        groups = _grouped(files, lambda entry: homes[entry.file]) if several else [files]
        kept += [_last(group, notes) for group in groups]
    return kept


def _last(entries: list[Entry], notes: list[str]) -> Entry:
    """Of one student's files for one lesson, the last saved in the last attempt counts."""
    last, *earlier = sorted(
        entries, key=lambda e: (e.sent.attempt if e.sent else "", e.homework.saved), reverse=True
    )
    answers = _answers(last) if earlier else None
    for entry in earlier:
        kind = "a duplicate of" if _answers(entry) == answers else "an earlier version of"
        if _name(entry) != _name(last):
            kind = "under another typed name, and the same sender’s last file is"
        notes.append(f"{entry.file} was left out: it is {kind} {last.file}.")
    return last


def _copies(entries: list[Entry]) -> Iterator[str]:
    for first, *others in _grouped(entries, lambda entry: (entry.address, entry.homework.sitting)):
        for other in others:
            if _name(other) != _name(first):
                how = "have different names in them, but come from one browser or one file"
            elif _answers(other) == _answers(first):
                how = "are the same file"
            else:
                how = "have the same name in them, and come from one browser or one file"
            yield f"{other.file} and {first.file} {how}. Both count."


def _answers(entry: Entry) -> object:
    return entry.homework.model_dump(include={"steps"})
