"""Reads the files in a zip, and in the zips within it, with a bound on what that may cost."""

import bz2
import copy
import io
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

from vfnn_core.documents import FileError

_STREAMED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_LISTING_BYTES = 400
"""Room for one file in a zip's list of contents."""


class ZipError(Exception):
    """The whole of the zip that has this allowance is refused."""

    def __init__(self, allowance: "Allowance", why: str) -> None:
        super().__init__(why)
        self.allowance = allowance


@dataclass
class Allowance:
    """What one zip may hold. What it uses also counts against the zip that it is in."""

    most_files: int
    most_bytes: int
    outer: "Allowance | None" = None
    files: int = 0
    size: int = 0

    def spend(self, files: int = 0, size: int = 0) -> None:
        self.files, self.size = self.files + files, self.size + size
        if self.files > self.most_files:
            raise self.too_many()
        if self.size > self.most_bytes:
            raise ZipError(self, f"it unpacks to more than {self.most_bytes // 10**6} MB")
        if self.outer:
            self.outer.spend(files, size)

    def too_many(self) -> ZipError:
        return ZipError(self, f"it holds more than {self.most_files:,} files")


class _Listed:
    """``zipfile`` reads a list of contents in one piece, and takes ten times its size for it."""

    def __init__(self, file: IO[bytes], allowance: Allowance) -> None:
        self._file, self._allowance = file, allowance

    def read(self, size: int = -1) -> bytes:
        if size > _LISTING_BYTES * self._allowance.most_files:
            raise self._allowance.too_many()
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@dataclass
class Member:
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo

    def start(self) -> bytes:
        """Its first bytes, where they cost next to nothing, and otherwise none."""
        if self.info.flag_bits & 1 or self.info.compress_type not in _STREAMED:
            return b""
        with self.archive.open(self.info) as file:
            return file.read(64)

    def read(self, allowance: Allowance) -> bytes:
        allowance.spend(size=self.info.file_size)
        with self._open(allowance) as file:
            return file.read(self.info.file_size)

    @contextmanager
    def copy(self, allowance: Allowance) -> Iterator[IO[bytes]]:
        """On disk, since a zip is read out of order. Only growth counts, so a video is free."""
        allowance.spend(size=max(0, self.info.file_size - self.info.compress_size))
        with self._open(allowance) as file, TemporaryFile() as unpacked:
            shutil.copyfileobj(file, unpacked)
            yield unpacked

    def _open(self, allowance: Allowance) -> IO[bytes]:
        if self.info.flag_bits & 1:
            raise FileError("it needs a password")
        if self.info.compress_type in _STREAMED:
            return self.archive.open(self.info)
        content = self._in_one_piece()
        if (len(content), zlib.crc32(content)) != (self.info.file_size, self.info.CRC):
            raise ZipError(
                allowance, "it is damaged: a file in it does not match its list of files"
            )
        return io.BytesIO(content)

    def _in_one_piece(self) -> bytes:
        """``zipfile`` unpacks bzip2 and LZMA without a bound, whatever size is asked for."""
        size, raw = self.info.file_size, copy.copy(self.info)
        raw.compress_type, raw.file_size = zipfile.ZIP_STORED, raw.compress_size
        del raw.CRC  # which is that of the unpacked bytes
        with self.archive.open(raw) as file:
            packed = b"".join(iter(lambda: file.read(2**16), b""))
        if self.info.compress_type == zipfile.ZIP_BZIP2:
            return bz2.BZ2Decompressor().decompress(packed, size + 1)
        if self.info.compress_type == zipfile.ZIP_LZMA:
            # The header of an .lzma file: the options, a window that is just enough, and no size.
            header = packed[4:5] + size.to_bytes(4, "little") + b"\xff" * 8
            return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(header + packed[9:], size)
        raise FileError("its kind of compression is not supported. Unpack it first")


def members(file: IO[bytes], allowance: Allowance) -> list[Member]:
    length = file.seek(0, io.SEEK_END)
    archive = zipfile.ZipFile(_Listed(file, allowance))
    listed = [info for info in archive.infolist() if not info.filename.endswith("/")]
    if sum(info.compress_size for info in listed) > length:
        raise ZipError(allowance, "it is damaged: its files overlap, or are incomplete")
    allowance.spend(files=len(listed))
    return [Member(archive, info) for info in listed]
