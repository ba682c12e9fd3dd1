"""No command writes over one of its inputs, or over a file of another kind."""

import os
import shutil
from pathlib import Path

import pytest

from components.cli import main
from components.commands import reproduce
from components.commands._destination import MODEL, check_destination
from components.export.folder import write
from scripts.harness import ROOT
from tests.components.test_grade import student, zipped
from tests.components.test_reproduce import TINY

SAMPLES = ROOT / "tests" / "samples"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_only_a_model_is_replaced_by_a_model():
    for path in filter(Path.is_file, SAMPLES.iterdir()):
        if path.name.startswith("model-"):
            check_destination(path, MODEL)
        else:
            with pytest.raises(SystemExit, match="is not a saved model"):
                check_destination(path, MODEL)


@pytest.mark.parametrize("name", ["input", "./folder/../input", "soft", "hard"])
def test_an_input_is_known_by_any_name(name):
    source = Path(shutil.copy(SAMPLES / "model-2.json", "input"))
    Path("folder").mkdir()
    Path("soft").symlink_to(source)
    Path("hard").hardlink_to(source)
    with pytest.raises(SystemExit, match="would overwrite the input input"):
        check_destination(Path(name), MODEL, [Path("missing"), source])


def test_what_holds_nothing_may_be_written_but_a_folder_may_not():
    Path("empty").touch()
    os.mkfifo("pipe")
    for name in ("new", "empty", "pipe", os.devnull):
        check_destination(Path(name), MODEL, [Path("pipe")])
    for name, why in ((".", "it is a folder"), ("no/new", "a folder that exists")):
        with pytest.raises(SystemExit, match=why):
            check_destination(Path(name), MODEL)


def refused(command, why):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    with pytest.raises(SystemExit, match=why):
        main(command.split())
    assert files() == before


def test_grade_replaces_only_its_own_table():
    shutil.copytree(SAMPLES / "course", "course")
    Path("class").mkdir()
    shutil.copy(SAMPLES / "hand-in-1.json", "class/a.json")
    Path("sub.zip").write_bytes(zipped({"a.json": student()}))
    Path("roster.csv").write_text("name,email\nA,a@example.org\n")
    refused("grade sub.zip --lessons course --out sub.zip", "overwrite the input")
    for path in Path("course").glob("*.[tc]*"):  # the lesson and its table
        refused(f"grade sub.zip --lessons course --out {path}", "overwrite the input")
    for name in ("class/a.json", "roster.csv"):
        refused(f"grade class --lessons course --out {name}", "is not a table from vfnn grade")
    for _ in range(2):
        main(["grade", "class", "--lessons", "course", "--out", "class/marks.csv"])


def test_reproduce_replaces_only_its_own_files(monkeypatch):
    monkeypatch.setattr(reproduce, "SHORT", TINY)
    command = "reproduce --jobs 1 --seeds 1 --out out"
    for _ in range(2):
        main(command.split())
    for path in list(Path("out").iterdir()):
        ours = path.read_bytes()
        path.write_text('["mine", 1]\n' if path.suffix == ".jsonl" else "seed,cost\n1,2\n")
        refused(command, f"{path.name} exists and is not")
        path.write_bytes(ours)
    refused(f"{command} --data-dir out/../out", "must not be the --data-dir")
    Path("data").mkdir()
    Path("data/mine.csv").hardlink_to("out/cost.csv")
    refused(f"{command} --data-dir data", "overwrite the input")
    refused(f"{command}/cost.csv", "must name a folder")


def test_export_keeps_a_page_that_the_user_has_put_in_place_of_its_own():
    write(Path("site"), {"index.html": b"<!DOCTYPE html><html>Mine"})
    refused("export site", "index.html exists and is not a page from vfnn export")
