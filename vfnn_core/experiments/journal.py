"""Finished jobs, kept on disk as they arrive, so that an interrupted run loses none."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import sklearn

from ..files import named
from .data import Table, Tables
from .jobs import Job, Result

REVISION = 3
"""Raise it when a change to the code changes what a job returns."""


class Journal:
    """One line of JSON a result, under a key that changes with the job, its table and the code."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self._path = path
        self._digests = {name: _digest(table) for name, table in tables.items()}
        self._results: dict[str, Result] = {}
        text = path.read_text("ascii", "replace") if path.exists() else ""
        for line in text.splitlines():
            with suppress(ValueError, TypeError):  # a line cut short; its job is done again
                key, result = json.loads(line)
                self._results[key] = [float(value) for value in result]
        self._append("\n" if text and not text.endswith("\n") else "")

    def __contains__(self, job: Job) -> bool:
        return self._key(job) in self._results

    def __getitem__(self, job: Job) -> Result:
        return self._results[self._key(job)]

    def __setitem__(self, job: Job, result: Result) -> None:
        key = self._key(job)
        self._results[key] = [float(value) for value in result]
        self._append(json.dumps([key, self._results[key]]) + "\n")

    def _append(self, text: str) -> None:
        with named(self._path), self._path.open("a", encoding="ascii") as file:
            file.write(text)

    def _key(self, job: Job) -> str:
        table = None if job.table_name is None else self._digests[job.table_name]
        facts = (REVISION, np.__version__, sklearn.__version__, job, table)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def _digest(table: Table) -> str:
    rest = np.append(table.y, table.indicators).astype(np.int64)
    return hashlib.sha256(table.X.tobytes() + rest.tobytes()).hexdigest()
