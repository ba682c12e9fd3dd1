"""Packs Pyodide, the wheels and the app's own requests into the files that the worker loads."""

import gzip
import io
import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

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


def engine_files(packages: list[Path]) -> tuple[Files, bytes, Files]:
    """The engine, the packages that it needs only to read a table, and all their licences.

    The large files are compressed already, since a plain host does not do it. Their names hide
    that, or some hosts would have the browser unpack them unasked.
    """
    tarball, *wheels = packages
    with tarfile.open(tarball) as tar:
        pyodide = {
            Path(member.name).name: content.read()
            for member in tar
            if (content := tar.extractfile(member))
        }
    library, readers, licences = dict(_own_code()), Files(), {}
    for wheel in wheels:
        files = readers if wheel.name.startswith(_FOR_TABLES) else library
        with zipfile.ZipFile(wheel) as archive:
            for name in (each.filename for each in archive.infolist() if not each.is_dir()):
                if _LICENCE.search(name):
                    licences[_LICENCE.sub(_licence_folder, name)] = archive.read(name)
                elif not _UNUSED.search(name):
                    files[name] = archive.read(name)
    standard = _unzipped(pyodide["python_stdlib.zip"])
    standard = {name: standard[name] for name in standard if not _UNUSED_STANDARD.match(name)}
    compiled = _compiled(pyodide | {"library.zip": _zipped(library)})

    def quickened(files: Files) -> bytes:
        return _zipped({n + "c" * (n in compiled): compiled.get(n, files[n]) for n in files})

    packed = {
        "runtime.bin": pyodide["pyodide.asm.wasm"],
        "python.bin": quickened(standard),
        "library.bin": quickened(library),
    }
    engine = {name: gzip.compress(content, 6, mtime=0) for name, content in packed.items()}
    engine |= {"pyodide.js": pyodide["pyodide.mjs"], "runtime.js": pyodide["pyodide.asm.mjs"]}
    engine["lock.json"] = pyodide["pyodide-lock.json"]
    return engine, gzip.compress(_zipped(readers), 6, mtime=0), licences


def _compiled(files: Files) -> Files:
    """Bytecode of what a run imports, by the sources' names. It halves the time to start."""
    files = files | {"compile.mjs": Path(__file__).with_name("compile.mjs").read_bytes()}
    with TemporaryDirectory() as scratch:
        for name, content in files.items():
            Path(scratch, name).write_bytes(content)
        try:
            subprocess.run(["node", "compile.mjs"], cwd=scratch, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            print(
                "Without a working Node.js, 18 or newer, the trainer is not compiled ahead. "
                "The site works, but takes a few seconds longer to start.",
                file=sys.stderr,
            )
            return {}
        return _unzipped(Path(scratch, "compiled.zip").read_bytes())


def _licence_folder(found: re.Match[str]) -> str:
    return "/" + found[1].removeprefix("licenses/")


def _own_code() -> Iterator[tuple[str, bytes]]:
    """As a wheel lays it out."""
    core, requests = (Path(package.__file__ or "").parent for package in (vfnn_core, api))
    yield "vfnn_app/__init__.py", b""
    for name, folder in {"vfnn_core": core, "vfnn_app/api": requests}.items():
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.json")]):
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
