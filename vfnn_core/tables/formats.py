"""Tells from a file's content what it is, and hands it to its reader."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ..words import say
from .choices import Choices
from .declared import is_arff, is_libsvm, read_arff, read_libsvm, without_orange_lines
from .delimited import read_text
from .limits import MAX_BYTES, Limits
from .messages import TableError, named, quoted
from .rows import Rows
from .workbook import is_workbook, read_workbook

ENDINGS = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".data"),
    *(".xlsx", ".xls", ".ods", ".arff", ".libsvm", ".svm"),
)
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", "cp932", "cp949", "gb18030", "big5", *(f"cp{page}" for page in range(1250, 1258))),
)
"""Those in which spreadsheet programs save text."""
_OTHERS = {
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|.{257}ustar": "other_packing",
    rb"PK\x03\x04|\x1f\x8b": "packed_twice",
    rb"PAR1\x15": "parquet",
    rb"%PDF-": "pdf",
    rb'\s*(\{\s*"|\[\s*[\[{])': "json",
    rb"(?i)\s*<(!doctype|!--|html|head|body|meta|style|div|table)\b": "html",
    rb"\s*<\?xml": "xml",
}


def _unreadable(kind: str) -> TableError:
    return TableError(say(f"tables.unreadable.{kind}") + " " + say("tables.save_as"))


def read_sheets(content: bytes, choices: Choices) -> Iterator[Rows]:
    """Each part of the file that may be the table. Only a workbook has more than one."""
    limits = Limits() if choices.limited else Limits.on_disk(len(content))
    if choices.limited and len(content) > MAX_BYTES:
        raise limits.refusal("megabytes", MAX_BYTES // 10**6)
    try:
        content = content if is_workbook(content) else _unpacked(content, limits)
        if is_workbook(content):
            yield from read_workbook(content, choices, limits)
            return
    except TableError:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise _unreadable("damaged") from None
    yield _read_text(content, choices, limits)


def _unpacked(content: bytes, limits: Limits) -> bytes:
    size = 0
    if content.startswith(b"\x1f\x8b"):
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.text_bytes + 1)
    elif content.startswith(b"PK\x03\x04"):
        archive = ZipFile(io.BytesIO(content))
        files = [
            name
            for name in archive.namelist()
            if not re.search(r"(?i)(^|/)(\.|$|readme|licen[cs]e)", name)
        ]
        tables = [name for name in files if name.lower().endswith(ENDINGS)] or files
        if len(tables) != 1:
            raise TableError(say("tables.zip_tables", names=named(tables) or say("tables.nothing")))
        # Python unpacks the other methods without a bound on the size.
        if archive.getinfo(tables[0]).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise TableError(say("tables.zip_method"))
        if (size := archive.getinfo(tables[0]).file_size) <= limits.text_bytes:
            content = archive.open(tables[0]).read(size)
    if max(size, len(content)) > limits.text_bytes:
        raise limits.refusal("unpacked", limits.text_bytes // 10**6)
    return content


def _read_text(content: bytes, choices: Choices, limits: Limits) -> Rows:
    for signature, kind in _OTHERS.items():
        if re.match(signature, content[:1000].removeprefix(b"\xef\xbb\xbf"), re.DOTALL):
            raise _unreadable(kind)
    if choices.sheet is not None:
        raise TableError(say("tables.no_workbook"))
    text, notes = _decoded(content, choices)
    rows = Rows(limits, notes=notes)
    if is_arff(text):
        return read_arff(text, rows)
    if is_libsvm(text):
        return read_libsvm(text, rows)
    return without_orange_lines(read_text(text, rows))


def _decoded(content: bytes, choices: Choices) -> tuple[str, list[str]]:
    """The text, with plain line ends, and a note on any encoding that was a guess."""
    import chardet  # only for a table: it takes a tenth of a second to load

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    encoding = choices.encoding or found["encoding"] or "utf-8"
    way = choices.way("encoding", "encoding") or " " + say("tables.save_as")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except LookupError:
        raise TableError(say("tables.no_encoding", encoding=quoted(encoding))) from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise TableError(say("tables.not_text", encoding=encoding, way=way))
    if choices.encoding or encoding.lower().startswith(("utf-8", "ascii")):
        return text, []
    return text, [say("tables.encoding", encoding=encoding, way=way)]
