"""What the caller has decided of a table, and how they can overrule what the reader guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..words import say
from .cells import tidy
from .messages import TableError, named, quoted

Place = str | int
"""A name, or a position: from 0 as an integer, as in Python, and from 1 as text."""


@dataclass(frozen=True)
class Choices:
    label: Place | None = None
    sheet: Place | None = None
    features: Sequence[Place] | None = None
    encode_text: bool = False
    keep_gaps: bool = False
    encoding: str | None = None
    task: str = "classify"
    """Or "regress". "auto" regresses on a continuous label, and "numeric" on any numeric one.

    "generate" reads no label, and gives every row the class 0.
    """
    fills: bool = True
    """The caller will fill the gaps that are kept."""
    pair: bool = False
    """Without ``features``, take just the two columns that show the label best."""
    limited: bool = False
    """It is an upload."""
    options: Mapping[str, str] = field(default_factory=dict)
    """How this caller sets each option, such as "label" or "text", and asks for each task."""

    def way(self, aim: str, option: str) -> str:
        """A sentence to append, if the caller has that option."""
        return (
            " " + say(f"tables.aims.{aim}", how=self.options[option])
            if option in self.options
            else ""
        )


def by_name(name: str, names: Sequence[str]) -> str | None:
    """Spaces, letter case and single quotation marks are forgiven where that leaves just one."""
    alike = [each for each in names if _bare(each) == _bare(name)]
    return name if name in names else alike[0] if len(alike) == 1 else None


def _bare(name: str) -> str:
    return tidy(name).strip("'").casefold()


def find(place: Place, names: Sequence[str], noun: str = "column") -> str:
    if isinstance(place, str) and (name := by_name(place, names)) is not None:
        return name
    count = len(names)
    typed = {str(n + (n >= 0)): n for n in range(-count, count)}
    index = typed.get(place.strip()) if isinstance(place, str) else place
    if index is None or not -count <= index < count:
        raise TableError(say(f"tables.no_such.{noun}", name=quoted(str(place)), names=named(names)))
    return names[index]


def find_all(places: Sequence[Place], names: Sequence[str]) -> list[str]:
    """One piece of text may list several, with commas."""
    found = []
    for place in places:
        several = isinstance(place, str) and by_name(place, names) is None
        found += [find(each, names) for each in (str(place).split(",") if several else [place])]
    return found
