"""The starter notebook in a real kernel, and what ``show`` puts in its cells."""

import os
import re
import socket
from urllib.parse import urlsplit

import nbformat
import pytest
from nbclient import NotebookClient

from scripts.harness import ROOT, plain_host, wait_for_epoch
from tests.browser.actions import button, expect_notice, number

MORE = """
vfnn_app.show(dataset="circles", epoch=5, height=500)
X, y = make_dataset("spiral3", 60)
vfnn_app.show(VFNNClassifier(4, max_epochs=1).fit(X, y), X, y)
"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """Its folder and its outputs. It is told of a web proxy that never answers."""
    folder = tmp_path_factory.mktemp("notebook")
    notebook = nbformat.read(ROOT / "docs" / "starter.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(MORE))
    client = NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}})
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        env["http_proxy"] = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        with client.setup_kernel(env=env | {"PYTHONPATH": str(ROOT)}):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)
            yield folder, [each for cell in notebook.cells for each in cell.get("outputs", ())]


def test_the_starter_runs(kernel):
    folder, outputs = kernel
    assert [each.text for each in outputs if each.get("name") == "stderr"] == []
    assert sum("image/png" in each.get("data", ()) for each in outputs) == 4, "each is shown once"
    assert (folder / "overfitting.pdf").exists()


def forward(route):
    """As jupyter-server-proxy does."""
    prefix, port, rest = re.search(r"(/user/a/proxy/(\d+))(.*)", route.request.url).groups()
    headers = route.request.headers | {"x-forwarded-prefix": prefix}
    route.fulfill(response=route.fetch(url=f"http://127.0.0.1:{port}{rest}", headers=headers))


@pytest.mark.parametrize("proxied", [False, True], ids=["direct", "behind Jupyter's proxy"])
def test_each_cell_has_its_own_playground(kernel, visit, tmp_path, proxied):
    cells = "".join(each.get("data", {}).get("text/html", "") for each in kernel[1])
    config = '<script id="jupyter-config-data" type="application/json">{"baseUrl": "/user/a/"}'
    (tmp_path / "cells.html").write_text(f"{config}</script>{cells}", "utf-8")
    with plain_host(tmp_path) as jupyter:
        tall = {"viewport": {"width": 800, "height": 1900}, "reduced_motion": "reduce"}
        page = visit(url=jupyter.url, epoch=None, failing_requests=True, **tall)
        if proxied:
            page.route("**/user/a/proxy/**", forward)
        page.goto(f"{jupyter.url}/cells.html")
        moons, circles, spiral = page.main_frame.child_frames
        for frame, epoch in [(moons, 0), (circles, 5), (spiral, 0)]:
            wait_for_epoch(frame, epoch)
            assert urlsplit(frame.url).path.startswith("/user/a/proxy/") == proxied
    assert "dataset=circles" in circles.url
    expect_notice(moons, "held out from here on")
    accuracies = [number(frame, "train-accuracy") for frame in (moons, spiral)]
    assert accuracies[0] > 98 > accuracies[1]

    for frame, accuracy in zip((moons, spiral), accuracies, strict=True):
        with frame.expect_navigation(wait_until="domcontentloaded"):
            frame.evaluate("location.reload()")
        wait_for_epoch(frame, 0)
        assert number(frame, "train-accuracy") == accuracy
        assert "edit=" not in frame.url, "another tab would score these weights on other points"
    button(moons, "Play").click()
    wait_for_epoch(moons, 10)
    page.unroute_all(behavior="ignoreErrors")
