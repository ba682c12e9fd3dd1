"""Packs Pyodide, the wheels and the app's own requests into the files that the worker loads."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import vfnn_core

from .. import api

Files = dict[str, bytes]

_UNUSED = re.compile(
    r"/(tests|testing|f2py|_pyinstaller|include|_examples|v1)/|_tests\.|\.(pyi|pxd|a)$"
)
"""Tests, stubs, headers and pydantic's old interface are a third of the wheels."""
_UNUSED_STANDARD = re.compile(
    r"unittest|_pyrepl|xmlrpc|multiprocessing|wsgiref|http|pydoc|pdb|doctest|mailbox|imaplib"
)
_FOR_TABLES = ("chardet", "python_calamine")
_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")


class Engine:
    """The contents of the packages, sorted by their use."""

    def __init__(self, packages: list[Path]) -> None:
        tarball, *wheels = packages
        with tarfile.open(tarball) as tar:
            self._pyodide = {
                Path(member.name).name: content.read()
                for member in tar
                if (content := tar.extractfile(member))
            }
        self._library, self._readers, self.licences = dict(_own_code()), Files(), Files()
        for wheel in wheels:
            files = self._readers if wheel.name.startswith(_FOR_TABLES) else self._library
            with zipfile.ZipFile(wheel) as archive:
                for name in (each.filename for each in archive.infolist() if not each.is_dir()):
                    if _LICENCE.search(name):
                        self.licences[_LICENCE.sub(_licence_folder, name)] = archive.read(name)
                    elif not _UNUSED.search(name):
                        files[name] = archive.read(name)

    def for_node(self) -> Files:
        return self._pyodide | {"library.zip": _zipped(self._library)}

    def for_browser(self, bytecode: Files) -> Files:
        """``bytecode`` takes the place of the sources that it names, and halves the time to start.

        The large files are compressed already, since a plain host does not do it. Their names hide
        that, or some hosts would have the browser unpack them unasked.
        """

        def quickened(files: Files) -> bytes:
            return _zipped({n + "c" * (n in bytecode): bytecode.get(n, files[n]) for n in files})

        standard = _unzipped(self._pyodide["python_stdlib.zip"])
        standard = {name: standard[name] for name in standard if not _UNUSED_STANDARD.match(name)}
        packed = {
            "runtime.bin": self._pyodide["pyodide.asm.wasm"],
            "python.bin": quickened(standard),
            "library.bin": quickened(self._library),
            "lock.bin": self._pyodide["pyodide-lock.json"],
        }
        scripts = {"pyodide.js": "pyodide.mjs", "runtime.js": "pyodide.asm.mjs"}
        files = {name: gzip.compress(content, 6, mtime=0) for name, content in packed.items()}
        return files | {name: self._pyodide[source] for name, source in scripts.items()}

    def readers(self) -> bytes:
        """The packages that it needs only to read a table."""
        return gzip.compress(_zipped(self._readers), 6, mtime=0)


def _licence_folder(found: re.Match[str]) -> str:
    return "/" + found[1].removeprefix("licenses/")


def _own_code() -> Iterator[tuple[str, bytes]]:
    """As a wheel lays it out. The page hands it any language but English."""
    core, requests = (Path(package.__file__ or "").parent for package in (vfnn_core, api))
    yield "vfnn_app/__init__.py", b""
    for name, folder in {"vfnn_core": core, "vfnn_app/api": requests}.items():
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("en.json")]):
            yield f"{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: Files) -> bytes:
    """Without compression: the browser's gzip is far quicker than Python's own in WebAssembly."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()
