"""Writing files so that a failure, such as a full disk, leaves the old ones whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Each file is drafted beside its place, and none is moved there until all are on disk.

    A link is followed, and a file keeps its permissions. What cannot be replaced is written in
    place: a pipe, a device, a mounted file, or one in a folder that takes no new files.
    """
    drafts = {path: path.resolve().with_name(f".vfnn-{secrets.token_hex(8)}") for path in contents}
    try:
        for path, draft in drafts.items():
            with named(path):
                if _replaceable(path):
                    _write_draft(draft, contents[path], path)
        for path, draft in drafts.items():
            with named(path):
                if not _moved(draft, path):
                    path.write_bytes(contents[path])
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _replaceable(path: Path) -> bool:
    if not path.exists():
        return True
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return path.is_file() and os.access(path.resolve().parent, os.W_OK)


def _write_draft(draft: Path, content: bytes, old: Path) -> None:
    with draft.open("xb") as file:
        if old.exists():
            shutil.copymode(old, draft)
            with suppress(AttributeError, OSError):  # not on Windows, and not for every user
                os.chown(draft, old.stat().st_uid, old.stat().st_gid)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # some file systems say only now that they are full


def _moved(draft: Path, path: Path) -> bool:
    try:
        draft.replace(path.resolve())
    except OSError as error:
        if draft.exists() and error.errno not in (errno.EBUSY, errno.EPERM):
            raise
        return False
    return True


@contextmanager
def named(path: Path) -> Iterator[None]:
    """Makes an error name this file. A failed write names none, or the draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
