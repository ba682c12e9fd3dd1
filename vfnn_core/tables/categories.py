"""Reads a column of text as categories: a label's classes, or a feature's values."""

import re
import unicodedata
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ..words import say
from .cells import MISSING_LABELS, tidy
from .layout import Grid
from .messages import counted, listed, named, quoted

Words = NDArray[np.object_]
"""Empty text stands for a gap."""


def spelling(cell: str) -> str:
    return unicodedata.normalize("NFC", tidy(cell))


def read_categories(grid: Grid, name: str) -> tuple[Words, list[str]]:
    cells = grid.columns[name]
    spelt = {cell: spelling(cell) for cell in set(cells)}
    counts = Counter(map(spelt.__getitem__, cells))
    gaps, notes = {word for word in counts if word.lower() in MISSING_LABELS}, []
    if "NA" in gaps and _are_codes(counts.keys() - gaps):
        gaps.remove("NA")
        notes.append(say("tables.na_code", column=quoted(name), rows=counted(counts["NA"], "row")))
    usual: dict[str, str] = {}
    words = [word for word, _ in counts.most_common() if word not in gaps]
    read = {word: usual.setdefault(word.casefold(), word) for word in words}
    if changed := [word for word in words if read[word] != word]:
        # Such as hId beside hid, and about as often: that is no slip of the shift key.
        meant = any(
            2 * counts[word] >= max(6, counts[read[word]]) and not _plain(word, read[word])
            for word in changed
        )
        if meant or len(usual) == 1 or grid.rows.declared:
            alike = sorted({*changed, *(read[word] for word in changed)})
            read = {word: word for word in words}
            notes.append(say("tables.case_kept", column=quoted(name), words=named(alike)))
        else:
            changes = listed(
                [
                    say("tables.read_as", word=quoted(word), usual=quoted(read[word]))
                    for word in changed
                ]
            )
            total = counted(sum(counts[word] for word in changed), "cell")
            notes.append(
                say("tables.case_changed", column=quoted(name), cells=total, changes=changes)
            )
    return np.array([read.get(spelt[cell], "") for cell in cells], object), notes


def _plain(*words: str) -> bool:
    return all(
        word in (word.lower(), word.upper(), word.title(), word.capitalize()) for word in words
    )


def _are_codes(words: set[str]) -> bool:
    """Such as EU, AS and APAC."""
    capitals = all(re.fullmatch("[A-Z]{2,5}", word) for word in words)
    return capitals and any(len(word) == 2 for word in words - {"NO", "OK"})
