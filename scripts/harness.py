"""A real server on loopback and a real Chromium, for tests, benchmarks and screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
GUNICORN = (sys.executable, "-m", "gunicorn", "app:server")
"""As the image runs it."""
OLD_PROCESSOR = {"OPENBLAS_CORETYPE": "Nehalem", "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4"}
"""With this environment, Python computes as on a processor without AVX."""
_BROWSER_NAMES = (
    "chromium-headless-shell",  # the same engine, and a third quicker to open a page
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class NoBrowserError(RuntimeError):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Server:
    """The app in a process of its own. Started again, it takes the same port."""

    def __init__(
        self, command: Sequence[str] = (sys.executable, "app.py"), cwd: Path = ROOT, **env: str
    ) -> None:
        self._command, self._cwd, self._env = command, cwd, env
        self.port = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        env = os.environ | self._env | {"HOST": "127.0.0.1", "PORT": str(self.port)}
        self.process = subprocess.Popen(
            self._command, stdout=subprocess.PIPE, text=True, cwd=self._cwd, env=env
        )
        assert self.process.stdout
        for line in self.process.stdout:
            if address := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                self.port = int(address[1])
                return
        self.stop()
        raise RuntimeError("The server did not start.")

    @property
    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def processor_seconds(self) -> float:
        """Of its workers, and of the processes that they started and that have ended."""
        return sum(sum(worker.cpu_times()[:4]) for worker in self.workers)

    def stop(self) -> None:
        """Without warning, as in a crash."""
        with self.process:
            if self.process.poll() is None:
                workers = self.workers
                self.process.kill()
                for worker in workers:
                    with suppress(psutil.NoSuchProcess):
                        worker.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def plain_host(folder: str | Path) -> Server:
    """Python's own server of files, without its log."""
    serve = "import http.server as h; h.SimpleHTTPRequestHandler.log_message = lambda *_: None; "
    serve += "h.test(h.SimpleHTTPRequestHandler, port=0, bind='127.0.0.1')"
    return Server([sys.executable, "-u", "-c", serve], Path(folder))


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser named by $CHROMIUM, or one on the PATH, or Playwright's own."""
    with sync_playwright() as playwright:
        names = [os.environ.get("CHROMIUM", ""), *_BROWSER_NAMES]
        found = filter(None, map(shutil.which, [*names, playwright.chromium.executable_path]))
        if not (path := next(found, None)):
            raise NoBrowserError(
                "No Chromium found. Install it with your package manager, or run "
                "`.venv/bin/playwright install chromium`, or set CHROMIUM to its path."
            )
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


def wait_for_epoch(page: Page, epoch: int, seconds: float = 60) -> None:
    """Until the page shows that epoch or a later one, with its figures."""
    page.wait_for_function(
        """(epoch) => document.querySelector("[data-testid=train-loss]")?.textContent
            && Number(document.querySelector("[data-testid=epoch]").textContent) >= epoch""",
        arg=epoch,
        timeout=1000 * seconds,
    )
