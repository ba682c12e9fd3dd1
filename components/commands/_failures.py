"""Ends a command with a sentence when a file cannot be used."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from vfnn_core.tables import TableError


@contextmanager
def explained(path: str, verb: str = "read", advice: str = "") -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(f"Cannot {verb} {path}: {error.strerror or error}. {advice}".rstrip())
    except MemoryError:
        sys.exit(f"{path} does not fit in memory. Use only part of it.")
    except TableError as error:
        sys.exit(f"{path}: {error}")
