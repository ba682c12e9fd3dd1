"""xlsx, xls and ods files: their sheets, as rows of text.

calamine sets memory aside for the whole rectangle around a sheet's values, and ends its process if
there is none. So it runs in a process of its own, under a cap: see ``sheet_process.py``.
"""

import io
import pickle
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial, reduce
from itertools import chain
from subprocess import DEVNULL, PIPE, Popen
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ..words import say
from . import sheet_process
from .choices import Choices, find
from .limits import MARGIN, Limits
from .messages import TableError, counted, named, quoted
from .rows import Rows

_FIRST_SHEETS = 10
"""The table is looked for among so many."""
_BYTES_PER_CELL = 100
_FAR_CELL = re.compile(rb'<c r="([A-Z]{2,3}(?=\d)|[A-Z](?=\d{5}))(\d{1,7})"[^<>/]*><[^/]')
"""One that has a value, beyond column Z or row 9999."""


def is_workbook(content: bytes) -> bool:
    if content.startswith(b"PK\x03\x04"):
        return bool({"xl/workbook.xml", "content.xml"} & {*ZipFile(io.BytesIO(content)).namelist()})
    return content.startswith(b"\xd0\xcf\x11\xe0")


def read_workbook(content: bytes, choices: Choices, limits: Limits) -> Iterator[Rows]:
    """The chosen sheet, or each in turn."""
    if content.startswith(b"PK"):
        _check_size(ZipFile(io.BytesIO(content)), limits)
    with closing(_run(content, "", limits)) as reply:
        names: list[str] = next(reply)
    chosen = [] if choices.sheet is None else [find(choices.sheet, names, "sheet")]
    for name in chosen or names[:_FIRST_SHEETS]:
        rows = Rows(limits, sheets=names, sheet=name)
        with closing(_run(content, name, limits)) as reply:
            for line, cells, typed in reply:
                rows.add(line, cells)
                rows.typed.update(typed)
        if others := [each for each in names if each != name]:
            rows.notes.append(
                say(
                    "tables.sheet_read",
                    sheet=quoted(name),
                    others=counted(len(others), "other_sheet"),
                    names=named(others),
                )
                + choices.way("read_another", "sheet")
            )
        yield rows


def _check_size(archive: ZipFile, limits: Limits) -> None:
    """It also names a stray value far from the table, which is the usual cause of a huge sheet."""
    parts, most = archive.infolist(), 10 * limits.text_bytes
    if sum(part.file_size for part in parts) > most:
        raise limits.refusal("unpacked", most // 10**6)
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise BadZipFile
    for part in parts:
        height, width = 1, 1
        blocks = iter(partial(archive.open(part).read, 2**20), b"")
        for cell in chain.from_iterable(map(_FAR_CELL.finditer, blocks)):
            row, column = int(cell[2]), reduce(lambda n, letter: 26 * n + letter - 64, cell[1], 0)
            leap = row > 2 * height or column > 2 * width
            height, width = max(height, row), max(width, column)
            if leap and (height * width > limits.cells or height > limits.rows + MARGIN):
                raise TableError(say("tables.stray_value", column=cell[1].decode(), row=row))


def _run(content: bytes, sheet: str, limits: Limits) -> Generator[Any, None, None]:
    """Yields what ``sheet_process.read`` does. A browser has no processes, but caps the memory."""
    apart = partial(_in_a_process, limits=limits)
    for item in (sheet_process.read if sys.platform == "emscripten" else apart)(content, sheet):
        if item == sheet_process.DAMAGED:
            raise BadZipFile
        yield item


def _in_a_process(content: bytes, sheet: str, limits: Limits) -> Iterator[Any]:
    command = [sys.executable, "-P", sheet_process.__file__]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((content, sheet, _BYTES_PER_CELL * limits.cells), process.stdin)
            process.stdin.close()
            yield from iter(partial(pickle.load, process.stdout), None)
        except (EOFError, pickle.UnpicklingError):
            raise limits.refusal("memory", limits.cells) from None
        finally:
            process.kill()
