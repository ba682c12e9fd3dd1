"""Builds the image, starts it on loopback, and tries it in a browser.

It uses Docker where an engine answers, and buildah (as root) otherwise.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from .harness import ROOT, chromium, free_port, wait_for_epoch

TAG = "localhost/vfnn:check"
_OPEN_TO_ALL = ("/tmp", "/var/tmp", "/run/lock")
_LAB_JOB = {"experiment": "comparison"}


class Container(NamedTuple):
    start: list[str]
    """The command that runs it in the foreground."""
    inside: list[str]
    """What goes before a command to run it inside."""
    health: list[str]


def _output(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


@contextmanager
def _with_docker(build: list[str], port: int) -> Iterator[Container]:
    subprocess.run(["docker", "build", *build], check=True)
    config = json.loads(_output("docker", "image", "inspect", TAG))[0]["Config"]
    options = ["--read-only", "--env", f"PORT={port}", "--publish", f"127.0.0.1:{port}:{port}"]
    name = _output("docker", "create", *options, TAG)
    try:
        health = config["Healthcheck"]["Test"][1:]
        yield Container(["docker", "start", "--attach", name], ["docker", "exec", name], health)
    finally:
        _output("docker", "rm", "--force", name)


@contextmanager
def _with_buildah(build: list[str], port: int) -> Iterator[Container]:
    buildah, chroot = ["buildah", "--storage-driver", "vfs"], ["--isolation", "chroot"]
    subprocess.run([*buildah, "build", *chroot, "--format", "docker", *build], check=True)
    config = json.loads(_output(*buildah, "inspect", "--type", "image", TAG))["Docker"]["config"]
    name = _output(*buildah, "from", TAG)
    try:
        with TemporaryDirectory() as empty:
            # buildah has no --read-only.
            options = [f"--volume={empty}:{folder}:ro" for folder in _OPEN_TO_ALL]
            options += ["--env", f"PORT={port}", "--env", "HOST=127.0.0.1"]
            inside = [*buildah, "run", *chroot, *options, name, "--"]
            yield Container([*inside, *config["Cmd"]], inside, config["Healthcheck"]["Test"][1:])
    finally:
        _output(*buildah, "rm", name)


def _check(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def _becomes_healthy(container: Container) -> bool:
    deadline = time.monotonic() + 60
    while not _succeeds(*container.inside, *container.health):
        if time.monotonic() > deadline:
            return False
        time.sleep(1)
    return True


def _try_in_browser(url: str) -> None:
    with chromium() as browser:
        page, errors = browser.new_page(), []
        page.on("console", lambda said: errors.append(said.text) if said.type == "error" else None)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(f"{url}/?epoch=500")
        wait_for_epoch(page, 500)
        page.wait_for_selector("#chart .trace", state="attached")
        accuracy = page.get_by_test_id("test-accuracy").inner_text()
        _check(f"it learns the moons ({accuracy})", float(accuracy.rstrip("%")) >= 97)
        page.goto(f"{url}/lessons")
        page.locator("main a").first.click()
        wait_for_epoch(page, 0)
        table = page.request.post(f"{url}/api/table?bundled=iris").json()
        _check("it reads a table", table["rows"] == 150)
        _check("the Lab works", page.request.post(f"{url}/api/lab/work", data=_LAB_JOB).ok)
        _check(f"the console is clean {errors or ''}", not errors)


def _terminate(started: subprocess.Popen[str]) -> None:
    """Docker's client passes the signal on. Under buildah the server is one of our descendants."""
    client = psutil.Process(started.pid)
    servers = [each for each in client.children(recursive=True) if "app:server" in each.cmdline()]
    next((each for each in servers if "buildah" not in each.cmdline()[0]), client).terminate()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.image", description=__doc__)
    parser.add_argument("--base", help="an image with Python, in place of the Dockerfile's own")
    base, port = parser.parse_args().base, free_port()
    build = ["--tag", TAG, *(["--build-arg", f"BASE={base}"] if base else []), str(ROOT)]
    has_docker = shutil.which("docker") and _succeeds("docker", "info")
    if not (has_docker or shutil.which("buildah")):
        sys.exit("This needs a running Docker engine, or buildah.")

    with (_with_docker if has_docker else _with_buildah)(build, port) as container:
        server = subprocess.Popen(container.start, stdout=subprocess.PIPE, text=True)
        try:
            _check("its health check passes", _becomes_healthy(container))
            _check("it does not run as root", _output(*container.inside, "id", "-u") != "0")
            writable = ["find", "/", "-xdev", "-type", "d", "-writable", "-print", "-quit"]
            found = subprocess.run([*container.inside, *writable], capture_output=True).stdout
            _check(f"it can write to no folder of the image {found.decode()}", not found)
            _try_in_browser(f"http://127.0.0.1:{port}")
        finally:
            _terminate(server)
            log, _ = server.communicate(timeout=10)
        _check("SIGTERM stops it cleanly", server.returncode == 0 and "Shutting down" in log)
        _check("it logs to standard output", "Booting worker" in log and "ERROR" not in log)
    print(f"The image works under {'Docker' if has_docker else 'buildah'}.")


if __name__ == "__main__":
    main()
