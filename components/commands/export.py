"""``vfnn export``: the playground and the lessons as a site, or one lesson as a package."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from vfnn_core.files import write_whole
from vfnn_core.words.languages import languages

from ..export.folder import write, written_before
from ..export.packages import ExportError, default_cache, fetch
from ..export.scorm import package
from ..export.shell import MISSING
from ..export.site import site_files
from ..lessons.loading import LessonIndex, load_lessons, read_folder
from ..lessons.reading import flaws
from ._destination import Kind, check_destination

_PAGE = Kind("a page from vfnn export", rb'(?i)\s*<!doctype html>\s*<html data-page="')
_PART = Kind("a part of an export", b"")
"""Any other file is known by the export's list alone."""
_PACKAGE = Kind("a package from vfnn export", rb"(?s)PK\x03\x04.{26}imsmanifest\.xml.*\"vfnn-")


def add(commands: Any) -> None:
    export = commands.add_parser("export", help="write the playground and lessons as plain files")
    export.add_argument(
        "target",
        type=Path,
        help="a new or empty folder, or an earlier export; with --scorm, the zip to write",
    )
    export.add_argument(
        "--scorm",
        metavar="LESSON",
        help="pack one lesson for a course platform: its name, such as neuron, or its .toml file",
    )
    export.add_argument(
        "--packages",
        type=Path,
        metavar="FOLDER",
        help="where the engine's packages are kept, or have been put by hand "
        "(default: ~/.cache/vfnn)",
    )
    export.set_defaults(run=_run, resume="Any earlier export is unchanged.")


def _run(options: Namespace) -> None:
    packages = options.packages or default_cache()
    try:
        if options.scorm is None:
            _export(options.target, packages)
        else:
            _pack(options.scorm, options.target, packages)
    except ExportError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot write {error.filename or options.target}: {error.strerror or error}.")


def _export(folder: Path, packages: Path) -> None:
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
    files = site_files(fetch(packages), index)
    if MISSING not in before and (folder / MISSING).exists():  # the user's own
        del files[MISSING]
    write(folder, files)
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(index.lessons)} lessons and the playground to {folder} ({size:.0f} MB).")
    print(f"Copy the folder to any web host, or try it: python -m http.server -d {folder}")


def _pack(given: str, out: Path, packages: Path) -> None:
    index, name = _find(given)
    if name in index.left_out:
        raise ExportError(f"{index.left_out[name]}\nNothing was exported.")
    if not out.parent.is_dir():
        raise ExportError(f"Cannot write {out}: the folder {out.parent} does not exist.")
    check_destination(out, _PACKAGE, index.folder.stamps, "Give the zip another name.")
    lesson = index.lessons[name]
    content, notes = package(name, lesson, lambda: fetch(packages))
    if lesson.lang and not lesson.lang.lower().startswith(
        languages().closest([lesson.lang])["language"]["code"]
    ):
        notes.append(
            f"The controls have no translation into “{lesson.lang}”. VFNN_LANGUAGES can add one."
        )
    for note in dict.fromkeys([*flaws(lesson), *notes]):
        print(note, file=sys.stderr)
    write_whole({out: content})
    print(f"Wrote “{lesson.title}” to {out} ({len(content) / 1e6:.1f} MB).")
    points = f"{lesson.points:g} point{'s' * (lesson.points != 1)}"
    mark = f"a percentage of its {points}" if lesson.points else "no mark"
    print(f"Add it to your course as a SCORM package. It reports {mark}.")


def _find(given: str) -> tuple[LessonIndex, str]:
    """A file has the address that it has in its folder, where ``vfnn grade`` will look for it."""
    if (path := Path(given)).suffix.lower() == ".toml":
        index = read_folder(path.parent)
        named = (name for name, file in index.files.items() if _same(path.with_name(file), path))
        if name := next(named, None):
            return index, name
        raise ExportError(f"There is no file {given}.")
    index = load_lessons()
    if given in index.lessons or given in index.left_out:
        return index, given
    raise ExportError(
        f"There is no lesson “{given}”. Name a .toml file, or one of {', '.join(index.lessons)}."
    )


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
