"""xlsx files for tests, sound and otherwise."""

import io
import zipfile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rewritten(content, changes):
    """A workbook in which each named part has been passed through its function."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", 8, True, 1) as new:
        for name in sorted({*old.namelist(), *changes}):
            xml = old.read(name) if name in old.namelist() else b""
            new.writestr(name, changes.get(name, bytes)(xml))
    return file.getvalue()
