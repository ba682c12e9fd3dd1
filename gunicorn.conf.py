"""How the image serves the app. ``docs/deployment.md`` lists the variables."""

import ctypes
import gc
import os
import platform
from typing import Any

# Set before NumPy loads: each worker has a core to itself, so BLAS threads would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.dup2(1, 2)  # everything is logged to standard output
if platform.libc_ver()[0] == "glibc":
    # M_ARENA_MAX: one heap, or each thread's would grow to the largest request it has served.
    ctypes.CDLL(None).mallopt(-8, 1)

from joblib import cpu_count  # noqa: E402

from components.server.turns import THREADS, TURNS  # noqa: E402

bind = f"{os.environ.get('HOST', '127.0.0.1')}:{os.environ.get('PORT') or 8050}"
workers = int(os.environ.get("WEB_CONCURRENCY") or cpu_count())  # it heeds a container's quota
threads = THREADS
preload_app = True
graceful_timeout = 8  # Docker kills after ten seconds
limit_request_line = 8190

# Nothing else is written, so the file system may be read-only.
worker_tmp_dir = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
control_socket_disable = True


def pre_request(_: object, request: Any) -> None:
    """A connection stays with its worker. Ending it lets a student find one with a shorter line."""
    if TURNS.waiting > 2 and request.method == "POST":
        request.force_close()


def when_ready(_: object) -> None:
    from app import app
    from components.server.static import compress_ahead

    compress_ahead(app)
    gc.freeze()  # or each worker's collector would copy the memory that they share
