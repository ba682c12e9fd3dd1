"""No command writes over one of its inputs, or over a file of another kind."""

import os
import shutil
from pathlib import Path

import pytest

from components.commands._destination import MODEL, check_destination
from scripts.harness import ROOT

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
