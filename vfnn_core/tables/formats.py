"""Tells from a file's content what it is, and hands it to its reader."""

import re
from collections.abc import Iterator

from . import limits
from .choices import Choices
from .declared import is_arff, is_libsvm, read_arff, read_libsvm, without_orange_lines
from .delimited import decode, read_text
from .messages import TableError
from .rows import Rows
from .workbook import is_workbook, read_workbook

_OTHERS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one locked with a password",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "an OpenDocument file, such as .ods",
    rb"\x1f\x8b": "packed with gzip",
    rb"PAR1\x15": "Parquet",
    rb"%PDF-": "a PDF",
    rb'\s*(\{\s*"|\[\s*[\[{])': "JSON",
    rb"(?i)\s*<(!doctype|!--|html|head|body|meta|style|div|table)\b": "HTML, a web page",
    rb"\s*<\?xml": "XML",
}


def read_sheets(content: bytes, choices: Choices) -> Iterator[Rows]:
    """Each part of the file that may be the table. Only a workbook has more than one."""
    if choices.limited and len(content) > limits.MAX_BYTES:
        raise limits.past_limit(f"{limits.MAX_BYTES // 10**6} MB")
    start = content[:1000].removeprefix(b"\xef\xbb\xbf")
    for signature, kind in _OTHERS.items():
        if re.match(signature, start, re.DOTALL):
            raise TableError(f'The file is {kind}. Save its table as "CSV UTF-8" or as .xlsx.')
    if is_workbook(content):
        yield from read_workbook(content, choices)
    elif choices.sheet is not None:
        raise TableError("A sheet was named, but the file is not a workbook.")
    elif is_arff(text := decode(content)):
        yield read_arff(text, choices.limited)
    elif is_libsvm(text):
        yield read_libsvm(text, choices.limited)
    else:
        yield without_orange_lines(read_text(content, text, choices.limited))
