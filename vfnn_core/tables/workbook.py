"""xlsx files: the first sheet that holds a table, as rows of text."""

import io
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from .messages import TableError, counted, named, quoted
from .rows import Rows
from .workbook_size import check_size

DAMAGED = (CalamineError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_FIRST_SHEETS = 10
"""The table is looked for among so many."""


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def open_archive(content: bytes) -> ZipFile:
    """A zip file may be packed in other ways, but an xlsx may not."""
    archive = ZipFile(io.BytesIO(content))
    methods = {part.compress_type for part in archive.infolist()}
    if "xl/workbook.xml" not in archive.namelist() or methods - {ZIP_STORED, ZIP_DEFLATED}:
        raise BadZipFile
    return archive


def read_workbook(content: bytes, limited: bool) -> Rows:
    try:
        with open_archive(content) as archive:
            check_size(archive, limited)
        return _first_table(CalamineWorkbook.from_filelike(io.BytesIO(content)))
    except TableError:
        raise
    except BaseException as error:
        # The reader is Rust. It panics at a date out of range, with a class that has no import.
        if not (isinstance(error, DAMAGED) or type(error).__name__ == "PanicException"):
            raise
        raise TableError(
            "The file is damaged, or is not an xlsx workbook. "
            'Save it again as .xlsx or as "CSV UTF-8".'
        ) from None


def _first_table(book: CalamineWorkbook) -> Rows:
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    chosen, rows = "", Rows()
    for name in names[:_FIRST_SHEETS]:
        found = _rows(book.get_sheet_by_name(name))
        is_table = len(found.cells) > 2 and len(found.cells[0]) > 1  # less may be a cover sheet
        if is_table or len(found.cells) > len(rows.cells):
            chosen, rows = name, found
        if is_table:
            break
    if others := [name for name in names if name != chosen]:
        rows.notes.append(
            f"Read the sheet {quoted(chosen)}, and left out "
            f"{counted(len(others), 'other sheet')}: {named(others)}."
        )
    return rows


def _rows(sheet: CalamineSheet) -> Rows:
    rows = Rows()
    for line, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if values.count("") < len(values):
            rows.typed.update([each for each in values if type(each) is str])
            cells = [repr(v).removesuffix(".0") if type(v) is float else str(v) for v in values]
            rows.add(line, cells)
    return rows
