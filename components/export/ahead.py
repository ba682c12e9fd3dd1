"""The engine, in Node.js during the export: it compiles itself, and trains the stored runs.

WebAssembly rounds alike on every machine, so a run that is trained here is, to the last bit, the
one that a visitor's browser trains. The server's NumPy never stands in: it would store another run.
"""

import base64
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from ..api.wire import Json
from . import recordings
from .engine import Files
from .packages import ExportError
from .recordings import Opening, record

_SCRIPT = Path(__file__).with_suffix(".mjs")
_MOST_PROCESSES = 4
"""Each takes about 300 MB."""
_JOBS_PER_PROCESS = 10
"""Fewer do not repay its start."""


def work_ahead(
    engine: Files, runs: Iterable[Opening], cache: Path
) -> tuple[Files, dict[Opening, Json]]:
    """The bytecode and the recordings. ``cache`` keeps them for as long as the code is the same."""
    files = engine | {_SCRIPT.name: _SCRIPT.read_bytes()}
    code = hashlib.sha256(b"".join([*files.values(), Path(recordings.__file__).read_bytes()]))
    done: Json = {}
    with suppress(OSError, ValueError, KeyError):
        done = json.loads(cache.read_bytes())[code.hexdigest()]
    named = {json.dumps(run): run for run in runs}
    lacking = [name for name in ("bytecode", *named) if name not in done]

    def work(folder: str, jobs: Iterator[str], progress: Any) -> None:
        with _node(folder) as call:
            for name in jobs:
                run = named.get(name)
                done[name] = record(run, partial(call, "train")) if run else call(name, None)
                progress.update()

    if lacking and _has_node():
        count = min(os.cpu_count() or 1, _MOST_PROCESSES, 1 + len(lacking) // _JOBS_PER_PROCESS)
        bar = tqdm(None, "Training each run's first seconds", len(lacking), disable=None)
        with TemporaryDirectory() as folder, bar, ThreadPoolExecutor(count) as threads:
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            shared = iter(lacking)
            for worker in [threads.submit(work, folder, shared, bar) for _ in range(count)]:
                worker.result()
        with suppress(OSError):
            cache.write_text(json.dumps({code.hexdigest(): done}))
    bytecode = {name: base64.b64decode(text) for name, text in done.get("bytecode", {}).items()}
    return bytecode, {run: done[name] for name, run in named.items() if name in done}


def _has_node() -> bool:
    with suppress(OSError, subprocess.CalledProcessError, ValueError):
        if int(subprocess.check_output(["node", "--version"])[1:].split(b".")[0]) >= 18:
            return True
    print(
        "Without Node.js 18 or newer, no run is stored and the trainer is not compiled. "
        "The site works, but each page waits some seconds for the trainer.",
        file=sys.stderr,
    )
    return False


@contextmanager
def _node(folder: str) -> Iterator[Callable[[str, Any], Any]]:
    """Calls the functions in ``ahead.mjs``."""
    command, pipe = ["node", _SCRIPT.name], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:

        def call(name: str, argument: Any) -> Any:
            print(json.dumps([name, json.dumps(argument)]), file=process.stdin, flush=True)
            if not (reply := process.stdout and process.stdout.readline()):
                raise ExportError("Node.js stopped while it ran the trainer. Nothing was exported.")
            return json.loads(reply)

        yield call
