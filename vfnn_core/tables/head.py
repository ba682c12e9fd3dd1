"""The first rows of an upload, to show while the rest is read."""

import io
from contextlib import suppress
from shutil import copyfileobj
from zipfile import ZIP_DEFLATED, ZipFile

from .choices import Choices
from .layout import Grid, use_table
from .workbook import DAMAGED, is_workbook, open_archive
from .workbook_size import check_unpacked

_BYTES = 2**18


def read_head(content: bytes) -> Grid | None:
    """None if the beginning makes no table. It is for the whole reading to say why."""
    with suppress(*DAMAGED):
        head = _cut_workbook(content) if is_workbook(content) else _cut_text(content)
        return use_table(head, Choices(limited=True), lambda grid: grid)
    return None


def _cut_text(content: bytes) -> bytes:
    return b"".join(content[:_BYTES].splitlines(keepends=True)[:-1])


def _cut_workbook(content: bytes) -> bytes:
    """The same workbook with its long sheets cut short, since the reader loads a sheet whole."""
    cut = io.BytesIO()
    with (
        open_archive(content) as archive,
        ZipFile(cut, "w", ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        check_unpacked(archive)
        for name in filter(None, dict.fromkeys(archive.namelist())):
            with archive.open(name) as source, copy.open(name, "w") as target:
                block = source.read(_BYTES)
                if len(block) == _BYTES and b"sheetData" in block:
                    target.write(block[: block.rindex(b"</row>")])
                    target.write(b"</row></sheetData></worksheet>")
                else:
                    target.write(block)
                    copyfileobj(source, target)
    return cut.getvalue()
