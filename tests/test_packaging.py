import json
import os
import shutil
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from components.cli import main
from scripts.harness import ROOT, Server
from tests.core.workbooks import saved, workbook

SOURCES = ["vfnn_core", "components", "assets"]


def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is already in use"):
            main(["serve", "--port", str(port)])


@pytest.mark.skipif(sys.platform != "linux", reason="it makes Linux act as Windows does")
def test_a_second_copy_is_refused_on_windows_too(monkeypatch):
    """There, SO_REUSEADDR lets two servers share a port, as SO_REUSEPORT does here."""
    real = socket.socket.setsockopt

    def as_on_windows(self, level, option, value):
        real(self, level, socket.SO_REUSEPORT if option == socket.SO_REUSEADDR else option, value)

    monkeypatch.setattr(socket.socket, "setsockopt", as_on_windows)
    monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda server: None)
    with (
        socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken,
        pytest.raises(SystemExit, match="already in use"),
    ):
        main(["serve", "--port", str(taken.getsockname()[1])])


def test_installed_from_a_git_url_it_serves_outside_the_checkout(tmp_path):
    """pip builds the wheel on the way, so this covers a wheel too."""
    repository, site = tmp_path / "repository", tmp_path / "site"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, repository / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]):
        subprocess.run([*git, *command], check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, f"git+{repository.as_uri()}"], check=True)

    assert all(path.name.startswith("vfnn") for path in site.iterdir() if path.name != "bin")
    for folder, package in zip(SOURCES, ["vfnn_core", "vfnn_app", "vfnn_assets"], strict=True):
        for path in (repository / folder).rglob("*.*"):
            assert (site / package / path.relative_to(repository / folder)).exists()

    check = [site / "bin" / "vfnn", "lessons", "check", ROOT / "tests" / "samples" / "course"]
    subprocess.run(check, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    with Server([site / "bin" / "vfnn", "serve"], cwd=tmp_path, PYTHONPATH=str(site)) as server:
        assert json.load(urlopen(f"{server.url}/healthz")) == {"status": "ok"}
        assert b"main.mjs" in urlopen(server.url).read()
        table = saved(workbook([["a", "b", "c"], *([n, -n, "xy"[n % 2]] for n in range(9))]))
        assert json.load(urlopen(f"{server.url}/api/table", table))["label"] == "c"
