"""Writing that fails leaves the files that were there as they were."""

import os
import resource
import stat
from contextlib import contextmanager

import numpy as np
import pytest
from sklearn.datasets import load_iris

from components.cli import main
from components.commands import reproduce
from tests.components.test_reproduce import TINY
from vfnn_core import VFNNClassifier, make_dataset

MODEL = VFNNClassifier(max_epochs=2).fit(*make_dataset("moons", 40))


@contextmanager
def room_for(size):
    """As ``ulimit -f`` does."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["old.json", "link.json", "new.json"])
def test_save(tmp_path, name):
    (tmp_path / "old.json").write_text("an older model")
    (tmp_path / "link.json").symlink_to("old.json")
    before = contents(tmp_path)
    with pytest.raises(OSError, match=f"File too large: .*{name}"), room_for(500):
        MODEL.save(tmp_path / name)
    assert contents(tmp_path) == before


def test_fit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("iris.csv", np.column_stack(load_iris(return_X_y=True)), "%g", ",")
    MODEL.save("model.json")
    before = contents(tmp_path)
    with (
        pytest.raises(SystemExit, match=r"Cannot write model.json: File too large"),
        room_for(4096),
    ):
        main(["fit", "iris.csv", "--out", "model.json"])
    assert contents(tmp_path) == before


def test_reproduce(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(reproduce, "SHORT", TINY)
    command = ["reproduce", "--only", "cost", "--jobs", "1", "--out", str(tmp_path)]
    main(command)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=r"Cannot write the report .* too large"), room_for(4096):
        main([*command, "--seeds", "1"])  # its CSV files differ and would fit; the report would not
    assert contents(tmp_path) == before
    with pytest.raises(SystemExit, match=r"too large: .*journal\.jsonl"), room_for(100):
        main([*command, "--seeds", "3"])
    assert contents(tmp_path) == before


def test_a_link_is_followed_and_permissions_stay(tmp_path):
    real, link, new, plain = (tmp_path / name for name in ("real", "link", "new", "plain"))
    real.touch(0o600)
    plain.touch()
    link.symlink_to(real)
    MODEL.save(link)
    MODEL.save(new)
    assert link.is_symlink()
    assert real.read_bytes() == new.read_bytes() != b""
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    assert new.stat().st_mode == plain.stat().st_mode


def test_a_pipe_is_written_into(tmp_path):
    MODEL.save(tmp_path / "model.json")
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe:
        MODEL.save(f"/dev/fd/{writing}")
        os.close(writing)
        assert pipe.read() == (tmp_path / "model.json").read_bytes()
