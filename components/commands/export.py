"""``vfnn export``: the playground and the lessons as a site that needs no server."""

import sys
from pathlib import Path
from typing import Any

from ..export.folder import write, written_before
from ..export.packages import ExportError, default_cache, fetch
from ..export.shell import MISSING
from ..export.site import site_files
from ..lessons.loading import load_lessons
from ._destination import Kind, check_destination

_PAGE = Kind("a page from vfnn export", rb'(?i)\s*<!doctype html>\s*<html data-page="')
_PART = Kind("a part of an export", b"")
"""Any other file is known by the export's list alone."""


def add(commands: Any) -> None:
    export = commands.add_parser("export", help="write the playground and lessons as plain files")
    export.add_argument("folder", type=Path, help="a new or empty folder, or an earlier export")
    export.add_argument(
        "--packages",
        type=Path,
        metavar="FOLDER",
        help="where the engine's packages are kept, or have been put by hand "
        "(default: ~/.cache/vfnn)",
    )
    export.set_defaults(run=lambda options: _export(options.folder, options.packages))
    export.set_defaults(resume="Any earlier export is unchanged.")


def _export(folder: Path, packages: Path | None) -> None:
    try:
        index = load_lessons()
        before = written_before(folder)
        for name in before:  # a refusal comes before the wait
            if (path := folder / name).exists():
                kind = _PAGE if path.suffix == ".html" else _PART
                check_destination(path, kind, index.folder.stamps, "Move it, or name a new folder.")
        if index.left_out:
            raise ExportError("\n".join([*index.faults, "Nothing was exported."]))
        for fault in index.faults:
            print(fault, file=sys.stderr)
        files = site_files(fetch(packages or default_cache()), index)
        if MISSING not in before and (folder / MISSING).exists():  # the user's own
            del files[MISSING]
        write(folder, files)
    except ExportError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot write {error.filename or folder}: {error.strerror or error}.")
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(index.lessons)} lessons and the playground to {folder} ({size:.0f} MB).")
    print(f"Copy the folder to any web host, or try it: python -m http.server -d {folder}")
