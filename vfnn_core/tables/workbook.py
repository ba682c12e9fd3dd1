"""xlsx files: their sheets, as rows of text."""

import io
import re
import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from .choices import Choices, find
from .messages import TableError, counted, named, quoted
from .rows import Rows
from .workbook_size import checked_sheets

DAMAGED = (CalamineError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_FIRST_SHEETS = 10
"""The table is looked for among so many."""
_UNCALCULATED = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_NO_VALUE = " Formulas have no value until a spreadsheet program saves the file."


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def open_archive(content: bytes) -> ZipFile:
    """A zip file may be packed in other ways, but an xlsx may not."""
    archive = ZipFile(io.BytesIO(content))
    methods = {part.compress_type for part in archive.infolist()}
    if "xl/workbook.xml" not in archive.namelist() or methods - {ZIP_STORED, ZIP_DEFLATED}:
        raise BadZipFile
    return archive


def read_workbook(content: bytes, choices: Choices) -> Iterator[Rows]:
    """The chosen sheet, or each in turn."""
    try:
        with open_archive(content) as archive:
            uncalculated = any(map(_UNCALCULATED.search, checked_sheets(archive, choices.limited)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        named_one = None if choices.sheet is None else [find(choices.sheet, names, "sheet")]
        for name in named_one or names[:_FIRST_SHEETS]:
            rows = _rows(book.get_sheet_by_name(name))
            rows.sheets, rows.sheet, rows.why_empty = names, name, _NO_VALUE * uncalculated
            if others := [each for each in names if each != name]:
                rows.notes.append(
                    f"Read the sheet {quoted(name)}, and left out "
                    f"{counted(len(others), 'other sheet')}: {named(others)}."
                    + choices.way("read another", "sheet")
                )
            yield rows
    except TableError:
        raise
    except BaseException as error:
        # The reader is Rust. It panics at a date out of range, with a class that has no import.
        if not (isinstance(error, DAMAGED) or type(error).__name__ == "PanicException"):
            raise
        raise TableError(
            "The file is damaged, or is a zip archive and not an xlsx workbook. "
            'Save its table as .xlsx or as "CSV UTF-8".'
        ) from None


def _rows(sheet: CalamineSheet) -> Rows:
    rows = Rows()
    for line, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if values.count("") < len(values):
            rows.typed.update([each for each in values if type(each) is str])
            rows.add_values(line, values)
    return rows
