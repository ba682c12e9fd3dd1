"""The files that a lesson draws on. Nothing is read from outside its own folder."""

from pathlib import Path

from ..api.wire import MAX_REQUEST_BYTES
from .limits import Budget

Stamp = tuple[int, int] | None


def stamp(path: Path) -> Stamp:
    """It changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamps = {path: stamp(path)}
        """Of all that has been asked for, whether or not it was there."""
        self.notes: list[str] = []
        """On how its tables were read."""
        self.budget = Budget()
        """Of the lesson that is being read."""

    def beside(self, name: str) -> bytes:
        """A file that a lesson names."""
        path = self.path / name
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise ValueError(f"“{name}” is outside the lesson’s folder")
        self.budget.spend(len(content := self.read(path)))
        return content

    def read(self, path: Path) -> bytes:
        self.stamps[path] = stamp(path)
        try:
            if not path.is_file():
                raise ValueError(f"the lesson’s folder has no file “{path.name}”")
            if path.stat().st_size > MAX_REQUEST_BYTES:
                raise ValueError(f"“{path.name}” is larger than {MAX_REQUEST_BYTES / 1e6:g} MB")
            return path.read_bytes()
        except OSError as error:
            raise ValueError(f"“{path.name}” cannot be read: {error.strerror}") from None
