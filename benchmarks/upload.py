"""Parsing a table at the upload limit, beside a library that only splits it into cells."""

import csv
import io
import os
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from openpyxl import Workbook, load_workbook

from vfnn_core.tables import Choices, parse_table
from vfnn_core.tables.limits import MAX_COLUMNS, MAX_ROWS

from .report import table


def _rows(count: int, width: int, digits: bool = False) -> Iterator[list[object]]:
    random = np.random.default_rng(0)
    shape = (count, width - 1)
    X = random.integers(10, size=shape) if digits else random.normal(size=shape).round(4)
    yield [*(f"x{place}" for place in range(1, width)), "class"]
    for row in X.tolist():
        yield [*row, "ab"[row[0] > 0]]


def _csv(rows: Iterator[list[object]]) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _xlsx(rows: Iterator[list[object]]) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def _split_csv(content: bytes) -> object:
    return list(csv.reader(io.StringIO(content.decode())))


def _split_xlsx(content: bytes) -> object:
    return list(load_workbook(io.BytesIO(content), read_only=True).active.values)


def _seconds(work: Callable[[], object]) -> float:
    """Of the processor's time, with any child process's, so that other programs do not count."""
    start = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - start


def _row(name: str, content: bytes) -> list[object]:
    ours = min(_seconds(partial(parse_table, content, Choices(limited=True))) for _ in range(2))
    yardstick, split = ("openpyxl", _split_xlsx) if "xlsx" in name else ("csv", _split_csv)
    theirs = _seconds(partial(split, content))
    size = f"{len(content) / 1e6:.1f}"
    return [name, size, f"{ours:.2f}", f"{theirs:.2f} ({yardstick})"]


def large_workbook() -> bytes:
    """Of about 9 MB."""
    return _xlsx(_rows(MAX_ROWS, 30))


def _files() -> Iterator[tuple[str, bytes]]:
    tall = _csv(_rows(MAX_ROWS, 27))
    yield "CSV, 50,000 × 27", tall
    yield "The same with decimal commas", tall.replace(b",", b";").replace(b".", b",")
    yield "CSV, 2,700 × 500", _csv(_rows(2700, MAX_COLUMNS))
    yield "CSV of single digits, 50,000 × 99", _csv(_rows(MAX_ROWS, 99, digits=True))
    yield "xlsx, 50,000 × 26", _xlsx(_rows(MAX_ROWS, 26))


def main() -> None:
    header = ["File", "MB", "Reading, s", "Only splitting into cells, s"]
    table(header, (_row(*file) for file in _files()))
