"""The starter notebook in a real kernel, and what ``show`` puts in its cells."""

import re

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from scripts.harness import ROOT, wait_for_epoch
from tests.browser.actions import button, expect_notice, number


def test_the_starter_runs_and_each_cell_has_its_own_playground(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs" / "starter.ipynb", 4)
    link = 'vfnn_app.show(dataset="circles", epoch=5, height=500)'
    notebook.cells.append(nbformat.v4.new_code_cell(link))
    client = NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    with client.setup_kernel():
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        outputs = [each for cell in notebook.cells for each in cell.get("outputs", ())]
        assert [each.text for each in outputs if each.get("name") == "stderr"] == []
        shown = [each.data for each in outputs if "data" in each]
        assert sum("image/png" in each for each in shown) == 4, "each figure is shown once"
        assert (tmp_path / "overfitting.pdf").exists()

        model, circles = re.findall(r'src="(.*?)"', "".join(s.get("text/html", "") for s in shown))
        page = visit(url=circles, epoch=5, charts=False, reduced_motion="reduce")
        assert "dataset=circles" in page.url
        page.goto(model)
        expect_notice(page, "held out from here on")
        wait_for_epoch(page, 0)
        assert number(page, "train-accuracy") > 98
        button(page, "Play").click()
        wait_for_epoch(page, 10)
        page.reload()
        expect(page.get_by_text("notebook").first).to_be_attached()
