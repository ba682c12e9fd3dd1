"""A CSV file in which some cells can be replaced while every other byte stays as it was."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import chardet

from vfnn_core.tables import TableError

_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
"""Unlike "utf-16", these keep the byte-order mark, and its order."""


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and an encoding that gives exactly these bytes back."""
    guess = _WIDE.get(content[:2]) or chardet.detect(content)["encoding"]
    for encoding in (guess, "utf-8") if b"\0" in content else ("utf-8", guess):
        try:
            if encoding and (text := content.decode(encoding)).encode(encoding) == content:
                return text, encoding
        except (UnicodeError, LookupError):
            continue
    return content.decode("latin-1"), "latin-1"


@dataclass(eq=False)
class SheetRow:
    cells: list[str]
    """Without their quotation marks, and the spaces around them."""
    spans: list[tuple[int, int]]
    """Where each is in the text."""

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Sheet:
    """``csv`` cannot do this: it does not say where a cell was, or whether it was quoted."""

    def __init__(self, text: str, encoding: str, separator: str) -> None:
        self._text, self._encoding, self.separator = text, encoding, separator
        rows = [row for row in self._split() if any(row.cells)]
        self.header, self.rows = rows[0].cells if rows else [], rows[1:]

    def _split(self) -> Iterator[SheetRow]:
        ends = rf"{self.separator}\r\n"
        cell = re.compile(
            rf"""( *"((?:[^"]++|"")*+)" *(?![^{ends}])|[^{ends}]*)({self.separator})?"""
        )
        row, at = SheetRow([], []), int(self._text.startswith("\ufeff"))
        while at <= len(self._text) and (found := cell.match(self._text, at)):
            value = found[1] if found[2] is None else found[2].replace('""', '"')
            row.cells.append(value.strip())
            row.spans.append(found.span(1))
            at = found.end()
            if not found[3]:
                yield row
                row, at = SheetRow([], []), at + 1

    def check(self) -> None:
        """Raises TableError if a row's cells may not be under their headings."""
        for row in self.rows:
            raw = (self._text[start:end].strip() for start, end in row.spans)
            if any(cell[:1] == '"' and (cell.count('"') % 2 or cell[-1] != '"') for cell in raw):
                fault = "a quotation mark that is not closed"
            elif any(row.cells[len(self.header) :]):
                fault = "more cells than there are headings"
            else:
                continue
            line = len(re.findall(r"\r\n?|\n", self._text[: row.spans[0][0]])) + 1
            raise TableError(f"Line {line} has {fault}. Download the sheet again.")

    def start(self, row: SheetRow, index: int) -> bytes:
        """The file up to that cell."""
        return self._text[: self._span(row, index)[0]].encode(self._encoding)

    def replaced(self, index: int, numbers: Mapping[SheetRow, str]) -> bytes:
        """The file with these numbers in that column."""
        pieces, at = [], 0
        for row in filter(numbers.__contains__, self.rows):
            if (number := numbers[row]) != row[index]:
                start, end = self._span(row, index)
                quoted = '"' in self._text[start:end] or self.separator in number
                absent = self.separator * (index + 1 - len(row.cells))
                pieces += [self._text[at:start], absent, f'"{number}"' if quoted else number]
                at = end
        return "".join([*pieces, self._text[at:]]).encode(self._encoding)

    def _span(self, row: SheetRow, index: int) -> tuple[int, int]:
        """A spreadsheet may leave out the empty cells at the end of a row."""
        end = row.spans[-1][1]
        return row.spans[index] if index < len(row.spans) else (end, end)
