"""Who sent a file, as a course platform writes it in the file's name."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile
from posixpath import basename, dirname, join
from typing import NamedTuple

MOODLE, CANVAS, BLACKBOARD = "Moodle", "Canvas", "Blackboard"
ANONYMOUS = "anon_"
"""The start of the ID that Canvas uses while it hides the students' names."""

_NAMES = {
    MOODLE: r"(?P<name>[^_]*)(_(?P<id>\d+))?_assignsubmission_"
    r"((?P<receipt>onlinetext|comments)|[a-z]+)(_.*)?",
    # Its ID is "{assignment}_{username}" at first. The word "attempt" may be translated.
    BLACKBOARD: r"(?P<id>.+?_.+?)_[^\W\d_]+_(?P<attempt>\d{4}(-\d\d){5})((?P<receipt>\.txt)|_.+)",
    CANVAS: r"((?P<name>[^\s.A-Z-]*?)_)??(?P<late>LATE_)?"
    r"(?P<id>(?(name)[1-9]\d*|anon_[^\W_]{5}))_((?P<receipt>(text|link)\.html)|[1-9]\d*_.+)",
}


class Sender(NamedTuple):
    """A student, or a group of students."""

    platform: str
    id: str
    name: str
    """The platform's, if it gives one. It is never the name that was typed."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


class Sent(NamedTuple):
    sender: Sender
    attempt: str = ""
    """A later one is greater."""
    late: bool = False
    receipt: bool = False
    """The platform wrote the file, as a record or from a text box."""


def sent(file: str, ignored: Collection[Sender] = ()) -> Sent | None:
    """The outermost name counts, since a student chooses those within it."""
    *folders, _ = parts = file.split("/")
    for depth, part in enumerate(parts):
        is_file = depth == len(folders) or part.lower().endswith(".zip")
        for platform, pattern in _NAMES.items():
            if (is_file or platform != CANVAS) and (match := re.fullmatch(pattern, part)):
                given = defaultdict(str, match.groupdict(""))
                if (sender := Sender(platform, given["id"], given["name"])) not in ignored:
                    late, receipt = bool(given["late"]), bool(given["receipt"])
                    return Sent(sender, given["attempt"], late, receipt)
    return None


def renamed(receipts: Mapping[str, bytes]) -> dict[str, str]:
    """Blackboard gives some files names with no ID. For each, the name that it would have had.

    A receipt ends with two indented lines for each file: its own name, and that in the zip.
    """
    claims = defaultdict(list)
    for receipt, content in receipts.items():
        lines = filter(str.strip, reversed(content.decode(errors="replace").splitlines()))
        for line in [*takewhile(lambda each: each.startswith("\t"), lines)][::2]:
            file = join(dirname(receipt), line.partition(":")[2].strip())
            claims[file].append(f"{receipt.removesuffix('.txt')}_{basename(file)}")
    return {file: names[0] for file, names in claims.items() if len(names) == 1 and not sent(file)}


def without_titles(senders: Iterable[Sender], usernames: Collection[str]) -> dict[Sender, Sender]:
    """Blackboard joins an assignment's title to a username with "_", which both may contain.

    The title is the start that all the names share, or as much of it as leaves known usernames.
    """
    found = {sender: sender for sender in senders}
    assignments = defaultdict(list)
    for sender in found:
        if sender.platform == BLACKBOARD:
            assignments[sender.id.partition("_")[0]].append(sender)
    for group in assignments.values():
        words = [sender.id.lower().split("_") for sender in group]
        places = zip(*(each[:-1] for each in words), strict=False)
        shared = len([*takewhile(lambda place: len(set(place)) == 1, places)])
        known = {
            length: sum("_".join(each[length:]) in usernames for each in words)
            for length in range(1, shared + 1)
        }
        length = max(known, key=known.__getitem__) if any(known.values()) else shared
        for sender in group:
            found[sender] = sender._replace(id=sender.id.split("_", length)[-1])
    return found
