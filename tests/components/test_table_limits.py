"""A small file that would unpack to gigabytes is refused by name, under a cap on memory."""

import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.core.tables import SAMPLES
from tests.core.workbooks import SHEET, rewritten, saved, workbook

ROWS = [["a", "b", "kind"], *([n + 0.5, 9 - n, "xy"[n % 2]] for n in range(6))]
READ = """
import pathlib, resource, sys
from vfnn_core import read_table
resource.setrlimit(resource.RLIMIT_DATA, (800 * 10**6,) * 2)
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        read_table(path, text="encode", features=["a"] if "words" in path.name else None)
    except ValueError as error:
        print(path.name, error, sep=": ")
"""


def zipped(content, method):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("table.csv", content)
    return file.getvalue()


def sparse_arff():
    head = "".join(f"@attribute a{n} real\n" for n in range(20_000))
    return f"@relation r\n{head}@data\n".encode() + b"{0 1, 19999 1}\n" * 20_000


def shared_text():
    cells = b'<row><c t="s"><v>0</v></c></row>' * 40_000
    texts = b"<sst><si><t>" + b"a" * 30_000 + b"</t></si></sst>"
    link = b'<Relationship Id="s" Target="sharedStrings.xml" Type="http://schemas.openxmlformats'
    link += b'.org/officeDocument/2006/relationships/sharedStrings"/></Relationships>'
    changes = {
        SHEET: lambda xml: xml.replace(b"</sheetD", cells + b"</sheetD"),
        "xl/sharedStrings.xml": lambda _: texts,
        "xl/_rels/workbook.xml.rels": lambda xml: xml.replace(b"</Relationships>", link),
    }
    return rewritten(saved(workbook(ROWS)), changes)


def oddly_spelt_far_cell():
    cell = b"<row r='1000000'><c t='n' r='CA1000000'><v>1</v></c></row></sheetD"
    return rewritten(saved(workbook(ROWS)), {SHEET: lambda xml: xml.replace(b"</sheetD", cell)})


def repeated_cells(rows):
    row = b'<table:table-row table:number-rows-repeated="%d"><table:table-cell ' % rows
    row += b'table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    end = row + b"</table:table-row></table:table>"
    sheet = (SAMPLES / "sheet.ods").read_bytes()
    return rewritten(sheet, {"content.xml": lambda xml: xml.replace(b"</table:table>", end)})


FILES = {
    "sparse.arff": (sparse_arff, "cells, the limit for a file of its size"),
    "sparse.svm": (lambda: b"1 1:1 20000:1\n" * 20_000, "cells, the limit"),
    "ragged.csv": (lambda: b"a," * 20_000 + b"b\n" + b"1,2\n" * 20_000, "cells, the limit"),
    "packed.gz": (lambda: gzip.compress(b"1,2\n" * 10**6) * 500, "MB once unpacked"),
    "deflated.zip": (lambda: zipped(b"1,2\n" * 10**7, zipfile.ZIP_DEFLATED), "MB once unpacked"),
    "bzip2.zip": (lambda: zipped(b"1,2\n" * 1000, zipfile.ZIP_BZIP2), "unusual method"),
    "shared.xlsx": (shared_text, "too much text"),
    "far.xlsx": (oddly_spelt_far_cell, "5,000,000 cells"),
    "repeated.ods": (lambda: repeated_cells(90_000), "5,000,000 cells"),
    "repeated-more.ods": (lambda: repeated_cells(900_000), "far too many cells"),
    "words.csv": (
        lambda: b"a,b\n" + b"".join(b"w%dw%d,%d\n" % (n, n, n % 2) for n in range(20_000)),
        'most categories: "a"',
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_each_is_refused_with_its_limit(tmp_path):
    for name, (make, _) in FILES.items():
        (tmp_path / name).write_bytes(make())
    command, root = [sys.executable, "-c", READ, tmp_path], Path(__file__).parents[2]
    lines = subprocess.check_output(command, cwd=root, text=True, timeout=300).splitlines()
    said = dict(line.split(": ", 1) for line in lines)
    assert {n: said.get(n) for n, (_, why) in FILES.items() if why not in said.get(n, "")} == {}
