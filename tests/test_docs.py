import inspect
import re
import sys

import pytest

from scripts.harness import ROOT
from vfnn_core import VFNNClassifier, make_dataset

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def listings(name):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL)


def test_the_models_listings_are_the_code_that_runs():
    model, data, called = VFNNClassifier(max_epochs=1), make_dataset("moons", 20), set()
    sys.setprofile(lambda frame, *_: called.add(frame.f_code))
    try:
        model.fit(*data)
    finally:
        sys.setprofile(None)
    ours = (code for code in called if "vfnn_core" in code.co_filename)
    ran = {"".join(inspect.getsource(code).split()) for code in ours}
    listed = [part for each in listings("model.md") for part in re.split(r"\n(?=def )", each)]
    assert listed
    assert [part for part in listed if "".join(part.split()) not in ran] == []


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, names = listings("python.md"), {}
    assert len(examples) >= 4
    for example in examples:
        exec(example, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
