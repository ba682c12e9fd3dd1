"""``vfnn export`` and the user's folders. ``browser/test_exported.py`` tries the site."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import zipfile
from contextlib import nullcontext
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from components.api.links import read_link
from components.api.requests import answer
from components.cli import main
from components.commands import export
from components.export import ahead, packages
from components.export.folder import write
from components.export.packages import PINS, ExportError, fetch
from components.export.recordings import openings
from components.lessons.loading import read_folder
from scripts.harness import ROOT
from tests.browser.actions import lacking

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
    with pytest.raises(ExportError, match="CNAME would be replaced"):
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


def test_without_node_no_run_is_stored_since_it_would_round_differently(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("PATH", "")
    assert ahead.work_ahead({}, openings(read_link({})), tmp_path / "cache") == ({}, {})
    assert "Node.js" in capsys.readouterr().err


def test_what_was_trained_is_kept_until_the_code_changes(tmp_path, monkeypatch):
    asked = []

    def call(name, request):
        asked.append(name)
        return json.loads(answer(name, json.dumps(request).encode())) if request else {}

    def export(code, *seeds):
        asked.clear()
        runs = [*openings([read_link({"seed": seed, "epoch": "1"}) for seed in seeds])]
        _, stored = ahead.work_ahead({"library.zip": code}, runs, tmp_path / "cache")
        return [stored[run] for run in runs]

    monkeypatch.setattr(ahead, "_has_node", lambda: True)
    monkeypatch.setattr(ahead, "_node", lambda _: nullcontext(call))
    first = export(b"old", "1")
    assert export(b"old", "2") != first
    assert asked == ["train"]
    assert (export(b"old", "1"), asked) == (first, [])
    assert (export(b"new", "1"), asked) == (first, ["bytecode", "train"])


def test_a_trainer_that_fails_in_node_stops_it(tmp_path, capfd):
    shutil.which("node") or lacking("Install Node.js.")
    broken = {"pyodide.mjs": b"export const loadPyodide = () => { throw Error('no memory'); };"}
    with pytest.raises(ExportError, match="stopped while it ran the trainer"):
        ahead.work_ahead(broken, [], tmp_path / "cache")
    assert capfd.readouterr().err == "no memory\n"


def test_the_users_own_404_page_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "load_lessons", lambda: read_folder(tmp_path))
    monkeypatch.setattr(export, "fetch", lambda _: [])
    monkeypatch.setattr(export, "site_files", lambda *_: {"404.html": b"ours"})
    write(tmp_path / "site", {"old.js": b""})
    (tmp_path / "site/404.html").write_bytes(b"mine")
    main(["export", str(tmp_path / "site")])
    assert contents(tmp_path / "site") == {"404.html": b"mine"}


def test_the_engine_has_the_servers_versions_but_for_numpy():
    pinned = (ROOT / "requirements.txt").read_text().split()
    for name, version in (file.split("-")[:2] for file in PINS["files"] if ".whl" in file):
        assert name == "numpy" or f"{name.replace('_', '-')}=={version}" in pinned


def test_a_package_holds_only_what_its_lesson_needs(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(export, "fetch", None)
    text = "[Out](/lessons/neuron)"
    steps = f"steps = [{{title = 'A', text = '{text}', panels = []}}]"
    (lesson := tmp_path / "1-mine.toml").write_text(f"title = 'R & <D>'\nsummary = 'B'\n{steps}")
    (tmp_path / "other.toml").write_text("title = ")
    for _ in range(2):  # its own zip may be replaced
        main(["export", "--scorm", str(lesson), str(out := tmp_path / "mine.zip")])
    assert "The link “Out” leads out" in capsys.readouterr().err
    with zipfile.ZipFile(out) as archive:
        names, manifest = archive.namelist(), ElementTree.parse(archive.open("imsmanifest.xml"))
    assert [unquote(each.get("href")) for each in manifest.iterfind(".//{*}file")] == names[1:]
    assert manifest.find(".//{*}item/{*}title").text == "R & <D>"
    assert manifest.find(".//{*}resource").get("href") in names
    assert not re.search("engine/|plotly.min|tables/|gallery/|/lab/|runs/", " ".join(names))
    assert out.stat().st_size < 1e6


def test_a_package_is_refused_with_its_reason(tmp_path):
    step = "[[steps]]\ntitle = 'A'\ntext = ''\nwrite = {{question = '{}'}}\n"
    steps = "".join(map(step.format, range(300)))
    (tmp_path / "long.toml").write_text(f"title = 'A'\nsummary = 'B'\n{steps}")
    (tmp_path / "faulty.toml").write_text("title = ")
    with zipfile.ZipFile(tmp_path / "theirs.zip", "w") as archive:
        archive.writestr("imsmanifest.xml", "<manifest/>")
    before = contents(tmp_path)
    for lesson, out, why in [
        ("nueron", "a.zip", "no lesson “nueron”.*neuron"),
        (tmp_path / "absent.toml", "a.zip", "no file"),
        (tmp_path / "faulty.toml", "a.zip", "faulty.toml was left out"),
        (tmp_path / "long.toml", "a.zip", "Split it"),
        ("neuron", "theirs.zip", "was kept"),
        ("neuron", "none/a.zip", "does not exist"),
        ("neuron", "", "is a folder"),
    ]:
        with pytest.raises(SystemExit, match=why):
            main(["export", "--scorm", str(lesson), str(tmp_path / out)])
    assert contents(tmp_path) == before
