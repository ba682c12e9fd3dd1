"""Puts an export into its folder, without harming anything that is there."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from .engine import Files
from .packages import ExportError

_LIST = ".vfnn-export"
"""The names of the files that an export wrote. Nothing else is ever replaced or removed."""
_SCRATCH = ".vfnn-writing"


def written_before(folder: Path) -> set[str]:
    """Refuses a folder that has things in it, unless it is an export."""
    if folder.exists() and not folder.is_dir():
        raise ExportError(f"{folder} is a file. Name a new or an empty folder.")
    with suppress(FileNotFoundError, ValueError, TypeError):
        names = json.loads((folder / _LIST).read_bytes())
        return {
            name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())
        }
    if folder.exists() and {each.name for each in folder.iterdir()} - {_SCRATCH}:
        raise ExportError(
            f"{folder} has files that vfnn export did not write, so it was not changed. "
            "Name a new or an empty folder."
        )
    return set()


def write(folder: Path, files: Files) -> None:
    """All is written aside first, and then only renamed.

    Every file but the pages has a digest in its name, so with the pages last the site is whole at
    each moment. What has been added to the folder since, such as ``.git`` or ``CNAME``, stays.
    """
    before, scratch = written_before(folder), folder / _SCRATCH
    if theirs := [name for name in files if name not in before and os.path.lexists(folder / name)]:
        raise ExportError(
            f"{folder / theirs[0]} would be replaced, but vfnn export did not write it."
        )
    try:
        scratch.mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(files.values()):
            (scratch / str(number)).write_bytes(content)
        for stage, names in {"both": before | files.keys(), "new": files.keys()}.items():
            (scratch / stage).write_text(json.dumps(sorted(names), indent=0))

        (scratch / "both").replace(folder / _LIST)
        for number, name in sorted(enumerate(files), key=lambda each: each[1].endswith(".html")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / str(number)).replace(folder / name)
        for name in before - files.keys():
            _remove(folder, Path(name))
        (scratch / "new").replace(folder / _LIST)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _remove(folder: Path, file: Path) -> None:
    (folder / file).unlink(missing_ok=True)
    with suppress(OSError):  # the first that is not empty ends it
        for parent in file.parents[:-1]:
            (folder / parent).rmdir()
