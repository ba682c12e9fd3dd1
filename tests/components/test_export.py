"""``vfnn export`` and the user's folders. ``browser/test_exported.py`` tries the site."""

import hashlib
import os
import subprocess
from pathlib import Path

import pytest

from components.cli import main
from components.export import engine, packages
from components.export.folder import write
from components.export.packages import PINS, ExportError, fetch
from scripts.harness import ROOT

FIRST = {"index.html": b"1", "assets/a/main.js": b"a", "lessons/old/index.html": b"1"}
SECOND = {"index.html": b"2", "assets/b/main.js": b"b"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".vfnn-export")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_folder_that_it_did_not_write_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="did not write"):
        main(["export", str(tmp_path)])
    with pytest.raises(SystemExit, match="is a file"):
        main(["export", str(tmp_path / "index.html")])
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_new_export_replaces_its_own_files_and_keeps_the_users(tmp_path):
    write(tmp_path, FIRST)
    (tmp_path / "CNAME").write_bytes(b"mine")
    write(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {"CNAME": b"mine"}
    assert not (tmp_path / "lessons").exists()
    with pytest.raises(ExportError, match="CNAME is in the way"):
        write(tmp_path, {"CNAME": b"ours"})


def test_a_full_disk_leaves_the_earlier_export_whole(tmp_path, monkeypatch):
    write(tmp_path, FIRST)
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if content == b"b":
            raise OSError(28, os.strerror(28))
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space"):
        write(tmp_path, SECOND)
    assert contents(tmp_path) == FIRST


def test_a_faulty_lesson_stops_it(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text("title = ")
    monkeypatch.setenv("VFNN_LESSONS", str(tmp_path))
    with pytest.raises(SystemExit, match=r"mine\.toml"):
        main(["export", str(tmp_path / "site")])
    assert not (tmp_path / "site").exists()


def test_offline_and_without_npm_it_says_what_it_needs_and_takes_that_by_hand(
    tmp_path, monkeypatch
):
    files = {"pyodide-1.0.tgz": b"runtime", "numpy-2.0-py3-none-any.whl": b"wheel"}
    sums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    monkeypatch.setitem(PINS, "files", sums)
    monkeypatch.setenv("PATH", "")
    offline = subprocess.CompletedProcess([], returncode=1)
    monkeypatch.setattr(packages.subprocess, "run", lambda *_, **__: offline)
    (tmp_path / "pyodide-1.0.tgz").write_bytes(b"something else")
    with pytest.raises(ExportError) as refusal:
        fetch(tmp_path)
    for words in ("Node.js", "offline", "checksum", "npm pack pyodide@1.0", "numpy==2.0"):
        assert words in str(refusal.value)

    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert [path.name for path in fetch(tmp_path)] == list(files)


def test_without_node_the_engine_is_left_as_source(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert engine._compiled({}) == {}
    assert "Node.js" in capsys.readouterr().err


def test_the_engine_has_the_servers_versions_but_for_numpy():
    pinned = (ROOT / "requirements.txt").read_text().split()
    for name, version in (file.split("-")[:2] for file in PINS["files"] if ".whl" in file):
        assert name == "numpy" or f"{name.replace('_', '-')}=={version}" in pinned
