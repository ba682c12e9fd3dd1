"""xlsx files: the first sheet that holds a table, as rows of text."""

import io
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from .messages import TableError, counted, named, quoted
from .rows import Rows
from .workbook_size import check_size

_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_workbook(content: bytes, limited: bool) -> Rows:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            archive.getinfo("xl/workbook.xml")
            check_size(archive, limited)
        return _first_table(CalamineWorkbook.from_filelike(io.BytesIO(content)))
    except TableError:
        raise
    except (*_DAMAGED, KeyError, ValueError):
        raise TableError(
            "The file is damaged, or is not an xlsx workbook. "
            'Save it again as .xlsx or as "CSV UTF-8".'
        ) from None


def _first_table(book: CalamineWorkbook) -> Rows:
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    rows = Rows()
    for name in names:
        sheet, rows = book.get_sheet_by_name(name), Rows()
        top = sheet.start[0] if sheet.start else 0
        for line, values in enumerate(sheet.to_python(), top + 1):
            rows.typed.update([each for each in values if type(each) is str])
            rows.add(
                line, [repr(v).removesuffix(".0") if type(v) is float else str(v) for v in values]
            )
        if others := [other for other in names if other != name]:
            rows.notes.append(
                f"Read the sheet {quoted(name)}, and left out "
                f"{counted(len(others), 'other sheet')}: {named(others)}."
            )
        if len(rows.cells) > 2 and sheet.width > 1:  # less is a cover sheet
            break
    return rows
