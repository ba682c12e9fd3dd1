import re

import pytest

from scripts.harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def listings(name):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL)


def test_the_models_listings_are_the_code_that_runs():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "vfnn_core/model").glob("*.py"))
    assert ["".join(each.split()) in "".join(source.split()) for each in listings("model.md")] == [
        True,
        True,
    ]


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
